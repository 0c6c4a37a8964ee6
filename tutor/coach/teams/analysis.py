"""The team coach's findings about one decision."""

from dataclasses import replace
from functools import lru_cache
from math import exp

from tutor.coach.advice import Analysis, ByAction
from tutor.coach.ranking import gives_up
from tutor.coach.teams.count_game import PASS, CountBetting
from tutor.coach.teams.deal_batch import DealBatch
from tutor.coach.teams.move_values import Estimator
from tutor.coach.teams.playout import Playout, card_mix
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card
from tutor.engine.view import View

_ANY_MOVE = 0.01  # no move is out of the question


def _cards_and_truco(view: View, playout: Playout, batch: DealBatch) -> dict[Action, float]:
    bets, tricks = view.table.bets, view.table.tricks
    found: dict[Action, float]
    if bets.truco:
        calls, refuses = playout.answer(batch, (view.seat - tricks.leader) % tricks.seats)
        found = {Call.NO_QUIERO: refuses.mean(), Call.QUIERO: (1 - calls - refuses).mean()}
    else:
        chances, calls = playout.turn(batch)
        by_slot = (card_mix(chances) * (1 - calls)).mean(axis=1)
        strengths = batch.held[batch.place, :, 0]
        found = {card: by_slot[strengths == card.strength].sum() for card in view.held}
    return found | ({bets.next_truco: calls.mean()} if bets.next_truco else {})


def habits(view: View, contest: CountBetting, playout: Playout, batch: DealBatch) -> ByAction:
    """How often an imagined player would make each move, over the sampled deals."""
    legal, found = view.legal(), dict[Action, float]()
    counts = view.table.bets.contest or Call.ENVIDO in legal
    steps = {step: often[view.count] for step, often in contest.mix.items()} if counts else {}
    if not view.table.bets.contest:
        passes = steps.get(PASS, 1)
        found = {a: passes * often for a, often in _cards_and_truco(view, playout, batch).items()}
    found |= {step: often for step, often in steps.items() if step}
    return {action: float(found.get(action, 0)) + _ANY_MOVE for action in legal}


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
    """The numbers for a decision in teams, from that many sampled deals."""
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
    usual = habits(view, estimator.contest, estimator.playout, estimator.sample.batch)
    return replace(found, frequencies=_mix(view, found, usual))
