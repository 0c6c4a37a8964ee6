"""Who is signed in on a browser."""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Account:
    """A teacher or a student, with the id of the sign-in that they came by."""

    sign_in: str
    id: str
    name: str
    class_id: str | None = None  # a student's
    idle: timedelta | None = None  # on a shared device, how long it lasts unused

    @property
    def is_student(self) -> bool:
        return self.class_id is not None


class Barred(Enum):
    """Why a visitor may not study just now."""

    NO_GUESTS = auto()
    GUEST_IN_EXAM = auto()  # someone is sitting one, and a guest could be that someone
    SIGNED_OUT = auto()
    IN_EXAM = auto()
