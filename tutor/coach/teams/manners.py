"""What keeps the estimates from teaching a bad habit, and the coach from being a bad partner."""

from collections.abc import Collection, Mapping
from itertools import pairwise, permutations
from math import exp

from tutor.coach.analysis import POOR, ByAction
from tutor.coach.price import price_of_waiting
from tutor.coach.reasons.bets import added_risk, pie_speaks
from tutor.coach.reasons.degrees import EVENS, RARE
from tutor.coach.reasons.spot import COUNT_CALLS, Spot, is_bet
from tutor.coach.teams.signals import best_promise
from tutor.coach.teams.trick import OpenTrick
from tutor.engine.calls import TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card, strength
from tutor.engine.view import View

_STEP = 1e-5
# In points: what overtaking a partner must gain, and what a move or a bluff may lose and be played.
_OVERTAKING, _NEAR, _BLUFF_COST = 0.08, 0.06, 0.05
_BLUFFS = 0.25  # of the times that one would pay
_LURE = 0.1  # points
_FOUND_OUT = 0.07  # of the points that a doubtful bet can expect to lose if it is accepted
_BIG = {
    Call.REAL_ENVIDO: 0.75,
    Call.FALTA_ENVIDO: 0.88,
    Call.CONTRAFLOR_AL_RESTO: 0.88,
}
_TOP_FOUR = Card("7o").strength


def thrifty(view: View, values: ByAction, point: float) -> ByAction:
    """A dearer card is not put ahead of a cheaper one that does the same to the trick."""
    found, trick = dict(values), OpenTrick(view)
    for cheap, dear in pairwise(sorted((c for c in view.held if c in values), key=strength)):
        needless = trick.partner_leads and found[dear] - found[cheap] < _OVERTAKING * point
        if needless or trick.alike(cheap, dear):
            found[dear] = min(found[dear], found[cheap])
    return found


def candid(values: ByAction, card_wins: Mapping[Card, float], point: float) -> ByAction:
    """A card that takes the hand as often as another is never far behind it.

    What is left between them comes from luring the imagined rivals into a bet.
    """
    found = dict(values)
    for sly, plain in permutations(card_wins, 2):
        if card_wins[sly] <= card_wins[plain]:
            found[plain] = max(found[plain], values[sly] - _LURE * point)
    return found


def oversized(spot: Spot) -> list[Action]:
    """The bigger bets of an envido or flor that this count is not good enough for."""
    legal, chance = spot.view.legal(), spot.analysis.count_wins
    return [c for c, bar in _BIG.items() if c in legal and chance < bar and added_risk(spot, c) > 0]


def held_back(spot: Spot, doubtful: Collection[Action]) -> ByAction:
    """Those moves are never the best, and a bet among them is marked down for what it risks.

    The imagined rivals never learn, so they can be scared off more often than real ones.
    """
    values, point = dict(spot.analysis.values), spot.analysis.point
    most = max(value for action, value in values.items() if action not in doubtful)
    for action in doubtful:
        chance = spot.chance(action)
        cost = _FOUND_OUT * added_risk(spot, action) * (1 - chance) if is_bet(action) else 0
        if chance < EVENS and action in (*left_to_pie(spot), *oversized(spot)):
            cost = max(cost, POOR)
        values[action] = min(values[action], max(most - _STEP - cost * point, 0))
    return values


def left_to_pie(spot: Spot) -> list[Action]:
    return [call for call in spot.view.legal() if call in COUNT_CALLS] if pie_speaks(spot) else []


def _lets_down(spot: Spot) -> bool:
    """Whether refusing would throw away a great card that a partner has signalled."""
    view, promise = spot.view, best_promise(spot.view)
    if view.table.bets.contest or not view.table.bets.truco or not promise:
        return False
    affordable = price_of_waiting(view).lose < spot.their_lack
    return affordable and promise[1].strength >= _TOP_FOUR and spot.analysis.hand_wins > RARE


def _concedes(spot: Spot) -> bool:
    """Whether refusing would hand the rivals the match."""
    view = spot.view
    return bool(view.table.bets.waiting) and price_of_waiting(view).refuse == spot.their_lack


def played_mix(spot: Spot, bluffs: Collection[Action]) -> ByAction:
    """It never folds for its side, and bluffs only with the smallest bet that there is."""
    view, values, point = spot.view, spot.analysis.values, spot.analysis.point
    cards = sorted((card for card in view.held if card in values), key=strength)
    barred = {
        Call.MAZO,
        *left_to_pie(spot),
        *oversized(spot),
        *([Call.NO_QUIERO] if _lets_down(spot) or _concedes(spot) else []),
    }
    moves: list[Action] = [a for a in values if isinstance(a, Call) and a not in {*barred, *bluffs}]
    moves += [max(cards, key=values.__getitem__)] if cards else []
    lost = {a: (max(values[m] for m in moves) - value) / point for a, value in values.items()}
    likings = {a: exp(-3 * lost[a] / _NEAR) for a in moves if lost[a] <= _NEAR}
    small = (*TRUCO_CALLS, *(() if view.table.bets.contest else (Call.ENVIDO,)))
    lies = [a for a in bluffs if a in small and a not in barred and lost[a] <= _BLUFF_COST]
    if any(action in COUNT_CALLS for action in likings):  # a truco could close the envido
        lies = []
    honest = (1 - _BLUFFS * bool(lies)) / sum(likings.values())
    mix = {a: liking * honest for a, liking in likings.items()}
    mix |= {action: _BLUFFS / len(lies) for action in lies}
    return {action: round(mix.get(action, 0), 4) for action in view.legal()}
