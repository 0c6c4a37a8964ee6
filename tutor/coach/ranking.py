"""The order of the moves, for both coaches: by value, and by good habit where values are equal."""

from collections.abc import Callable

from tutor.coach.advice import NOISE, Analysis
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card
from tutor.engine.events import Moved
from tutor.engine.view import View

_FOR_ALL = Call.FALTA_ENVIDO, Call.CONTRAFLOR_AL_RESTO
_GOOD_COUNT, _SURE = 0.75, 0.85
_DEAREST_POINT = 0.1  # where one point can be half the match, the values are no rougher for that
_USUAL = 0.3  # how often a move is played, next to the likeliest of its equals
_ROUNDING = 1e-6  # of a value, which differs from one processor to another


def folds_at_once(view: View, action: Action) -> bool:
    """Mazo before the rivals have had their turn, which most tables charge for or frown on.

    That is the first action of a hand or, in teams, one that keeps a later seat from the envido.
    """
    if action is not Call.MAZO:
        return False
    table = view.table
    if not table.bets.waiting and Call.ENVIDO in view.legal():
        return view.seat < table.tricks.seats - 1
    return not any(isinstance(event, Moved) for event in table.log)


def gives_up(view: View, found: Analysis, action: Action) -> bool:
    """Whether it throws away the last chance of the hand or the match, or a certain win."""
    if isinstance(action, Card):
        wins = found.card_wins[action]
        return wins < found.hand_wins and (wins == 0 or found.hand_wins == 1)
    if action is Call.NO_QUIERO:
        wins = found.count_wins if view.table.bets.contest else found.hand_wins
        return wins == 1 or found.values[action] == 0
    return action is Call.MAZO


def _bluffs(found: Analysis, action: Action) -> bool:
    if action in TRUCO_CALLS:
        return found.hand_wins < 0.5
    return action in (*ENVIDO_CALLS, *FLOR_CALLS) and found.count_wins < 0.5


def _is_rash(view: View, found: Analysis, action: Action) -> bool:
    """A falta on a doubtful count, or a quiero that counts only on a later bluff."""
    if action in _FOR_ALL:
        return found.count_wins < _SURE
    return action is Call.QUIERO and not view.table.bets.contest and found.hand_wins < 1 - _SURE


def _lies_in_wait(view: View, found: Analysis, action: Action) -> bool:
    opens = Call.ENVIDO in found.values and not view.table.bets.contest
    return opens and action not in ENVIDO_CALLS and found.count_wins > _GOOD_COUNT


def _without(moves: list[Action], worse: Callable[[Action], bool]) -> list[Action]:
    return [action for action in moves if not worse(action)] or moves


def _by_habit(view: View, found: Analysis, equal: list[Action]) -> Action:
    def often(action: Action) -> float:
        return found.frequencies.get(action, 0)

    equal = _without(equal, lambda action: gives_up(view, found, action))
    equal = _without(equal, lambda action: _is_rash(view, found, action))
    most = max(map(often, equal))
    equal = _without(equal, lambda action: often(action) < _USUAL * most)
    cheapest = min((card.strength for card in equal if isinstance(card, Card)), default=0)
    equal = _without(equal, lambda action: isinstance(action, Card) and action.strength > cheapest)
    equal = _without(equal, lambda action: _bluffs(found, action))
    equal = _without(equal, lambda action: _lies_in_wait(view, found, action))
    equal = _without(equal, _FOR_ALL.__contains__)
    most = max(map(often, equal))
    equal = _without(equal, lambda action: often(action) < most)
    best = max(found.values[action] for action in equal)
    return next(action for action in equal if found.values[action] >= best - _ROUNDING)


def ranked(view: View, found: Analysis) -> list[Action]:
    """Every move that has a value, the one to recommend first. Folding at once comes last."""
    values = found.values
    last = [action for action in values if folds_at_once(view, action)]
    left, order = [action for action in values if action not in last], list[Action]()
    while left:
        # Giving up can gain only by slipping out of a bet or luring one, which is nothing to teach.
        moves = _without(left, lambda action: not order and gives_up(view, found, action))
        least = max(values[action] for action in moves) - NOISE * min(found.point, _DEAREST_POINT)
        equal = [a for a in moves if values[a] + found.margins.get(a, 0) >= least]
        order.append(_by_habit(view, found, equal))
        left.remove(order[-1])
    return order + last
