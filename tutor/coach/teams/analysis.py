"""The team coach's findings about one decision."""

from dataclasses import replace
from functools import lru_cache
from math import exp

from tutor.coach.analysis import Analysis, ByAction
from tutor.coach.ranking import gives_up
from tutor.coach.teams.move_likelihoods import habits
from tutor.coach.teams.move_values import Estimator
from tutor.engine.cards import Card
from tutor.engine.view import View

# How many deals are sampled: for a bot's move, for a hint, and to call a move a mistake.
QUICK, USUAL, DEEP = 250, 1000, 4000
_WARMTH = 0.06  # a move that is worse by this many points is played e times less


def _mix(view: View, found: Analysis, usual: ByAction) -> ByAction:
    """Each move that does not give up, in proportion to `habit × exp(value / warmth)`."""
    values = {a: v for a, v in found.values.items() if not gives_up(view, found, a)}
    best, scale = max(values.values()), _WARMTH * found.point
    likings = {a: usual[a] * exp((value - best) / scale) for a, value in values.items()}
    return {action: likings.get(action, 0) / sum(likings.values()) for action in found.values}


@lru_cache(maxsize=32)
def estimate(view: View, deals: int = USUAL) -> Analysis:
    estimator = Estimator(view, deals)
    values = estimator.values
    found = Analysis(
        basis="estimated",
        values=values,
        frequencies={},
        point=estimator.equity.point(estimator.lacks),
        holds=estimator.holds,
        count_wins=estimator.count_wins,
        card_wins={card: estimator.card_wins(card) for card in values if isinstance(card, Card)},
        hand_wins=estimator.hand_wins,
        refusals=estimator.refusals,
        margins=estimator.margins,
    )
    usual = habits(view, estimator.contest, estimator.playout, estimator.sample.tables)
    return replace(found, frequencies=_mix(view, found, usual))
