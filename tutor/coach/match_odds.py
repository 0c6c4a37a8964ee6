"""The chance of winning the match from any score, between two coaches.

Lessons and questions quote it, so it is read without NumPy. `equity` has it as the solvers need it.
"""

from ast import literal_eval
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import fsum
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from tutor.engine.rules import CHOICES, Rules, Score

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


def nearness(lacks: Lacks) -> Lacks:
    """Which shipped strategy a score takes."""
    return min(lacks[0], FAR), min(lacks[1], FAR)


@dataclass(frozen=True, eq=False)
class MatchOdds:
    """Mano's chances of winning the match, by what mano and pie lack. Its tables are arrays."""

    dealing: Any  # before a deal
    # By `nearness`, the share of all deals that have each of mano's and pie's grades of cards,
    # and end with each [winner, stake].
    results: Any

    def after(self, first: int, second: int) -> float:
        """Once this hand is over, when the other side will be mano."""
        if min(first, second) <= 0:
            return float(first <= 0)
        return 1 - float(self.dealing[second, first])

    def _payoffs(self, lacks: Lacks) -> list[list[float]]:
        first, second = lacks
        if min(lacks) <= 0:
            return [[self.after(*lacks)] * 5] * 2
        won = [self.after(first - stake, second) for stake in range(5)]
        return [won, [self.after(first, second - stake) for stake in range(5)]]

    def point(self, lacks: Lacks) -> float:
        """What one point is worth."""
        won, lost = self._payoffs(lacks)
        return max((won[1] - lost[1]) / 2, _LEAST_POINT)

    def before_cards(self, lacks: Lacks) -> float:
        """Once the envido is settled, with unknown cards."""
        if min(lacks) <= 0:
            return self.after(*lacks)
        near, payoffs = nearness(lacks), self._payoffs(lacks)
        ends = product(*map(range, self.results.shape[2:]))
        return fsum(self.results[near + end] * payoffs[end[2]][end[3]] for end in ends)


@cache
def _shipped(name: str) -> "tuple[memoryview[int], tuple[int, ...]]":
    """The bytes and the shape of an array of doubles, as `numpy.savez_compressed` wrote it."""
    with ZipFile(SHIPPED / EQUITY) as file:
        saved = file.read(f"{name}.npy")
    start = saved.index(b"\n", 10) + 1  # after ten bytes of its own comes a line that describes it
    return memoryview(saved)[start:], literal_eval(saved[10:start].decode())["shape"]


@cache
def match_odds(rules: Rules) -> MatchOdds:
    """The shipped figures for those house rules."""
    target = rules.target if rules.falta == Rules().falta else MOST
    variant = VARIANTS.index(Rules(target=target, falta=rules.falta))
    (dealing, (variants, *scores)), (results, shape) = _shipped("dealing"), _shipped("results")
    size = len(dealing) // variants
    return MatchOdds(dealing[variant * size :][:size].cast("d", scores), results.cast("d", shape))


def match_chance(rules: Rules, score: Score) -> float:
    """Mano's chance of the match before a deal. `score` is mano's first."""
    return 1 - match_odds(rules).after(rules.target - score[1], rules.target - score[0])
