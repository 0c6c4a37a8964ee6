"""What a page costs at ten times the history, over HTTP. None may cost over twice as much.

Usage: python -m benchmarks.history [CASE...]

A case fills a new server's store with `times` its usual history, and returns a visit to its page.
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from functools import cache, partial

from benchmarks import study
from benchmarks.gradebook import fill
from tests.support.app.clients import Visitor
from tests.support.app.serving import Server
from tests.support.classroom import PASSWORD, Class
from tests.support.multiplayer.seated import Venue
from tests.support.reviewing import COACH
from tutor.coach.bots import club_move
from tutor.coach.verdicts import Verdict
from tutor.engine import Rules
from tutor.learners import event_log
from tutor.learners.event_log import START, Entry
from tutor.learners.journal import Journal
from tutor.learners.learner import Learner
from tutor.learners.school import new_guest_id, passing_learner
from tutor.match.model.events import MATCHES, Play
from tutor.match.model.log import parse_log
from tutor.personal_data.service.progress_codes import issue_code
from tutor.practice.service import SavedMatch
from tutor.review.model.judged_hand import PlayError, Scorecard, format_scorecard
from tutor.review.service.game_history import practice_game
from tutor.review.service.retry_queue import LEARNT
from tutor.store.models import UnpaidRow

TIMES, LIMIT, RUNS = 10, 2, 15
STUDENTS, ASSIGNMENTS = 300, 10
MATCHES_PLAYED, ANSWERS = 20, 500  # by one learner

Visit = Callable[[], Awaitable[None]]


async def teacher_page(app: Server, times: int, path: str) -> Visit:
    """Of a class in which everyone has finished every quiz."""
    group = Class(app.school(), [f"Student {n:03}" for n in range(STUDENTS)])
    fill(group, ASSIGNMENTS * times)
    teacher = Visitor(app.url)
    await teacher.do("/teacher/sign-in", "sign_in", login=group.login, password=PASSWORD)

    async def visit() -> None:
        assert (await teacher.fetch(group.url + path)).code == 200

    return visit


async def balances(app: Server, times: int) -> Visit:
    """Everyone's chips, when they have all handed in one more quiz since the last look."""
    visit_page, school = await teacher_page(app, times, "/chips"), app.school()
    with school.database.reading() as connection:
        latest = {row.learner_id: row for row in connection.find_all(UnpaidRow)}

    async def visit() -> None:
        await visit_page()
        with school.database.writing() as connection:
            connection.insert(*map(replace, latest.values()))

    return visit


def _match(learner: Learner) -> list[Entry]:
    """The events of a whole practice match, with the club player in both seats."""
    saved = SavedMatch(Journal(learner, MATCHES[2]), COACH)
    saved.load(Rules())
    while not (log := saved.game.log).over:
        if log.hand_over:
            saved.apply(*saved.game.dealing())
        else:
            saved.apply(Play(club_move(log.view(log.to_act))))
    return saved.journal.entries


@cache
def _matches() -> list[list[Entry]]:
    return [_match(passing_learner(str(seed))) for seed in range(MATCHES_PLAYED * TIMES)]


def _practise(learner: Learner, matches: int) -> None:
    """One a day. Each hand has a scorecard, as a judged one does, and a mistake that is learnt."""
    position = learnt = 0
    with learner.database.writing() as connection:
        for day, entries in enumerate(_matches()[-matches:], -matches):
            at = learner.clock() + timedelta(days=day)
            event_log.append(connection, learner.id, MATCHES[2], position, entries, at)
            position += len(entries)
            for name in practice_game(parse_log(entries), at).hands:
                scorecard = Scorecard(2.5, 3, [PlayError("truco_refused", 0, Verdict.MISTAKE)])
                event_log.append(
                    connection,
                    learner.id,
                    name,
                    1,
                    [Entry("tally", format_scorecard(scorecard))],
                    at,
                )
                spot = [Entry(START, {}), Entry(LEARNT, {"hand": name, "at": 0})]
                event_log.append(connection, learner.id, LEARNT, learnt, spot, at)
                learnt += len(spot)


async def learner_page(app: Server, times: int, path: str, shows: str) -> Visit:
    """Of a guest who has played matches and answered quizzes, day after day."""
    school, guest = app.school(), Visitor(app.url)
    learner = school.learner(new_guest_id())
    await guest.do("/progress", "", code=issue_code(school, learner.id, "code"))
    _practise(learner, MATCHES_PLAYED * times)
    Venue(school).set(chips=True)
    study.fill(school, learner.id, ANSWERS * times)

    async def visit() -> None:
        page = (await guest.fetch(path)).text
        assert shows in page
        if kernel := re.search(r'"kernel": "([\w-]+)"', page):
            await guest.fetch(f"/voila/api/shutdown/{kernel[1]}", {})

    return visit


CASES: dict[str, Callable[[Server, int], Awaitable[Visit]]] = {
    "class": partial(teacher_page, path=""),
    "gradebook": partial(teacher_page, path="/marks"),
    "chips": partial(teacher_page, path="/chips"),
    "chips-earned": balances,
    "review": partial(learner_page, path="/review", shows="Recent accuracy"),
    "home": partial(learner_page, path="/", shows="Your skills"),
    "daily": partial(learner_page, path="/daily", shows="Start"),
    "lobby": partial(learner_page, path="/tables", shows="Level"),
}


async def _seconds(visit: Visit) -> float:
    start = time.perf_counter()
    await visit()
    return time.perf_counter() - start


async def measure(name: str) -> float:
    """The two histories are visited in turn, so that a busy machine slows both alike."""
    with ExitStack() as stack:
        visits = []
        for times in (1, TIMES):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            visits.append(await CASES[name](stack.enter_context(Server.app(folder)), times))
        first, *runs = [[await _seconds(visit) for visit in visits] for _ in range(1 + RUNS)]
    short, long = map(statistics.median, zip(*runs, strict=True))
    print(
        f"{name}: {short:.3f} s, and {long:.3f} s at {TIMES} times the history: "
        f"{long / short:.2f}x (first visits: {first[0]:.3f} s and {first[1]:.3f} s)",
        flush=True,
    )
    return long / short


def main(*names: str) -> None:
    if over := [name for name in names or CASES if asyncio.run(measure(name)) > LIMIT]:
        sys.exit(f"Over {LIMIT}x: {', '.join(over)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
