"""The public log of a hand: everything that the whole table saw or heard."""

from dataclasses import dataclass
from enum import Enum, auto

from tutor.engine.calls import Action


class Cause(Enum):
    """Why points were scored."""

    TRICKS = auto()
    TRUCO_REFUSED = auto()
    MAZO = auto()
    MAZO_PENALTY = auto()
    ENVIDO_WON = auto()
    ENVIDO_REFUSED = auto()
    FLOR_ALONE = auto()
    FLOR_WON = auto()
    FLOR_REFUSED = auto()


@dataclass(frozen=True, slots=True)
class Moved:
    """A card played, or a call made."""

    seat: int
    action: Action


@dataclass(frozen=True, slots=True)
class SangFlor:
    seat: int


@dataclass(frozen=True, slots=True)
class Said:
    """A count announced after a quiero."""

    seat: int
    count: int | None  # None is "son buenas"


@dataclass(frozen=True, slots=True)
class Scored:
    side: int
    points: int
    cause: Cause


Event = Moved | SangFlor | Said | Scored
