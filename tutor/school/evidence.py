"""Every answer of a learner's that they may know the mark of, read from their events."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from tutor.course.kinds import KINDS
from tutor.course.lessons import LESSONS
from tutor.course.mastery import COIN, Evidence
from tutor.course.standing import Standing, assess
from tutor.course.syllabus import kinds_asked
from tutor.engine.rules import Rules
from tutor.school.attempts import QUESTIONS, activity_name, all_work
from tutor.school.learner import Learner
from tutor.school.quizzes import ANSWER
from tutor.store import queries

DAILY, PLACEMENT, EXAM, SKILL = "daily", "placement", "exam", "skill/"
RESULT = "result"  # the event that closes a round
_ASSIGNED = "work/"
_FIELDS = {
    "question.kind": str,
    "question.difficulty": int,
    "correct": bool,
    "guess": float,
    "mistake": str,
    "aim": str,
    "item": int,
    "question": str,
}


class Outcome(NamedTuple):
    activity: str
    position: int
    at: datetime
    data: dict[str, Any]


def read_outcomes(learner: Learner) -> list[Outcome]:
    """Of every placement and final exam that they have finished, oldest first."""
    with learner.database.reading() as connection:
        found = queries.of_kind(connection, learner.id, [PLACEMENT, EXAM], RESULT)
    return [Outcome(*row) for row in found]


def known_lessons(outcomes: Sequence[Outcome]) -> dict[str, datetime]:
    """With when each was found known. For each lesson, the latest verdict stands."""
    latest = {
        slug: outcome.at if known else None
        for outcome in outcomes
        if outcome.activity == PLACEMENT
        for slug, known in outcome.data["known"].items()
    }
    return {slug: at for slug, at in latest.items() if at and slug in LESSONS}


def _hidden_items(learner: Learner) -> dict[str, frozenset[int]]:
    """Each attempt, with its items that are void or whose solutions are withheld."""
    return {
        activity_name(work.assignment.id, attempt.number, QUESTIONS): (
            work.assignment.voided | work.withheld(attempt)
        )
        for work in all_work(learner)
        for attempt in work.attempts
    }


def read_answers(learner: Learner, outcomes: Sequence[Outcome]) -> list[Evidence]:
    with learner.database.reading() as connection:
        rows = queries.digest(connection, learner.id, [ANSWER], _FIELDS)
    hidden = _hidden_items(learner) if any(row[0].startswith(_ASSIGNED) for row in rows) else {}
    closed = {
        test: [o.position for o in outcomes if o.activity == test] for test in (PLACEMENT, EXAM)
    }
    answers = {}
    for activity, position, _, at, *fields, question in rows:
        kind, difficulty, correct, guess, mistake, aim, item = fields
        if activity in closed:
            visible = any(position < end for end in closed[activity])
        else:
            assigned = activity.startswith(_ASSIGNED)
            visible = not assigned or (activity in hidden and item not in hidden[activity])
        if visible and kind in KINDS:
            # "I don't know" is the one wrong answer without a mistake.
            taught = activity != PLACEMENT and bool(correct or mistake)
            answer = Evidence(kind, difficulty, correct, guess or COIN, at, mistake, aim, taught)
            # A round that a code copied, and that went on at both devices, has its start twice.
            answers[activity, question, answer] = answer
    return sorted(answers.values(), key=lambda answer: answer.at)


def read_standing(learner: Learner, rules: Rules) -> Standing:
    outcomes = read_outcomes(learner)
    placed = {
        kind.skill: at
        for slug, at in known_lessons(outcomes).items()
        for kind in kinds_asked(LESSONS[slug])
    }
    return assess(read_answers(learner, outcomes), placed, rules, learner.clock())
