"""What the engine raises. Reasons are data; `tutor.text` puts them into words."""

from enum import Enum, auto


class Refusal(Enum):
    """Why a move may not be made."""

    HAND_OVER = auto()
    MATCH_OVER = auto()
    HAND_NOT_OVER = auto()
    CARD_NOT_HELD = auto()
    CARD_ALREADY_PLAYED = auto()
    CALL_WAITS = auto()
    NOTHING_TO_ANSWER = auto()
    ENVIDO_WAITS = auto()
    FLOR_WAITS = auto()
    TRUCO_OUT_OF_ORDER = auto()
    TRUCO_ALREADY_CALLED = auto()
    TRUCO_AT_TOP = auto()
    NOT_YOUR_QUIERO = auto()
    ENVIDO_ALREADY_PLAYED = auto()
    ENVIDO_AFTER_TRUCO = auto()
    ENVIDO_AFTER_CARD = auto()
    ENVIDO_AFTER_FLOR = auto()
    THIRD_ENVIDO = auto()
    SECOND_REAL_ENVIDO = auto()
    CHAIN_GOES_UP = auto()
    CHAIN_AT_TOP = auto()
    FLOR_NOT_PLAYED = auto()
    NO_FLOR_TO_ANSWER = auto()
    SECOND_CONTRAFLOR = auto()


class TrucoError(ValueError):
    """Anything that the engine refuses."""


class MalformedError(TrucoError):
    """Input that is not a card, a call, a deal, a score or a house rule."""


class IllegalMoveError(TrucoError):
    """A real move that the rules do not allow at this moment. `reason` says why."""

    def __init__(self, action: str, reason: Refusal) -> None:
        super().__init__(action, reason)
        self.action = action
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.action}: {self.reason.name.lower().replace('_', ' ')}"


def quote(value: object) -> str:
    """Show bad input in a message, however long it is."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
