"""One student's standing in one assignment.

It is all worked out from the clock when asked, so time runs out with no job to close anything.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from tutor.course.plans import Plan
from tutor.school.marks import Mark

STUCK_WRONG = 3  # answers in a row
STUCK_SILENCE = timedelta(minutes=3)
STUCK_READING = timedelta(minutes=10)  # a lesson has prose to get through


class Counts(StrEnum):
    BEST = auto()
    LAST = auto()


class Solutions(StrEnum):
    """When a student sees what was right."""

    EACH = auto()
    END = auto()
    DUE = auto()
    NEVER = auto()


class Status(StrEnum):
    NOT_STARTED = auto()
    WORKING = auto()
    STUCK = auto()
    DONE = auto()
    ABSENT = auto()


@dataclass(frozen=True, slots=True)
class Terms:
    title: str
    opens_at: datetime | None = None
    due_at: datetime | None = None
    late_work: bool = False  # taken, and flagged
    minutes: int | None = None  # for each attempt
    attempts: int = 1
    counts: Counts = Counts.BEST
    hints: bool = False
    solutions: Solutions = Solutions.EACH
    exam: bool = False


@dataclass(frozen=True, slots=True)
class Assignment:
    id: str
    plan: Plan
    terms: Terms
    voided: frozenset[int]  # items


class Adjustment(NamedTuple):
    """What the teacher has granted one student."""

    due_at: datetime | None = None
    minutes: int | None = None  # more
    attempts: int | None = None  # more
    mark: float | None = None


class Result(NamedTuple):
    item: int
    credit: float
    detail: str | int | None  # a question's mistake, or a hand's balance of points
    hints: int | None = None  # how many were taken; the first release did not count them


class Attempt(NamedTuple):
    number: int  # from 1
    started_at: datetime
    touched_at: datetime
    finished_at: datetime | None
    results: list[Result]  # in the order earned
    paused_s: float = 0  # between running out of time and being given more


@dataclass(frozen=True, slots=True)
class Work:
    assignment: Assignment
    adjustment: Adjustment
    attempts: list[Attempt]
    now: datetime

    @property
    def terms(self) -> Terms:
        return self.assignment.terms

    @property
    def due_at(self) -> datetime | None:
        due = self.terms.due_at
        return due and max(due, self.adjustment.due_at or due)

    @property
    def minutes(self) -> int | None:
        return self.terms.minutes and self.terms.minutes + (self.adjustment.minutes or 0)

    @property
    def upcoming(self) -> bool:
        return self.terms.opens_at is not None and self.now < self.terms.opens_at

    @property
    def overdue(self) -> bool:
        return self.due_at is not None and self.now >= self.due_at

    @property
    def closed(self) -> bool:
        return self.overdue and not self.terms.late_work

    def cutoff(self, attempt: Attempt) -> datetime | None:
        allowed = timedelta(minutes=self.minutes or 0, seconds=attempt.paused_s)
        limit = attempt.started_at + allowed if self.minutes else None
        due = None if self.terms.late_work else self.due_at
        return min(filter(None, (limit, due)), default=None)

    def ended_at(self, attempt: Attempt) -> datetime | None:
        if attempt.finished_at:
            return attempt.finished_at
        cutoff = self.cutoff(attempt)
        return cutoff if cutoff and cutoff <= self.now else None

    @property
    def under_way(self) -> Attempt | None:
        return next((last for last in self.attempts[-1:] if not self.ended_at(last)), None)

    @property
    def attempts_left(self) -> int:
        return max(0, self.terms.attempts + (self.adjustment.attempts or 0) - len(self.attempts))

    @property
    def can_start(self) -> bool:
        return self.attempts_left > 0 and not (self.upcoming or self.closed or self.under_way)

    def fraction(self, attempt: Attempt) -> float | None:
        """What is not answered earns nothing. None if every item is void."""
        voided = self.assignment.voided
        items = self.assignment.plan.size - len(voided)
        earned = sum(result.credit for result in attempt.results if result.item not in voided)
        return earned / items if items else None

    @property
    def counted(self) -> Attempt | None:
        if len(self.attempts) < 2:
            return next(iter(self.attempts), None)
        if self.terms.counts is Counts.BEST:
            return max(self.attempts, key=lambda attempt: self.fraction(attempt) or 0)
        return self.attempts[-2 if self.under_way else -1]

    @property
    def mark(self) -> Mark:
        attempt, due, by_hand = self.counted, self.due_at, self.adjustment.mark
        ended = attempt and self.ended_at(attempt)
        late = bool(attempt and due and (ended or self.now) >= due)
        if by_hand is not None:
            return Mark(by_hand, late=late, by_hand=True)
        if attempt is None:
            return Mark(absent=self.overdue)
        return Mark(self.fraction(attempt), late=late, unfinished=bool(self.under_way))

    def shows_solutions(self, attempt: Attempt) -> bool:
        """Of what has been answered. The rest stays hidden, as an extension may reopen it."""
        match self.terms.solutions:
            case Solutions.EACH:
                return True
            case Solutions.END:
                return self.ended_at(attempt) is not None
            case Solutions.DUE:
                return self.overdue and not self.under_way and not self.can_start
        return False

    @property
    def shows_verdicts(self) -> bool:
        """The class has the same deals, so the coach's moves are a crib while any can play them."""
        return (self.terms.hints and not self.terms.exam) or self.closed

    @property
    def wrong_in_a_row(self) -> int:
        results = self.attempts[-1].results if self.attempts else []
        return next((n for n, r in enumerate(reversed(results)) if r.credit), len(results))

    @property
    def status(self) -> Status:
        if not self.attempts:
            return Status.ABSENT if self.overdue else Status.NOT_STARTED
        if not self.under_way:
            return Status.DONE
        patience = STUCK_READING if self.assignment.plan.lesson else STUCK_SILENCE
        silent = self.now - self.attempts[-1].touched_at >= patience
        return Status.STUCK if silent or self.wrong_in_a_row >= STUCK_WRONG else Status.WORKING
