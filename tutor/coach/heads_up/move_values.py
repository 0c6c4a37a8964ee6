"""What each move is worth to one real hand: its best play afterwards, against a person."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.coach.equity import Lacks
from tutor.coach.hand_arrays import TYPE, Array, index_of
from tutor.coach.heads_up.card_plans import places
from tutor.coach.heads_up.count_game import GRADES, PASS, CountGame, grades
from tutor.coach.heads_up.plan import PERSON
from tutor.coach.heads_up.ranges import HandReading
from tutor.coach.heads_up.tree import Step
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card
from tutor.engine.view import View


@dataclass(frozen=True, eq=False)
class Valuer:
    """Prices each move of the seat to act, as its chance of winning the match."""

    view: View
    reading: HandReading
    rivals: Array  # the chance of each real hand
    against: int = PERSON

    @property
    def seat(self) -> int:
        return self.view.seat

    @cached_property
    def hand(self) -> int:
        return index_of(self.view.dealt)

    def _own(self, manos: float) -> float:
        """Or the other way round."""
        return 1 - manos if self.seat else manos

    def _cards(self) -> dict[Step, float]:
        """By step of the cards, or None if the rival is due. The envido is left aside."""
        plan = self.reading.cards
        worth = plan.worth(self.seat, self.hand, self.rivals, self.against)
        if plan.node.turn.seat != self.seat:
            return {None: worth[plan.node.came_by[self.seat]]}
        held = self.reading.held[self.hand]
        twins = {place for place in range(1, len(held)) if held[place] == held[place - 1]}
        return {step: worth[row] for step, row in plan.node.rows.items() if step not in twins}

    def _counts(self, cards: float) -> dict[Step, float]:
        """By step of the envido or flor, when the cards are worth that at the present score."""
        reading, seat = self.reading, self.seat
        equity, plan = reading.equity, reading.counts
        theirs = np.bincount(grades(1 - seat)[TYPE], self.rivals, GRADES)
        mine = np.arange(GRADES) == grades(seat)[TYPE[self.hand]]
        pairs = np.outer(theirs, mine) if seat else np.outer(mine, theirs)
        usual, mine_now = (pairs * equity.by_grades(reading.lacks)).sum(), self._own(cards)
        # This hand is some of the way from others of its grade to the best or the worst result.
        extreme = np.max if mine_now > usual else np.min
        share = (mine_now - usual) / (extreme(equity.payoffs(reading.lacks)) - usual)

        def worth(lacks: Lacks) -> Array:
            ends, chances = equity.payoffs(lacks), equity.by_grades(lacks)
            if min(lacks) <= 0:
                return chances
            chances = chances + share * (extreme(ends) - chances)
            short = ends[1 - seat, 1] - (pairs * chances).sum()  # this seat can always fold
            return np.asarray(chances + (min(short, 0) if seat else max(short, 0)))

        first = plan.game.tree.nodes[0].turn
        game = CountGame(reading.table.setup, first.seat, first.bets, worth)
        by_row = plan.worth(seat, self.hand, self.rivals, self.against, game)
        return {step: by_row[row] for step, row in plan.node.rows.items()}

    def _fold(self) -> float:
        table = self.view.table.after_call(self.seat, Call.MAZO, lambda _seat: 0)
        return self._own(self.reading.equity.after(table.lacks(0), table.lacks(1)))

    def values(self) -> dict[Action, float]:
        view, reading, cards = self.view, self.reading, self._cards()
        calls = self._counts(max(cards.values())) if reading.contest_is_live else {}
        if PASS in calls and not self.seat:  # pie may still open the envido
            cards = {step: self._counts(value)[PASS] for step, value in cards.items()}

        def value(action: Action) -> float:
            if action is Call.MAZO or (action is Call.NO_QUIERO and not view.table.bets.contest):
                return self._fold()
            if isinstance(action, Card):
                return cards[int(places(action, reading.held[self.hand]))]
            return calls[action] if reading.in_contest(action) else cards[action]

        return {action: float(value(action)) for action in view.legal()}
