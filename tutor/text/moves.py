"""A move as something to do."""

from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card
from tutor.text.bets import call_name
from tutor.text.cards import the_card
from tutor.text.messages import Message, tr

_ANSWERING = {
    Call.QUIERO: tr("accepting"),
    Call.NO_QUIERO: tr("refusing"),
    Call.MAZO: tr("folding"),
}


def suggest(action: Action, about_flor: bool = False) -> Message:
    if isinstance(action, Card):
        return tr("Play {card}.", card=the_card(action))
    if action in _ANSWERING:
        return tr("Say “{call}”.", call=call_name(action, about_flor))
    return tr("Call {call}.", call=action)


def doing(action: Action) -> Message:
    """As the subject of a clause."""
    if isinstance(action, Card):
        return tr("playing {card}", card=the_card(action))
    return _ANSWERING.get(action) or tr("calling {call}", call=action)
