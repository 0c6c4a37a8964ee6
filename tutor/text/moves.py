"""A move in words: as something to do, and why it is refused."""

from tutor.engine.bets import Bets
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card
from tutor.engine.errors import IllegalMoveError, Refusal
from tutor.text.bets import call_name
from tutor.text.cards import the_card
from tutor.text.messages import Message, tr

_ANSWERING = {
    Call.QUIERO: tr("accepting"),
    Call.NO_QUIERO: tr("refusing"),
    Call.MAZO: tr("folding"),
}


def suggest(action: Action, bets: Bets | None = None) -> Message:
    """Like "Play the 7 de oros." `bets` tells when an answer is to a flor, in its own words."""
    if isinstance(action, Card):
        return tr("Play {card}.", card=the_card(action))
    if action in _ANSWERING:
        about_flor = bool(bets and bets.flor and bets.contest)
        return tr("Say “{call}”.", call=call_name(action, about_flor))
    return tr("Call {call}.", call=action)


def doing(action: Action) -> Message:
    """Like "playing the 7 de oros", as the subject of a clause."""
    if isinstance(action, Card):
        return tr("playing {card}", card=the_card(action))
    return _ANSWERING.get(action) or tr("calling {call}", call=action)


_REASONS = {
    Refusal.HAND_OVER: tr("the hand is already over"),
    Refusal.MATCH_OVER: tr("the match ended the moment a side reached the target"),
    Refusal.HAND_NOT_OVER: tr("this hand must be finished before the next is dealt"),
    Refusal.CARD_NOT_HELD: tr("the player whose turn it is does not hold that card"),
    Refusal.CARD_ALREADY_PLAYED: tr("that card is already on the table"),
    Refusal.CALL_WAITS: tr("no card is played while a call waits for its answer"),
    Refusal.NOTHING_TO_ANSWER: tr("there is no call to answer"),
    Refusal.ENVIDO_WAITS: tr("the envido must be settled before anything is said about truco"),
    Refusal.FLOR_WAITS: tr("the flor must be settled before anything is said about truco"),
    Refusal.TRUCO_OUT_OF_ORDER: tr("no step can be skipped: truco, then retruco, then vale cuatro"),
    Refusal.TRUCO_ALREADY_CALLED: tr("that step has been called; only the next one up is left"),
    Refusal.TRUCO_AT_TOP: tr("nothing goes above vale cuatro"),
    Refusal.NOT_YOUR_QUIERO: tr("only the side that last accepted has the quiero and may raise"),
    Refusal.ENVIDO_ALREADY_PLAYED: tr("envido is played only once a hand"),
    Refusal.ENVIDO_AFTER_TRUCO: tr("envido is closed once truco is accepted"),
    Refusal.ENVIDO_AFTER_CARD: tr("you may open envido only before you play your first card"),
    Refusal.ENVIDO_AFTER_FLOR: tr("a flor cancels envido for the whole hand"),
    Refusal.THIRD_ENVIDO: tr("plain envido can be said twice at most"),
    Refusal.SECOND_REAL_ENVIDO: tr("real envido can be said only once"),
    Refusal.CHAIN_GOES_UP: tr("the calls only go up, so no plain envido follows a real envido"),
    Refusal.CHAIN_AT_TOP: tr("that call is the highest there is: accept it or refuse it"),
    Refusal.FLOR_NOT_PLAYED: tr("this table plays without flor"),
    Refusal.NO_FLOR_TO_ANSWER: tr("contraflor is only an answer to the other side's flor"),
    Refusal.SECOND_CONTRAFLOR: tr("contraflor can be raised only to contraflor al resto"),
}


def why_refused(reason: Refusal) -> Message:
    """Why the engine refused a move, as a clause."""
    return _REASONS[reason]


def describe_error(error: Exception) -> Message | str:
    """An error of the engine's, for the learner."""
    return why_refused(error.reason) if isinstance(error, IllegalMoveError) else str(error)
