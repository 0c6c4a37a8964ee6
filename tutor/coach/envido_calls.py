"""Rules of thumb for envido and flor."""

from tutor.coach.advice import Option
from tutor.coach.answers import accept_or_refuse
from tutor.coach.odds import Odds
from tutor.coach.price import break_even, price_of_call, price_of_waiting
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, Call
from tutor.engine.stakes import chain_accepted
from tutor.text.messages import Message, joined, portion, tr

OPEN_FROM = 0.58  # share of the rival's hands beaten
REAL_FROM = 0.93
RAISE_FROM = 0.7  # chance against a caller
FALTA_FROM = 0.93
BLUFF_RATE = 0.2
BLUFF_COUNTS = range(8)  # no pair: nothing is lost by turning these into a bluff


def _strength(odds: Odds) -> Message:
    return tr(
        "Your {count} beats {share} of the hands that your rival could hold.",
        count=odds.view.count,
        share=portion(odds.count_wins, odds.total),
    )


def open_envido(odds: Odds) -> Option | None:
    """An opening call and how often to make it, if any is worth making."""
    view = odds.view
    if Call.ENVIDO not in view.legal():
        return None
    share = odds.count_wins / odds.total
    if share < OPEN_FROM:
        if view.count not in BLUFF_COUNTS or view.table.lacks(1 - view.side) <= 2:
            return None
        why = tr("A bluff: {count} rarely wins, but a rival who believes you refuses and pays.")
        return Option(Call.ENVIDO, why.given(count=view.count), BLUFF_RATE)
    why = _strength(odds)
    call = Call.REAL_ENVIDO if share >= REAL_FROM else Call.ENVIDO
    plain, falta = price_of_call(view, call), price_of_call(view, Call.FALTA_ENVIDO)
    if falta.win >= plain.win and falta.lose < plain.lose:
        cheaper = tr("At this score the falta wins you as much and risks less.")
        return Option(Call.FALTA_ENVIDO, joined(why, cheaper), 1.0)
    first = tr("Envido comes first; you answer the truco afterwards.")
    return Option(call, joined(why, first if view.table.bets.truco else None), 1.0)


def _chance_against_caller(odds: Odds) -> float:
    """Assume that a caller holds a top slice of the hands, thinner as the bet grows, or bluffs."""
    bets, share = odds.view.table.bets, odds.count_wins / odds.total
    if bets.flor and not bets.chain:
        return share  # flor is announced automatically, so it says nothing of its size
    size = chain_accepted(bets.chain, bets.flor) or price_of_waiting(odds.view).win
    top, bluffs = max(0.1, 0.9 / max(size, 2)), 0.4 / max(size, 2)
    honest = max(0.0, 1 - (1 - share) / top)
    return (1 - bluffs) * honest + bluffs * min(1.0, 2 * share)


def answer_contest(odds: Odds) -> Option:
    view = odds.view
    price, chance, needed = price_of_waiting(view), _chance_against_caller(odds), break_even(view)
    fact = _strength(odds)
    for call in (*ENVIDO_CALLS, *FLOR_CALLS):
        if call in view.legal() and price_of_call(view, call).win > price.win:
            all_in = call in (Call.FALTA_ENVIDO, Call.CONTRAFLOR_AL_RESTO)
            if chance >= (FALTA_FROM if all_in else RAISE_FROM):
                return Option(call, joined(fact, tr("That is enough to raise.")), 1.0)
    return accept_or_refuse(view, fact, odds.count_wins / odds.total, chance >= needed)
