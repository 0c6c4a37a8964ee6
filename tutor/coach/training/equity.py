"""The match equity: each score's envido is solved, backwards from the end of the match."""

from itertools import product

import numpy as np

from tutor.coach.equity import MOST, Equity
from tutor.coach.hand_arrays import COUNTS, Array
from tutor.coach.heads_up.count_game import GRADES, CountGame, types_of_hands
from tutor.coach.heads_up.solver import solve
from tutor.engine.bets import Bets
from tutor.engine.rules import Rules
from tutor.engine.table import Setup


def _deal_chance(rules: Rules, equity: Equity, first: int, second: int, iterations: int) -> float:
    """Mano's, before a deal. Every hand scores, so it needs only the scores that come later."""
    setup = Setup(rules, (rules.target - first, rules.target - second), ())
    game, size = CountGame(setup, 0, Bets(), equity.by_grades), len(COUNTS[False]) * GRADES
    manos, pies = (
        np.bincount(types, minlength=size) / len(types) for types in types_of_hands(False)
    )
    own, theirs = solve(game, [manos, pies], iterations)
    values = game.values(0, pies, theirs, own)[0][0]
    return game.scale.chance(0, values[0, 0] @ manos / (manos @ game.deals(0) @ pies))


def solve_equity(rules: Rules, results: Array, most: int, iterations: int) -> Array:
    """`Equity.dealing`, for sides that lack up to `most`."""
    equity, lacks = Equity(np.zeros((MOST + 1, MOST + 1)), results), range(1, most + 1)
    for first, second in sorted(product(lacks, lacks), key=sum):
        equity.dealing[first, second] = _deal_chance(rules, equity, first, second, iterations)
    return equity.dealing
