"""Which hands mano throws in at once, where no penalty stops it.

That costs one point and dodges the envido. Those that stay and then pass the envido are strong
in the cards, so pie must play them differently, which changes what should stay: the choice, the
envido and that card play are solved together, at the start of a match.
"""

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import RANK, TYPE, count_deals, mean_by
from tutor.coach.equity import PASSED, VARIANTS, Equity
from tutor.coach.solver.book import Book
from tutor.coach.solver.card_game import FAR, POINTS, card_game, opening
from tutor.coach.solver.cfr import Solver
from tutor.coach.training.cards import DEALT, EVERY_HAND, manos_values
from tutor.coach.training.envido import envido_game
from tutor.coach.training.rounding import CARD_LIMITS, rounded
from tutor.coach.training.workshop import Workshop

# Of any hand, this share is played all the same. People seldom fold at once, and without it pie
# would read their ordinary pass as a sign of great cards.
STUBBORN = 0.3
_ENVIDO_ROUNDS = 3  # for each of the cards', which cost far more


def solve_folding(workshop: Workshop, cards: Book, envido: Book, iterations: int) -> Book:
    """The cards after mano's pass, with a note of how often each real hand stays."""
    start, counts = (VARIANTS[0].target,) * 2, RANK[False]
    equity = Equity(envido.notes["equity"][0], envido.notes["results"])
    game = envido_game(envido.notes["equity"], envido.notes["results"], np.array([(0, *start)]))
    every = np.ones(game[0].shape(0)[1:], np.float32)
    contest = Solver(game, [every, every])
    passed = Solver(card_game(opening(), "", POINTS, (FAR, FAR)), EVERY_HAND)
    dealt = np.maximum(DEALT, 1)
    after_opening = (manos_values(cards, (FAR, FAR), POINTS) / dealt)[TYPE]
    count_shares = count_deals(False).sum(axis=1) / count_deals(False).sum()

    regrets, total = np.zeros((2, len(TYPE))), np.zeros((2, len(TYPE)))  # folding, then staying
    for number in workshop.iterations(PASSED, iterations, [passed, contest], [regrets, total]):
        mix: Array = (regrets + 1e-12) / (regrets + 1e-12).sum(axis=0)
        total += number**4 * mix
        stays = 1 - (1 - STUBBORN) * mix[0]
        contest.reach = [mean_by(counts, stays)[:, None], every]
        contest.iterate(_ENVIDO_ROUNDS)
        passes = contest.strategy(contest.choices[0])[0, 0, counts, 0]
        passed.reach = [mean_by(TYPE, stays * passes, len(DEALT))[:, None], EVERY_HAND[1]]
        passed.iterate()

        chance = contest.values[0][:, 0] / count_shares
        envido_points = (chance[counts] - equity.before_cards(start)) / equity.point(start)
        after_passing = (passed.values[0][:, 0] / dealt)[TYPE]
        stay = envido_points + passes * after_passing + (1 - passes) * after_opening
        values = np.stack([np.full_like(stay, POINTS[1, 1]), stay])
        regrets *= number**1.5 / (number**1.5 + 1)
        np.maximum(regrets + values - (mix * values).sum(axis=0), 0, out=regrets)
    stays = np.round(1 - (1 - STUBBORN) * total[0] / total.sum(axis=0), 2).astype(np.float32)
    return Book(rounded(passed, CARD_LIMITS, DEALT).pages, {"stays": stays})
