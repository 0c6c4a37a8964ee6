"""The order of the moves, for both coaches: by value, and by good habit where values are equal."""

from tutor.coach.analysis import NOISE, Analysis
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card
from tutor.engine.events import Moved
from tutor.engine.view import View


def folds_at_once(view: View, action: Action) -> bool:
    """Mazo as the first action of a hand, which most tables charge for or frown on."""
    return action is Call.MAZO and not any(isinstance(event, Moved) for event in view.table.log)


def _gives_up(view: View, found: Analysis, action: Action) -> bool:
    """Whether it throws away the last chance of the hand, or a certain win."""
    if isinstance(action, Card):
        wins = found.card_wins[action]
        return wins < found.hand_wins and (wins == 0 or found.hand_wins == 1)
    wins = found.count_wins if view.table.bets.contest else found.hand_wins
    return action is Call.MAZO or (action is Call.NO_QUIERO and wins == 1)


def ranked(view: View, found: Analysis) -> list[Action]:
    """Every move that has a value, the one to recommend first. Folding at once comes last."""

    def habit(action: Action) -> tuple[float, ...]:
        cost = action.strength if isinstance(action, Card) else 0
        return _gives_up(view, found, action), -found.frequencies.get(action, 0), cost

    values = found.values
    last = [action for action in values if folds_at_once(view, action)]
    left, order = [action for action in values if action not in last], list[Action]()
    while left:
        least = max(values[action] for action in left) - NOISE * found.point
        equal = [a for a in left if values[a] + found.margins.get(a, 0) >= least]
        order.append(min(equal, key=habit))
        left.remove(order[-1])
    return order + last
