"""A move as something to do."""

from tutor.engine.bets import Bets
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


def suggest(action: Action, bets: Bets | None = None) -> Message:
    """`bets` tells when an answer is to a flor, which has words of its own."""
    if isinstance(action, Card):
        return tr("Play {card}.", card=the_card(action))
    if action in _ANSWERING:
        about_flor = bool(bets and bets.flor and bets.contest)
        return tr("Say “{call}”.", call=call_name(action, about_flor))
    return tr("Call {call}.", call=action)


def doing(action: Action) -> Message:
    """As the subject of a clause."""
    if isinstance(action, Card):
        return tr("playing {card}", card=the_card(action))
    return _ANSWERING.get(action) or tr("calling {call}", call=action)
