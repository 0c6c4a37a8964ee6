"""The tables of envido at every score, and the match equity that comes with them."""

from functools import cache

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import count_deals
from tutor.coach.equity import MOST, VARIANTS, Equity, lacks_after, score_code
from tutor.coach.solver.book import Book, Page
from tutor.coach.solver.cfr import Solver
from tutor.coach.solver.contest_game import contest_game
from tutor.coach.solver.tree import Game, evaluate, responses
from tutor.coach.training.rounding import CONTEST_LIMITS, rounded
from tutor.coach.training.workshop import Workshop

_GOOD_ENOUGH = 2.5e-4  # exploitability, in chance of winning the match


def diagonals(least: int, most: int) -> list[Array]:
    """The scores as [variant, what mano lacks, what pie lacks], by what is lacking in all."""
    return [
        np.array(
            [
                (variant, first, total - first)
                for variant, rules in enumerate(VARIANTS)
                for first in range(least, total - least + 1)
                if max(first, total - first) <= min(rules.target, most)
            ]
        )
        for total in range(2 * least, 2 * most + 1)
    ]


def envido_game(equity: Array, results: Array, scores: Array) -> Game:
    equities = [Equity(table, results) for table in equity]

    def one(variant: int, first: int, second: int, side: int, points: int | None) -> float:
        rules = VARIANTS[variant]
        score = rules.target - first, rules.target - second
        return equities[variant].before_cards(lacks_after(rules, score, side, points))

    @cache
    def prize(side: int, points: int | None) -> Array:
        return np.array([one(v, a, b, side, points) for v, a, b in scores.tolist()])

    deals = count_deals(False)
    return contest_game(deals / deals.sum(), prize, score_code(*scores.T))


def _solved(game: Game, stays: Array | float, iterations: int) -> Solver:
    every = np.ones(game[0].shape(0)[1:], np.float32)
    solver = Solver(game, [every * np.reshape(stays, (-1, 1)), every])
    solver.iterate(iterations)
    while np.add(*responses(game, solver.reach, solver.strategy)).max() / 2 > _GOOD_ENOUGH:
        solver.iterate(iterations // 3)
    return solver


def _bound(books: list[Book], notes: dict[str, Array]) -> Book:
    pages = {}
    for line, page in books[0].pages.items():
        codes = np.concatenate([book.pages[line].codes for book in books])
        weights = np.concatenate([book.pages[line].weights for book in books])
        pages[line] = Page(page.histories, np.sort(codes), weights[np.argsort(codes)])
    return Book(pages, notes)


def solve_envido(workshop: Workshop, name: str, results: Array, most: int, iterations: int) -> Book:
    """Backwards from the end: every hand scores, so a score depends only on later ones."""
    blank = np.zeros((len(VARIANTS), MOST + 1, MOST + 1))
    equity, books = workshop.load(name, lambda: (blank, list[Book]()))
    for scores in workshop.progress.track(diagonals(1, most)[len(books) :], description=name):
        solver = _solved(envido_game(equity, results, scores), 1, iterations)
        value = evaluate(solver.game, 0, solver.reach[1], solver.strategy, solver.strategy)[0]
        equity[tuple(scores.T)] = value.sum(axis=0, dtype=np.float64)
        books.append(rounded(solver, CONTEST_LIMITS))
        workshop.save(name, (equity, books))
    return _bound(books, {"equity": equity, "results": results})


def solve_envido_after_folds(
    workshop: Workshop, name: str, plain: Book, stays: Array, least: int, most: int, iterations: int
) -> Book:
    """`stays` is how often each of mano's counts is still in the hand."""
    books = workshop.load(name, list[Book])
    for scores in workshop.progress.track(diagonals(least, most)[len(books) :], description=name):
        game = envido_game(plain.notes["equity"], plain.notes["results"], scores)
        books.append(rounded(_solved(game, stays, iterations), CONTEST_LIMITS))
        workshop.save(name, books)
    return _bound(books, {})
