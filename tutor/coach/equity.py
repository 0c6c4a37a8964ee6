"""The odds of the match as the solvers need them: in arrays, and by the grade of the cards."""

from functools import cache

import numpy as np

from tutor.coach.hand_arrays import Array
from tutor.coach.match_odds import Lacks, MatchOdds, match_odds, nearness
from tutor.engine.rules import Rules
from tutor.engine.table import Setup


def lacks_after(setup: Setup, side: int, points: int | None) -> Lacks:
    """What each side lacks once one has won an envido or a flor. None is the falta."""
    lacks = [setup.rules.target - score for score in setup.score]
    lacks[side] -= setup.falta(side) if points is None else points
    return lacks[0], lacks[1]


class Equity(MatchOdds):
    """Its tables are NumPy's arrays."""

    def payoffs(self, lacks: Lacks) -> Array:
        """By [winner, stake] of the cards."""
        return np.array(self._payoffs(lacks))

    def by_grades(self, lacks: Lacks) -> Array:
        """Once the envido is settled, by mano's and pie's grade of cards."""
        if min(lacks) <= 0:
            return np.full(self.results.shape[2:4], self.after(*lacks))
        results = self.results[nearness(lacks)]
        return np.asarray(np.tensordot(results, self.payoffs(lacks)) / results.sum(axis=(2, 3)))

    def before_cards(self, lacks: Lacks) -> float:
        """The same sum, several times quicker."""
        if min(lacks) <= 0:
            return self.after(*lacks)
        return float((self.results[nearness(lacks)] * self.payoffs(lacks)).sum())


@cache
def equity_for(rules: Rules) -> Equity:
    """The shipped match equity for those house rules."""
    odds = match_odds(rules)
    return Equity(np.asarray(odds.dealing), np.asarray(odds.results))
