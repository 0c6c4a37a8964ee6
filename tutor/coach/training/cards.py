"""Solving one strategy: the first trick and what follows it, each in turn for the other."""

from itertools import product

import numpy as np

from tutor.coach.equity import Lacks
from tutor.coach.hand_arrays import COPIES, DEALS, TYPES, Array
from tutor.coach.heads_up.card_game import TRUCO_STATES, CardGame, truco_state
from tutor.coach.heads_up.count_game import GRADES, grades
from tutor.coach.heads_up.solver import Policy, solve
from tutor.coach.heads_up.stages import SIGNS, after_sign, first_stage
from tutor.coach.heads_up.strategies import Strategy, opening
from tutor.coach.heads_up.tree import summing
from tutor.coach.training.outcomes import outcomes
from tutor.engine.tricks import Tricks

EVERY_HAND = DEALS.sum(axis=1) / DEALS.sum()
_BY_HABIT = 0.3  # so that the strategy suits the ranges of people too
_SHAPE = len(SIGNS), len(TRUCO_STATES)


def _arrivals(game: CardGame, policies: list[Policy]) -> Array:
    """The ranges with which the second trick starts, by [sign, standing, seat, two cards]."""
    last = game.stages[-1]
    assert last.next
    reach = [
        (1 - _BY_HABIT) * game.reach(seat, EVERY_HAND, policies[seat])[-1]
        + _BY_HABIT * game.reach(seat, EVERY_HAND, [part.habits for part in game.parts[seat]])[-1]
        for seat in (0, 1)
    ]
    items, levels = last.parents
    signs = summing(np.sign(levels - last.led[items]) + 1, len(SIGNS))
    ways = summing([*map(truco_state, last.next.entering)], len(TRUCO_STATES))
    met = [reach[seat] * reach[1 - seat].sum(axis=2, keepdims=True) for seat in (0, 1)]
    ranges: Array = np.einsum("si,bw,pwit->sbpt", signs, ways, np.array(met), optimize=True)
    return ranges


def _later(chances: Array, lacks: Lacks, arrivals: Array, iterations: int) -> Array:
    found = []
    for (row, sign), (column, bets) in product(enumerate(SIGNS), enumerate(TRUCO_STATES)):
        tricks = after_sign(after_sign(Tricks(2), 0), sign)
        game = CardGame(first_stage(tricks, bets, (TYPES[2],) * 2, 0, COPIES), chances, lacks, None)
        found.append(outcomes(game, solve(game, [*arrivals[row, column]], iterations)))
    return np.reshape(found, (*_SHAPE, *found[0].shape))


def solve_cards(
    chances: Array, lacks: Lacks, rounds: int, iterations: int
) -> tuple[Strategy, Array]:
    """And its part of `Equity.results`. `chances` are mano's of the match, by [winner, stake]."""
    game = CardGame(opening(), chances, lacks, None)
    policies = [[part.habits for part in parts] for parts in game.parts]
    arrivals = _arrivals(game, policies)
    for _ in range(rounds):
        # Going half way keeps the two parts from chasing each other round.
        arrivals = (arrivals + _arrivals(game, policies)) / 2
        later = _later(chances, lacks, arrivals, iterations)
        game = CardGame(opening(), chances, lacks, later)
        policies = solve(game, [EVERY_HAND] * 2, 2 * iterations)
    shares = outcomes(game, policies, later) * (DEALS / DEALS.sum(dtype=float))[..., None, None]
    manos, pies = (summing(grades(seat), GRADES) for seat in (0, 1))
    results = np.einsum("ai,bj,ijws->abws", manos, pies, shares, optimize=True)
    return Strategy.of(game, policies), np.pad(results / results.sum(), [(0, 0)] * 3 + [(1, 0)])
