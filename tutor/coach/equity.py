"""The chance of winning the match from any score, between two coaches."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from tutor.coach.hand_arrays import Array
from tutor.engine.rules import CHOICES, Rules, Score
from tutor.engine.table import Setup

SHIPPED = Path(__file__).parent / "heads_up" / "shipped"
EQUITY = "equity.npz"
MOST = max(map(int, CHOICES["target"]))
FAR = 4  # a side that lacks this many points, or more, plays its cards much as at 0-0
_LEAST_POINT = 0.005  # in a match that is all but over, smaller differences teach nothing
# Only the usual falta depends on the target; the others go by what the sides lack.
VARIANTS = [
    *(Rules(target=int(target)) for target in CHOICES["target"]),
    *(Rules(target=MOST, falta=str(falta)) for falta in CHOICES["falta"][1:]),
]
Lacks = tuple[int, int]


def lacks_after(setup: Setup, side: int, points: int | None) -> Lacks:
    """What each side lacks once one has won an envido or a flor. None is the falta."""
    lacks = [setup.rules.target - score for score in setup.score]
    lacks[side] -= setup.falta(side) if points is None else points
    return lacks[0], lacks[1]


def nearness(lacks: Lacks) -> Lacks:
    """Which shipped strategy a score takes."""
    return min(lacks[0], FAR), min(lacks[1], FAR)


@dataclass(frozen=True, eq=False)
class Equity:
    """Mano's chances of winning the match, by what mano and pie lack."""

    dealing: Array  # before a deal
    # By `nearness`, the share of all deals that have each of mano's and pie's grades of cards,
    # and end with each [winner, stake].
    results: Array

    def after(self, first: int, second: int) -> float:
        """Once this hand is over, when the other side will be mano."""
        if min(first, second) <= 0:
            return float(first <= 0)
        return 1 - float(self.dealing[second, first])

    def payoffs(self, lacks: Lacks) -> Array:
        """By [winner, stake] of the cards."""
        first, second = lacks
        if min(lacks) <= 0:
            return np.full((2, 5), self.after(*lacks))
        won = [self.after(first - stake, second) for stake in range(5)]
        return np.array([won, [self.after(first, second - stake) for stake in range(5)]])

    def point(self, lacks: Lacks) -> float:
        """What one point is worth."""
        won, lost = self.payoffs(lacks)[:, 1]
        return max(float(won - lost) / 2, _LEAST_POINT)

    def by_grades(self, lacks: Lacks) -> Array:
        """Once the envido is settled, by mano's and pie's grade of cards."""
        if min(lacks) <= 0:
            return np.full(self.results.shape[2:4], self.after(*lacks))
        results = self.results[nearness(lacks)]
        return np.asarray(np.tensordot(results, self.payoffs(lacks)) / results.sum(axis=(2, 3)))

    def before_cards(self, lacks: Lacks) -> float:
        """The same, with unknown cards."""
        if min(lacks) <= 0:
            return self.after(*lacks)
        return float((self.results[nearness(lacks)] * self.payoffs(lacks)).sum())


@cache
def equity_for(rules: Rules) -> Equity:
    """The shipped match equity for those house rules."""
    target = rules.target if rules.falta == Rules().falta else MOST
    variant = VARIANTS.index(Rules(target=target, falta=rules.falta))
    with np.load(SHIPPED / EQUITY) as file:
        return Equity(file["dealing"][variant], file["results"])


def match_chance(rules: Rules, score: Score) -> float:
    """Mano's chance of the match before a deal. `score` is mano's first."""
    return 1 - equity_for(rules).after(rules.target - score[1], rules.target - score[0])
