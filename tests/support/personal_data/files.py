"""Learners who have done a little of everything, and their progress files."""

import gzip
import json
from pathlib import Path
from random import Random

from sqlalchemy import select

from tests.support.answering import all_answers
from tests.support.driving import Driver
from tests.support.reviewing import COACH, finish
from tests.support.studying import right
from tutor.engine.calls import Call
from tutor.home.uncounted_hands import CatchingUp
from tutor.learners.journal import Journal
from tutor.learners.ticket import Ticket
from tutor.match.model.events import MATCHES, Play
from tutor.personal_data.service.progress_files import FileHost, load_file, save_file
from tutor.practice.service import SavedMatch
from tutor.store.models import EventRow
from tutor.ui.context import Context
from tutor.widgets import Tutor

DEVICE = FileHost()
# Never written again: every later release must load it.
FIRST_FORMAT = Path(__file__).parents[2] / "personal_data" / "progress-1.jsonl"


def shown(question):
    assert question.model_id  # which is what wakes it
    return question


# Each widget that stores something, and the presses that leave it half done.
HALF_DONE = {
    "Quiz": (lambda t: t.quiz("envido", kinds=["count"]), "answer=7 next answer=7"),
    "EndlessDrill": (lambda t: t.drill("count"), "answer=7 next answer=7"),
    "ShortDrill": (lambda t: t.drill("count", questions=3), "answer=7 next answer=7"),
    "OwnQuiz": (
        lambda t: t.quiz("mine", questions=[t.number("2 + 2", 4), "count", "count"]),
        "answer=4 next answer=7",
    ),
    "LoneQuestion": (lambda t: shown(t.number("2 + 2", 4)), "answer=5"),
    "Daily": (Tutor.daily, "begin answer next"),
    "SkillDrill": (lambda t: t.skill("counting"), "begin answer next"),
    "PlacementQuiz": (Tutor.placement, "begin answer answer"),
    "Exam": (Tutor.exam, "begin answer answer"),
    "Rush": (Tutor.rush, "begin tap tap"),
    "RatedPuzzles": (Tutor.puzzles, "answer"),
    "HandOfTheDay": (Tutor.hand_of_the_day, "answer next answer"),
    "GuidedHands": (lambda t: t.guided("envido"), "play=envido bot"),
    # Tutor mode would hold back the first card of some deals.
    "PracticeMatch": (Tutor.practice, "tutor_mode opponent=club play own_count"),
    "HandEntry": (Tutor.ask, "hold hold=2e seat=1"),
    "Dilemma": (Tutor.dilemma, "play"),
    "Scorekeeper": (lambda t: t.explore("scorekeeper"), "more check next"),
    "Questionnaire": (lambda t: t.explore("questionnaire"), "unknown unknown"),
    "Sayings": (lambda t: t.explore("sayings"), "guess next"),
}


def opened(school, name, make):
    tutor = Tutor("en", seed=0)
    learner = school.learner(name)
    tutor._context = Context(
        "en", Ticket(learner, dice=Random(0)), learner.house_rules(), True, COACH
    )
    return Driver(make(tutor))


def work(page, presses):
    for act, _, value in (press.partition("=") for press in presses):
        if act == "answer" and not value:
            page.send(act, right(page.root.round.questions[page.root.round.index]))
        else:
            page.press(act, value or None)


def wander(page, rng, presses):
    """Presses whatever is drawn, as a restless learner might."""
    for _ in range(presses):
        if not (controls := page.controls()):
            return
        control = rng.choice(controls)
        act, value = control["data-act"], control.get("data-value", "7")
        round_ = getattr(page.root, "round", None)
        if act == "answer" and round_ and not round_.questions[round_.index].written:
            value = rng.choice(all_answers(round_.questions[round_.index]))
        page.send(act, value)


def play_matches(learner, rng, hands=2):
    """The start of a match for two, four and six, with each hand judged and counted."""
    for seats, activity in MATCHES.items():
        match = SavedMatch(Journal(learner, activity), COACH, seats)
        match.load(learner.house_rules())
        while len((log := match.game.log).played(0)) < hands and not log.over:
            if log.hand_over:
                match.apply(*match.game.dealing())
            else:
                calls = [Call.FALTA_ENVIDO, Call.CONTRAFLOR_AL_RESTO, Call.MAZO]
                legal = [move for move in log.hand.legal() if move not in calls]
                match.apply(Play(rng.choice(legal)))
    finish(CatchingUp(learner, COACH))


def saved(learner, host=DEVICE):
    file = save_file(learner, host)
    assert not file.left_out
    return file.content


def carry(source, target, host=DEVICE):
    return load_file(target, saved(source, host), host)


def rows_of(content):
    """A file's events, each as [activity, kind, time, data]."""
    return [json.loads(line) for line in gzip.decompress(content).splitlines()[1:-1]]


def file_of(rows, version=1):
    lines = [{"truco_tutor_progress": version}, *rows, {"events": len(rows)}]
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def events_of(learner):
    """All that is stored, in order, less the note of having come from a file."""
    query = select(EventRow).filter_by(learner_id=learner.id)
    with learner.database.reading() as session:
        rows = session.scalars(query.order_by(EventRow.activity, EventRow.position)).all()
    return [
        (row.activity, row.kind, row.at, {k: v for k, v in row.data.items() if k != "loaded"})
        for row in rows
    ]
