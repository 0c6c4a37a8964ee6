"""Marks, their scale, and a table of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.classes import MarkScale
from tutor.text.messages import Message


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


class MarkColumn(NamedTuple):
    title: str | Message  # no two in a table are alike
    marks: Sequence[Mark]  # one for each person


@dataclass(frozen=True, slots=True)
class MarkSheet:
    scale: MarkScale
    people: Sequence[Person]
    columns: Sequence[MarkColumn]  # assignments, or skills
