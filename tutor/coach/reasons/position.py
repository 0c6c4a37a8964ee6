"""A seat's view with its analysis, and the questions that every reason asks of it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeGuard

from tutor.coach.advice import Advice, Analysis, Option
from tutor.coach.ranking import ranked
from tutor.coach.reasons.reason import CLOSE_CHANCE, CLOSE_POINTS
from tutor.coach.verdicts import Verdict, verdict_of
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.text.messages import Message

COUNT_CALLS = (*ENVIDO_CALLS, *FLOR_CALLS)


def is_bet(action: Action) -> TypeGuard[Call]:
    """Whether it is a call or a raise, and not a card, an answer or a fold."""
    return action in TRUCO_CALLS or action in COUNT_CALLS


class Position:
    """A decision to explain. A lesson may offer fewer moves than are legal: those with a value."""

    def __init__(self, view: View, analysis: Analysis, order: Sequence[Action] = ()) -> None:
        self.view, self.analysis = view, analysis
        self.order = order or ranked(view, analysis)
        self.best = self.order[0]
        self.my_lack = view.table.lacks(view.side)
        self.their_lack = view.table.lacks(1 - view.side)

    @cached_property
    def ranking(self) -> Advice:
        """The advice, still without its words."""
        found = self.analysis
        often, margin, unsaid = found.frequencies.get, found.margins.get, Message("")
        options = tuple(
            Option(action, unsaid, often(action, 0), found.values[action], margin=margin(action, 0))
            for action in self.order
        )
        return Advice(found.basis, options, found.point, found.holds, found)

    @property
    def best_card(self) -> Card:
        return next(action for action in self.order if isinstance(action, Card))

    def offers(self, calls: Sequence[Call]) -> list[Call]:
        """Those of these calls that are on offer, best first."""
        return [Call(action) for action in self.order if action in calls]

    def gap(self, better: Action, worse: Action) -> float:
        """In points."""
        values = self.analysis.values
        return (values[better] - values[worse]) / self.analysis.point

    def close(self, one: Action, other: Action) -> bool:
        if other not in self.order:
            return False
        return abs(self.gap(one, other)) <= min(CLOSE_POINTS, CLOSE_CHANCE / self.analysis.point)

    def is_good(self, action: Action) -> bool:
        """Just as it would be marked, so that no reason argues with its move's label."""
        return action == self.best or verdict_of(self.ranking, action) <= Verdict.GOOD

    def on_counts(self, action: Action) -> bool:
        """Whether it is about the envido or flor, rather than the tricks."""
        return action in COUNT_CALLS or bool(self.view.table.bets.contest)

    def chance(self, action: Action) -> float:
        """Of winning what it is about."""
        return self.analysis.count_wins if self.on_counts(action) else self.analysis.hand_wins

    @property
    def stake_can_grow(self) -> bool:
        """Whether a truco call, by either side, could still win this seat more."""
        bets = self.view.table.bets
        known = bets.stake > 1 or bool(bets.truco or self.offers(TRUCO_CALLS))
        return known and bool(bets.next_truco) and bets.stake + bool(bets.truco) < self.my_lack
