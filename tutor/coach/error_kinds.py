"""The kinds of error in play, named by what was done and what was better."""

from tutor.engine.bets import Bets
from tutor.engine.calls import ENVIDO_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card
from tutor.text.messages import tr

ERROR_KINDS = {
    "folded": tr("Going to the mazo with something still to play for"),
    "played_on": tr("Playing weak cards when going straight to the mazo was cheaper"),
    "flor": tr("Misjudging a flor against a flor"),
    "envido_missed": tr("Not calling or raising an envido that was worth it"),
    "envido_overbid": tr("Betting too much on the envido"),
    "envido_refused": tr("Refusing an envido that was worth playing"),
    "envido_accepted": tr("Accepting an envido that was better refused"),
    "truco_missed": tr("Not calling or raising truco when it paid"),
    "truco_overbid": tr("Calling or raising truco at the wrong moment"),
    "truco_refused": tr("Refusing a truco that was worth playing"),
    "truco_accepted": tr("Accepting a truco that was better refused"),
    "card_high": tr("Spending a high card when a lower one was better"),
    "card_low": tr("Playing low when a higher card was needed"),
    "card_telling": tr("Playing the card that gives more away"),
}


def _envido_height(action: Action) -> int:
    return ENVIDO_CALLS.index(Call(action)) + 1 if action in ENVIDO_CALLS else 0


def error_kind(bets: Bets, made: Action, best: Action) -> str:
    """The key in `ERROR_KINDS` for making one move when another was best."""
    bet = "envido" if bets.contest else "truco"
    if made is Call.MAZO and (bets.contest or not bets.truco):
        return "folded"
    if bets.contest and bets.flor:
        return "flor"
    if made in (Call.NO_QUIERO, Call.MAZO) and (bets.contest or best not in ENVIDO_CALLS):
        return f"{bet}_refused"
    if gap := _envido_height(made) - _envido_height(best):
        return "envido_overbid" if gap > 0 else "envido_missed"
    if made in TRUCO_CALLS or best in TRUCO_CALLS:
        return "truco_overbid" if made in TRUCO_CALLS else "truco_missed"
    if made is Call.QUIERO:
        return f"{bet}_accepted"
    if best is Call.MAZO:
        return "played_on"
    if isinstance(made, Card) and isinstance(best, Card) and made.strength != best.strength:
        return "card_high" if made.strength > best.strength else "card_low"
    return "card_telling"
