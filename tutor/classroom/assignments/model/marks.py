"""Marks, their scale, and a table of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import NamedTuple

from tutor.classroom.roster.model.person import Person
from tutor.text.messages import Message


class Scale(StrEnum):
    TEN = "ten"  # from 1, as in Argentina
    ZERO_TO_TEN = "zero_to_ten"  # as in Brazil
    PERCENT = "percent"

    @property
    def bottom(self) -> int:
        return 1 if self is Scale.TEN else 0

    @property
    def top(self) -> int:
        return 100 if self is Scale.PERCENT else 10

    def figure(self, fraction: float) -> Decimal:
        """To one decimal place, with halves going up as they do on paper."""
        exact = Decimal(f"{max(self.bottom, fraction * self.top):.6f}")
        return exact.quantize(Decimal("0.1"), ROUND_HALF_UP)


class Mark(NamedTuple):
    """With no fraction and not absent, there is nothing to mark yet."""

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


class Column(NamedTuple):
    title: str | Message  # no two in a table are alike
    marks: Sequence[Mark]  # one for each person


@dataclass(frozen=True, slots=True)
class MarkTable:
    scale: Scale
    people: Sequence[Person]
    columns: Sequence[Column]  # assignments, or skills
