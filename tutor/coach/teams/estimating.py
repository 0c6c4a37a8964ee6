"""The team coach's findings about one decision."""

from dataclasses import replace
from functools import lru_cache

from tutor.coach.analysis import Analysis
from tutor.coach.reasons.bets import added_risk, is_bluff
from tutor.coach.reasons.degrees import WEAK
from tutor.coach.reasons.spot import Spot, is_bet
from tutor.coach.teams.manners import candid, held_back, left_to_pie, oversized, played_mix, thrifty
from tutor.coach.teams.valuing import Estimator
from tutor.coach.tempering import rounded
from tutor.engine.calls import TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card
from tutor.engine.view import View

# How many deals are sampled: for a bot's move, for a hint, and to call a move a mistake.
QUICK, USUAL, DEEP = 250, 1000, 4000
_SURE = 2  # standard errors


def _plan(estimator: Estimator) -> Action:
    """The best move of the cards and the truco, not counting a bluff."""
    honest = estimator.hand_wins >= WEAK
    means = {a: v.mean() for a, v in estimator.by_deal.items() if honest or a not in TRUCO_CALLS}
    return max(means, key=means.__getitem__)


def _margins(estimator: Estimator, best: Action, plan: Action) -> dict[Action, float]:
    """Each move meets the same deals as the best one, so only their difference is in doubt."""
    by_deal, moves = estimator.by_deal, estimator.view.legal()
    results = {action: by_deal.get(action, by_deal[plan]) for action in moves}
    results[Call.MAZO] = 0 * by_deal[plan]
    root = estimator.sample.worth**0.5
    return {
        action: _SURE * float((results[best] - results[action]).std()) / root for action in moves
    }


@lru_cache(maxsize=32)
def estimate(view: View, deals: int = USUAL) -> Analysis:
    estimator = Estimator(view, deals)
    point, plan = estimator.equity.point(estimator.lacks), _plan(estimator)
    values = estimator.values(plan)
    card_wins = {card: estimator.card_wins(card) for card in values if isinstance(card, Card)}
    found = Analysis(
        basis="estimated",
        values=thrifty(view, candid({a: values[a] for a in view.legal()}, card_wins, point), point),
        frequencies={},
        point=point,
        holds=estimator.holds,
        count_wins=estimator.count_wins,
        card_wins=card_wins,
        hand_wins=estimator.hand_wins,
        refusals=estimator.refusals,
    )
    spot = Spot(view, found)
    bluffs = [
        a for a in view.legal() if is_bet(a) and is_bluff(spot, a) and added_risk(spot, a) > 0
    ]
    values = held_back(spot, {Call.MAZO, *bluffs, *left_to_pie(spot), *oversized(spot)})
    known = bool({found.count_wins, *card_wins.values()} & {0, 1})
    return replace(
        found,
        values=rounded(values, known),
        frequencies=played_mix(spot, bluffs),
        margins=_margins(estimator, max(values, key=values.__getitem__), plan),
    )
