"""How work is marked: what a hand earns, which attempt counts, lateness, marks by skill."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.classroom.accounts.model import Person
from tutor.classroom.assignments.model.assignment import Assignment, Counts
from tutor.classroom.assignments.model.attempts import Attempt, StudentWork
from tutor.classroom.classes.model import MarkScale
from tutor.coach.verdicts import Verdict
from tutor.course.model.lessons import SKILLS
from tutor.match.model.played_hand import Help, PlayedHand
from tutor.review.model.judged_hand import Decision
from tutor.text.messages import Message, tr

# Errors add up instead of being averaged, so easy moves hide none and a short hand gains nothing.
COSTS = {Verdict.INACCURATE: 0.25, Verdict.MISTAKE: 0.5, Verdict.BLUNDER: 1.0}
SKILL_TITLES = {name: skill.title for name, skill in SKILLS.items()} | {
    "": tr("Your own questions")
}


class Mark(NamedTuple):
    """A student's mark. With no fraction and not absent, there is nothing to mark yet."""

    fraction: float | None = None
    absent: bool = False  # the time has passed, and they never began
    late: bool = False
    unfinished: bool = False  # an attempt is under way, so it can still change
    by_hand: bool = False  # the teacher set it
    hints: int = 0  # taken in the items that it is made of

    @property
    def final(self) -> float | None:
        """The fraction that may leave in a file, where nothing would say that it can change."""
        return None if self.unfinished else self.fraction


class MarkColumn(NamedTuple):
    title: str | Message  # no two in a sheet are alike
    marks: Sequence[Mark]  # one for each person


@dataclass(frozen=True, slots=True)
class MarkSheet:
    scale: MarkScale
    people: Sequence[Person]
    columns: Sequence[MarkColumn]  # assignments, or skills


def fraction_earned(work: StudentWork, attempt: Attempt) -> float | None:
    """Its credit over the items that are not void, answered or not. None if all are void."""
    items = work.assignment.content.size - len(work.assignment.voided)
    return sum(result.credit for result in work.not_void(attempt)) / items if items else None


def counted_attempt(work: StudentWork) -> Attempt | None:
    """The attempt that gives the mark: the best, or the last that has ended."""
    if len(work.attempts) < 2:
        return next(iter(work.attempts), None)
    if work.settings.counts is Counts.BEST:
        return max(work.attempts, key=lambda attempt: fraction_earned(work, attempt) or 0)
    return work.attempts[-2 if work.under_way else -1]


def mark_of(work: StudentWork) -> Mark:
    """The mark. It is late if they worked on the attempt that counts after their due time."""
    attempt, due, by_hand = counted_attempt(work), work.owed_by, work.adjustment.mark
    late = bool(attempt and due and attempt.touched_at > due)
    hints = sum(result.hints for result in work.not_void(attempt)) if attempt else 0
    if by_hand is not None:
        return Mark(by_hand, late=late, by_hand=True, hints=hints)
    if attempt is None:
        return Mark(absent=work.missed)
    fraction = fraction_earned(work, attempt)
    return Mark(fraction, late=late, unfinished=bool(work.under_way), hints=hints)


def decisions_credit(played: PlayedHand, decisions: Sequence[Decision]) -> float:
    """What an assigned hand earns by the student's own decisions, in whole percent from 0 to 1.

    A hint forfeits its decision's share of the hand. With an error too, the dearer one counts.
    """
    choices = [decision for decision in decisions if decision.is_choice] or decisions

    def cost(decision: Decision) -> float:
        hinted = decision in choices and played.help.get(decision.at, Help()).hint
        return max(COSTS.get(decision.own.verdict, 0), 1 / len(choices) if hinted else 0)

    return round(max(0, 1 - sum(map(cost, decisions))), 2)


def result_credit(balance: int, par: int) -> float:
    """What a deal that has a par earns: all at par or above, and half at a point short."""
    return min(1, max(0, 1 + (balance - par) / 2))


class Share(NamedTuple):
    """The credit that some answers earned."""

    earned: float
    answered: int


def skill_marks(works: Iterable[StudentWork], skills: Sequence[str]) -> list[Mark]:
    """One student's mark in each skill, over their finished work, ignoring marks set by hand."""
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
