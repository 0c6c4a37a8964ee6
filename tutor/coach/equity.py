"""The chance of winning the match from any score, between two coaches."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.solver.book import shipped
from tutor.coach.solver.card_game import FAR, Lacks
from tutor.engine.rules import CHOICES, Rules, Score, falta_value

MOST = max(map(int, CHOICES["target"]))
ENVIDO = "envido"
# The tables for when mano may fold at once for one point, and both sides lack this many or more.
AFTER_FOLDS, PASSED, FOLDS_FROM = "envido-after-folds", "cards-after-pass", 5
_LEAST_CHANCE = 1e-4  # a match is not over until it is
_LEAST_POINT = 0.005  # in a match that is all but over, smaller differences are the tables' noise
# Only the usual falta depends on the target; the others go by what the sides lack.
VARIANTS = [
    *(Rules(target=int(target)) for target in CHOICES["target"]),
    *(Rules(target=MOST, falta=str(falta)) for falta in CHOICES["falta"][1:]),
]


def variant_of(rules: Rules) -> int:
    target = rules.target if rules.falta == Rules().falta else MOST
    return VARIANTS.index(Rules(target=target, falta=rules.falta))


def score_code(variant: int | Array, first: int | Array, second: int | Array) -> Array:
    """Where a score is in the envido table, from what mano and pie lack."""
    return np.atleast_1d((variant * (MOST + 1) + first) * (MOST + 1) + second)


def lacks_after(rules: Rules, score: Score, side: int, points: int | None) -> Lacks:
    """Once a side has won an envido or a flor. None is the falta."""
    lacks = [rules.target - score[0], rules.target - score[1]]
    lacks[side] -= falta_value(rules, score, side) if points is None else points
    return lacks[0], lacks[1]


def nearness(lacks: Lacks) -> Lacks:
    """Which card table a score takes."""
    return min(lacks[0], FAR), min(lacks[1], FAR)


def card_table(lacks: Lacks) -> str:
    return "cards-{}{}".format(*nearness(lacks))


@dataclass(frozen=True)
class Equity:
    """Every chance here is mano's, by what mano and pie lack."""

    dealing: Array  # before a deal
    results: Array  # by `nearness`, how often the cards end each way: [winner, stake]

    def after(self, first: int, second: int) -> float:
        """Once this hand is over, when the other side will be mano."""
        if min(first, second) <= 0:
            return float(first <= 0)
        return min(max(1 - float(self.dealing[second, first]), _LEAST_CHANCE), 1 - _LEAST_CHANCE)

    def payoffs(self, lacks: Lacks) -> Array:
        """By [winner, stake] of the cards."""
        first, second = lacks
        won = [self.after(first - stake, second) for stake in range(5)]
        return np.array([won, [self.after(first, second - stake) for stake in range(5)]])

    def spread(self, lacks: Lacks) -> float:
        """How much better it is to take the cards than to lose them."""
        if min(lacks) <= 0:
            return 0.0
        results = self.results[nearness(lacks)]
        won, lost = (results * self.payoffs(lacks)).sum(axis=1) / results.sum(axis=1)
        return float(won - lost)

    def point(self, lacks: Lacks) -> float:
        """What one point is worth."""
        won, lost = self.payoffs(lacks)[:, 1]
        return max(float(won - lost) / 2, _LEAST_POINT)

    def before_cards(self, lacks: Lacks) -> float:
        """Once the envido is settled, with unknown cards."""
        if min(lacks) <= 0:
            return self.after(*lacks)
        return float((self.results[nearness(lacks)] * self.payoffs(lacks)).sum())


@cache
def equity_for(rules: Rules) -> Equity:
    notes = shipped(ENVIDO).notes
    return Equity(notes["equity"][variant_of(rules)], notes["results"])


def match_chance(rules: Rules, score: Score) -> float:
    """Mano's, before a deal. `score` is mano's first."""
    return 1 - equity_for(rules).after(rules.target - score[1], rules.target - score[0])
