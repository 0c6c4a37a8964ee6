"""The things a player can say, and the actions of a hand."""

from collections.abc import Iterable
from enum import StrEnum

from tutor.engine.cards import DECK, Card, ordered_by, words_of
from tutor.engine.errors import MalformedError, quote
from tutor.engine.notebook import picture

_PLACES: dict[str, int] = {}


class Call(StrEnum):
    """Something that a player says. Each equals its text, so a plain string will do for one.

    Calls sort in the order of this list, so each comes after those that it raises.

    >>> Call.REAL_ENVIDO == "real_envido"
    True
    """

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

    __repr__ = str.__repr__
    __lt__, __le__, __gt__, __ge__ = ordered_by(_PLACES)


_PLACES.update({call: place for place, call in enumerate(Call)})


Action = Card | Call
Chain = tuple[Call, ...]

# Each family, lowest call first.
ENVIDO_CALLS = (Call.ENVIDO, Call.REAL_ENVIDO, Call.FALTA_ENVIDO)
FLOR_CALLS = (Call.CONTRAFLOR, Call.CONTRAFLOR_AL_RESTO)
TRUCO_CALLS = (Call.TRUCO, Call.RETRUCO, Call.VALE_CUATRO)

ACTIONS: dict[str, Action] = {**{card: card for card in DECK}, **{call: call for call in Call}}


class MoveRow(tuple[Action, ...]):
    """A tuple of cards and calls, which draws itself in a notebook."""

    __slots__ = ()
    _repr_mimebundle_ = picture


def parse_action(text: object) -> Action:
    if isinstance(text, str) and text in ACTIONS:
        return ACTIONS[text]
    if text == "flor":
        raise MalformedError("flor is not an action: it is announced automatically")
    raise MalformedError(f"{quote(text)} is neither a card, like 7o, nor one of {', '.join(Call)}")


def move_words(actions: str | Iterable[str]) -> tuple[str, ...]:
    return words_of(actions, 'moves, like "envido quiero 7o"')


def parse_actions(actions: str | Iterable[str]) -> tuple[Action, ...]:
    """Actions from a string, such as "envido quiero 7o", or from any sequence."""
    return tuple(map(parse_action, move_words(actions)))
