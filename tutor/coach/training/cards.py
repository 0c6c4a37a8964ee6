"""The tables of card play with truco."""

from itertools import product

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.equity import card_table
from tutor.coach.levels import DEALS
from tutor.coach.solver.book import Book
from tutor.coach.solver.card_game import POINTS, Lacks, card_game, opening
from tutor.coach.solver.cfr import Solver
from tutor.coach.solver.tree import evaluate
from tutor.coach.training.rounding import rounded
from tutor.coach.training.workshop import Workshop

EVERY_HAND = [np.ones((len(DEALS), 1), np.float32)] * 2
DEALT = DEALS.sum(axis=1)


def solve_cards(
    workshop: Workshop, lacks: Lacks, payoffs: Array, iterations: int, limits: tuple[float, ...]
) -> Book:
    solver = Solver(card_game(opening(), "", payoffs, lacks), EVERY_HAND)
    for _ in workshop.iterations(card_table(lacks), iterations, [solver]):
        solver.iterate()
    return rounded(solver, limits, DEALT)


def manos_values(book: Book, lacks: Lacks, payoffs: Array) -> Array:
    """By type, summed over its deals, when both seats follow the book."""
    game = card_game(opening(), "", payoffs, lacks)
    return evaluate(game, 0, EVERY_HAND[1], book, book)[0][:, 0].astype(float)


def results_of(book: Book, lacks: Lacks) -> Array:
    """How often the cards end each way, by [winner, stake]."""
    results = np.zeros(POINTS.shape)
    for outcome in product((0, 1), range(1, 5)):
        payoffs = np.zeros(POINTS.shape)
        payoffs[outcome] = 1
        results[outcome] = manos_values(book, lacks, payoffs).sum()
    shares: Array = results / results.sum()
    return shares
