"""Accepting or refusing a bet, in words that fit the odds just quoted."""

from tutor.coach.advice import Option
from tutor.coach.price import price_of_waiting
from tutor.engine.calls import Call
from tutor.engine.view import View
from tutor.text.messages import Message, joined, points, tr


def accept_or_refuse(view: View, fact: Message, share: float, worth_it: bool) -> Option:
    """`fact` says that this seat beats `share` of the rival's possible hands."""
    price = price_of_waiting(view)
    if price.refuse == view.table.lacks(1 - view.side):
        why = tr("Refusing would hand your rival the match, so there is nothing to lose.")
        return Option(Call.QUIERO, why, 1.0)
    if price.lose <= price.refuse:
        why = tr("At this score, losing it costs no more than refusing it.")
        return Option(Call.QUIERO, why, 1.0)
    cost = points(price.refuse)
    if worth_it:
        chance = tr("Refusing costs {cost} for certain, so take the chance.", cost=cost)
        return Option(Call.QUIERO, joined(fact, None if share == 1 else chance), 1.0)
    caller = tr("But a rival who bets this much usually holds far better than average.")
    verdict = tr("Better to give up {cost} than to risk {risk}.", cost=cost, risk=price.lose)
    return Option(Call.NO_QUIERO, joined(fact, caller if share > 0.2 else None, verdict), 1.0)
