"""One student's standing in one assignment.

It is all worked out from the clock when asked, so time runs out with no job to close anything.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from tutor.classroom.assignments.model.marks import Mark
from tutor.classroom.assignments.model.plans import Plan
from tutor.classroom.assignments.model.titles import read_title
from tutor.text.messages import Message

STUCK_WRONG = 3  # answers in a row
STUCK_SILENCE = timedelta(minutes=3)
STUCK_READING = timedelta(minutes=10)  # a lesson has prose to get through
ABANDONED = timedelta(hours=1)  # of silence in an exam: longer than a school period
REST_OF_MINUTE = timedelta(minutes=1, milliseconds=-1)  # 23:59:30 is in time for "due 23:59"


class Counts(StrEnum):
    BEST = auto()
    LAST = auto()


class Solutions(StrEnum):
    """When a student sees what was right."""

    AUTO = auto()  # after each answer; but in an exam, or of an own question, once it has closed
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
    ADDED_LATER = auto()  # it had closed before they were in the class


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
    solutions: Solutions = Solutions.AUTO
    exam: bool = False

    def past_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now


@dataclass(frozen=True, slots=True)
class Assignment:
    id: str
    plan: Plan
    terms: Terms
    voided: frozenset[int]  # items

    @property
    def title(self) -> Message:
        return read_title(self.terms.title)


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
    hints: int = 0  # how many were taken


class Attempt(NamedTuple):
    number: int  # from 1
    started_at: datetime
    touched_at: datetime
    finished_at: datetime | None
    results: list[Result]  # in the order earned
    paused_s: float = 0  # for which its clock was not running


@dataclass(frozen=True, slots=True)
class Work:
    assignment: Assignment
    adjustment: Adjustment
    attempts: list[Attempt]
    now: datetime
    enrolled_at: datetime | None = None  # known only if it is after some due time
    extension_runs: bool = False  # it is past due, but still open to someone in the class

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

    @property
    def due_for_all(self) -> bool:
        """The class's due time has passed, and neither they nor anyone extended can work on it."""
        return self.terms.past_due(self.now) and not (self.open or self.extension_runs)

    @property
    def closed_to_all(self) -> bool:
        return self.due_for_all and not self.terms.late_work

    @property
    def owed_by(self) -> datetime | None:
        """Their due time, unless it had passed before they were in the class."""
        due = self.due_at
        return None if due and self.enrolled_at and self.enrolled_at > due else due

    @property
    def missed(self) -> bool:
        return not self.attempts and self.overdue and self.owed_by is not None

    def cutoff(self, attempt: Attempt) -> datetime | None:
        allowed = timedelta(minutes=self.minutes or 0, seconds=attempt.paused_s)
        limit = attempt.started_at + allowed if self.minutes else None
        due = None if self.terms.late_work else self.due_at
        return min(filter(None, (limit, due)), default=None)

    def ended_at(self, attempt: Attempt) -> datetime | None:
        if attempt.finished_at:
            return attempt.finished_at
        cutoff = self.cutoff(attempt)
        return max(cutoff, attempt.touched_at) if cutoff and cutoff <= self.now else None

    @property
    def under_way(self) -> Attempt | None:
        return next((last for last in self.attempts[-1:] if not self.ended_at(last)), None)

    @property
    def incomplete(self) -> Attempt | None:
        """The last attempt, if it has items left, whether or not it has ended."""
        size = self.assignment.plan.size
        return next((last for last in self.attempts[-1:] if len(last.results) < size), None)

    @property
    def being_sat(self) -> bool:
        """An exam that is under way, and has not been abandoned."""
        attempt = self.under_way if self.terms.exam else None
        return attempt is not None and self.now - attempt.touched_at < ABANDONED

    @property
    def next_change(self) -> datetime | None:
        """When the clock alone will next open or end something."""
        cutoff = self.under_way and self.cutoff(self.under_way)
        times = self.terms.opens_at, self.terms.due_at, self.due_at, cutoff
        return min((time for time in times if time and time > self.now), default=None)

    @property
    def attempts_left(self) -> int:
        return max(0, self.terms.attempts + (self.adjustment.attempts or 0) - len(self.attempts))

    @property
    def can_start(self) -> bool:
        return self.attempts_left > 0 and not (self.upcoming or self.closed or self.under_way)

    @property
    def open(self) -> bool:
        """They can work on it now."""
        return self.under_way is not None or self.can_start

    def _not_void(self, attempt: Attempt) -> list[Result]:
        return [result for result in attempt.results if result.item not in self.assignment.voided]

    def fraction(self, attempt: Attempt) -> float | None:
        """What is not answered earns nothing. None if every item is void."""
        items = self.assignment.plan.size - len(self.assignment.voided)
        earned = sum(result.credit for result in self._not_void(attempt))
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
        attempt, due, by_hand = self.counted, self.owed_by, self.adjustment.mark
        late = bool(attempt and due and attempt.touched_at > due)
        hints = sum(result.hints for result in self._not_void(attempt)) if attempt else 0
        if by_hand is not None:
            return Mark(by_hand, late=late, by_hand=True, hints=hints)
        if attempt is None:
            return Mark(absent=self.missed)
        return Mark(self.fraction(attempt), late=late, unfinished=bool(self.under_way), hints=hints)

    def withheld(self, attempt: Attempt) -> frozenset[int]:
        """The questions whose solutions they may not see, even once they have answered them."""
        slots = self.assignment.plan.slots
        match self.terms.solutions:
            case Solutions.AUTO if not (self.terms.exam or self.closed_to_all):
                return frozenset(item for item, slot in enumerate(slots) if slot.own)
            case Solutions.AUTO:
                shown = self.closed_to_all
            case Solutions.END:
                shown = self.ended_at(attempt) is not None
            case Solutions.DUE:
                shown = self.due_for_all
            case other:
                shown = other is Solutions.EACH
        return frozenset(() if shown else range(len(slots)))

    @property
    def shows_verdicts(self) -> bool:
        """The class has the same deals, so the coach's moves are a crib while any can play them."""
        return (self.terms.hints and not self.terms.exam) or self.closed_to_all

    @property
    def wrong_in_a_row(self) -> int:
        results = self._not_void(self.attempts[-1]) if self.attempts else []
        return next((n for n, r in enumerate(reversed(results)) if r.credit), len(results))

    @property
    def status(self) -> Status:
        if not self.attempts:
            if self.missed:
                return Status.ABSENT
            return Status.ADDED_LATER if self.closed else Status.NOT_STARTED
        if not self.under_way:
            return Status.DONE
        patience = STUCK_READING if self.assignment.plan.lesson else STUCK_SILENCE
        silent = self.now - self.attempts[-1].touched_at >= patience
        return Status.STUCK if silent or self.wrong_in_a_row >= STUCK_WRONG else Status.WORKING
