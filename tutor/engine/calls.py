"""The things a player can say, and the actions of a hand."""

from enum import StrEnum

from tutor.engine.cards import DECK, Card
from tutor.engine.errors import MalformedError, quote


class Call(StrEnum):
    ENVIDO = "envido"
    REAL_ENVIDO = "real_envido"
    FALTA_ENVIDO = "falta_envido"
    CONTRAFLOR = "contraflor"
    CONTRAFLOR_AL_RESTO = "contraflor_al_resto"
    TRUCO = "truco"
    RETRUCO = "retruco"
    VALE_CUATRO = "vale_cuatro"
    QUIERO = "quiero"
    NO_QUIERO = "no_quiero"
    MAZO = "mazo"


Action = Card | Call
Chain = tuple[Call, ...]

# Each family, lowest call first.
ENVIDO_CALLS = (Call.ENVIDO, Call.REAL_ENVIDO, Call.FALTA_ENVIDO)
FLOR_CALLS = (Call.CONTRAFLOR, Call.CONTRAFLOR_AL_RESTO)
TRUCO_CALLS = (Call.TRUCO, Call.RETRUCO, Call.VALE_CUATRO)

ACTIONS: dict[str, Action] = {**{card: card for card in DECK}, **{call: call for call in Call}}


def parse_action(text: object) -> Action:
    if isinstance(text, str) and text in ACTIONS:
        return ACTIONS[text]
    if text == "flor":
        raise MalformedError("flor is not an action: it is announced automatically")
    raise MalformedError(f"{quote(text)} is neither a card, like 7o, nor one of {', '.join(Call)}")


def parse_actions(text: str) -> tuple[Action, ...]:
    """Read actions written with spaces between them, such as "envido quiero 7o"."""
    return tuple(parse_action(word) for word in text.split())
