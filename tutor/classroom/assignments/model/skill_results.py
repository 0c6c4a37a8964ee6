"""What assigned questions show of each skill: a student's marks, and a class's right answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.model.marks import Mark, counted_attempt


class Share(NamedTuple):
    """The credit that some answers earned."""

    earned: float
    answered: int


def skill_marks(works: Iterable[StudentWork], skills: Sequence[str]) -> list[Mark]:
    """One student's mark in each skill, over their finished work. Marks set by hand play no part.

    As in any mark, a question left unanswered earns nothing.
    """
    earned, asked = defaultdict[str, float](float), Counter[str]()
    awaited = set[str]()  # in work that they have not missed
    for work in works:
        tested, attempt = work.assignment.skills, counted_attempt(work)
        if attempt and not work.under_way:
            asked.update(tested.values())
            for result in attempt.results:
                if result.item in tested:
                    earned[tested[result.item]] += result.credit
        elif not work.missed:
            awaited.update(tested.values())
    return [
        Mark(earned[skill] / asked[skill]) if asked[skill] else Mark(absent=skill not in awaited)
        for skill in skills
    ]


def item_shares(assignment: Assignment, works: Iterable[StudentWork]) -> list[Share]:
    """How a class did on each item, over the answers given in the attempts that count."""
    credits: list[list[float]] = [[] for _ in range(assignment.content.size)]
    for attempt in filter(None, map(counted_attempt, works)):
        for result in attempt.results:
            credits[result.item].append(result.credit)
    return [Share(sum(earned), len(earned)) for earned in credits]
