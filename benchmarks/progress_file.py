"""How large a keen player's progress file grows, and what saving and loading it cost.

Usage: python -m benchmarks.progress_file [DAYS [DATABASE_URL]]

Each day has a match to 30 with every hand reviewed, a daily review's ten answers and ten puzzles.
A few such days are played, and then repeated: they are far longer than what gzip remembers.
"""

import json
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import groupby
from multiprocessing import get_context
from pathlib import Path

from sqlalchemy import event

from tests.support.personal_data.files import DEVICE, rows_of, saved
from tests.support.reviewing import COACH, finish
from tests.support.studying import play_round, right
from tutor.coach.bots import club_move
from tutor.engine import Rules
from tutor.home.uncounted_hands import CatchingUp
from tutor.learners.event_log import split_rounds
from tutor.learners.journal import Journal
from tutor.learners.school import School, passing_learner, utc_now
from tutor.match.model.events import MATCHES, MOVE_STEP, Play
from tutor.match.model.played_hand import Help, PlayedHand
from tutor.personal_data.model.events import Event
from tutor.personal_data.model.file_format import MB, FileWriter
from tutor.personal_data.service.progress_files import load_file, save_file
from tutor.practice.service import SavedMatch
from tutor.puzzles.service.rated import RatedRound
from tutor.questions.model.kinds import KINDS
from tutor.questions.service import SavedQuiz
from tutor.review.model.judged_hand import parse_review
from tutor.review.service.stored_reviews import review_name
from tutor.store.location import locate
from tutor.store.models import JsonObject

PLAYED = 8  # days
Rows = list[tuple[str, str, JsonObject]]


def _day(number: int) -> Rows:
    learner, rules = passing_learner(str(number)), Rules()
    match = SavedMatch(Journal(learner, MATCHES[2]), COACH, own_rules=False)
    match.load(rules)
    while not (log := match.game.log).over:
        moves = match.game.dealing() if log.hand_over else [Play(club_move(log.view(log.to_act)))]
        match.apply(*moves)
    finish(CatchingUp(learner, COACH))
    quiz = SavedQuiz(Journal(learner, "drill/count"), [*KINDS][number::PLAYED], 10)
    quiz.load(rules)
    play_round(quiz)
    puzzles = RatedRound(learner)
    for _ in range(10):
        puzzles.deal_next(rules)
        puzzles.answer(right(puzzles.questions[0]))
    return [(activity, kind, data) for activity, kind, _, data in rows_of(saved(learner))]


def _repeated(rows: Rows, turn: int) -> Rows:
    """A review needs a name of its own, which a time for señas that nobody sent gives it."""
    sent, names = dict(zip(("own_from", "partner_from"), divmod(turn, 50), strict=True)), {}
    for activity, _, data in rows:
        if "decisions" in data:
            review = parse_review(data)
            helped = {d.at: Help(MOVE_STEP * d.hinted, (d.first_choice,)) for d in review.decisions}
            names[activity] = review_name(PlayedHand(review.hand, review.seat, helped, **sent))
            names[f"{activity}/trials"] = f"{names[activity]}/trials"
    return [(names.get(a, a), kind, d | sent if "decisions" in d else d) for a, kind, d in rows]


def _write(days: int, path: Path) -> None:
    played, events, file = [_day(number) for number in range(PLAYED)], [], FileWriter()
    for day in range(days):
        at = utc_now() - timedelta(days=days - day)
        rows = _repeated(played[day % PLAYED], day // PLAYED)
        events += ((name, Event(kind, json.dumps(data), at)) for name, kind, data in rows)
    for name, found in groupby(sorted(events, key=lambda one: one[0]), key=lambda one: one[0]):
        for one in split_rounds(each for _, each in found):
            if not file.add(name, one):
                sys.exit(f"{days} days do not fit in a file")
    path.write_bytes(file.finish())
    text, hands = sum(len(e.text) for _, e in events), sum(e.kind == "tally" for _, e in events)
    print(f"{days} days: {hands} hands, {len(events)} events, {text / MB:.0f} MB of data", end="")
    print(f", a file of {path.stat().st_size / MB:.1f} MB")


@contextmanager
def _timed(what: str) -> Iterator[None]:
    start = time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{what}: {time.process_time() - start:.1f} s of CPU; peak memory so far {peak:.0f} MB")


def main(days: str = "1095", database: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "file"
        # Apart, so that the coach's memory is not counted.
        (maker := get_context("spawn").Process(target=_write, args=(int(days), path))).start()
        maker.join()
        if maker.exitcode:
            sys.exit(maker.exitcode)
        learner, locked = School(locate(Path(folder), database)).learner("keen"), []

        def note(*args: object) -> None:
            if str(args[2]).startswith("BEGIN"):
                locked.append((time.perf_counter(), time.process_time()))

        event.listen(learner.database._engine, "before_cursor_execute", note)
        with _timed("opening the store"):
            content = path.read_bytes()
        with _timed("loading"):
            load_file(learner, content, DEVICE)
            wall, cpu = time.perf_counter() - locked[-1][0], time.process_time() - locked[-1][1]
            print(f"the last transaction, which is the long one: {wall:.1f} s, {cpu:.1f} s of CPU")
        with _timed("loading it again"):
            assert not load_file(learner, content, DEVICE).events
        with _timed("saving"):
            assert not save_file(learner, DEVICE).left_out


if __name__ == "__main__":
    main(*sys.argv[1:])
