"""Solving, during play, what no table holds: the later tricks, a flor, a duel's envido."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import RANK, count_deals
from tutor.coach.equity import equity_for, lacks_after
from tutor.coach.solver.book import Book
from tutor.coach.solver.cfr import Solver
from tutor.coach.solver.contest_game import contest_game
from tutor.coach.solver.tree import Game, Policy
from tutor.engine.rules import Rules, Score
from tutor.engine.stakes import DUEL_FALTA

FLOOR = 0.002  # how likely any hand is taken to be to make a move that the strategy never does
QUICK, DEEP = 10, 25  # iterations; the deep ones follow on from the quick
_INERTIA, _DOUBT = 1.2, 0.05
_CONTEST_ITERATIONS = 150
FLOR_CODE = np.zeros(1, np.intp)


def resolve(game: Game, reach: Sequence[Array], prior: Policy, iterations: int) -> Book:
    """Starting from the earlier strategy is what keeps this safe.

    A fresh solution trusts the ranges, and a rival can profit by arriving with other hands.
    """
    solver = Solver(game, reach, FLOOR)
    solver.start_from(prior, _INERTIA, _DOUBT)
    solver.iterate(iterations)
    return Book.of(solver.choices, solver.strategy)


@lru_cache(maxsize=8)
def contest_book(rules: Rules, score: Score, flor: bool, duel: bool) -> Book:
    def prize(side: int, points: int | None) -> Array:
        if points is None and duel:
            points = DUEL_FALTA
        return np.array([equity_for(rules).before_cards(lacks_after(rules, score, side, points))])

    # Counting the deals of an envido takes too long, so the two counts are taken as unrelated.
    deals = count_deals(True) if flor else np.outer(*[np.bincount(RANK[False])] * 2)
    game = contest_game(deals / deals.sum(), prize, FLOR_CODE, flor=flor)
    solver = Solver(game, [np.ones((len(deals), 1), np.float32)] * 2)
    solver.iterate(_CONTEST_ITERATIONS)
    return Book.of(solver.choices, solver.strategy)
