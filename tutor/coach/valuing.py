"""What each move is worth to one real hand: its best play afterwards, against the strategy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import COUNTS, RANK, TYPE, index_of
from tutor.coach.equity import lacks_after
from tutor.coach.levels import DEALS, TYPES, levels_of
from tutor.coach.reading import Reading
from tutor.coach.solver.card_game import bets_after, calls, card_game
from tutor.coach.solver.contest_game import PASS, contest_game, line_name, steps
from tutor.coach.solver.stages import Stage
from tutor.coach.solver.tree import Choice, End, Game, Policy, evaluate
from tutor.engine.calls import TRUCO_CALLS, Action, Call
from tutor.engine.view import View

# Near the end, the share of pie's hands that would sooner play the cards than open the envido.
_CONTENT = 0.1


@dataclass(frozen=True, eq=False)
class Valuer:
    """Every value is this seat's chance of winning the match."""

    view: View
    reading: Reading
    fits: Array  # the rival's, by real hand

    @cached_property
    def index(self) -> int:
        return index_of(self.view.dealt)

    @cached_property
    def stage(self) -> Stage:
        return self.reading.stage.knowing(self.view.seat, levels_of(self.view.held))

    @cached_property
    def kind(self) -> int:
        """This hand's type at the start of its own game of cards."""
        return int(self.stage.types_of(self.view.seat)[0])

    @cached_property
    def rivals(self) -> Array:
        """The chance of each real hand."""
        possible = self.reading.possible(1 - self.view.seat, self.view.dealt)
        # By type, because a hand with two cards of a level plays each of them half as often.
        hands = np.maximum(np.bincount(TYPE[possible], minlength=len(TYPES[3])), 1)
        weights: Array = self.fits * possible * (DEALS[TYPE[self.index]] / hands)[TYPE]
        chances: Array = weights / weights.sum()
        return chances

    @cached_property
    def trust(self) -> float:
        """How much of that the strategy explains. The rest is there by the floor."""
        pure, possible = self.reading.pure[1 - self.view.seat], self.rivals > 0
        return float(self.rivals[possible] @ (pure[possible] / self.fits[possible]))

    def card_reach(self, chances: Array) -> Array:
        """Scaled so that a sweep from it gives an average over those real hands."""
        stage, seat = self.stage, self.view.seat
        by_type = np.bincount(TYPE, chances, len(DEALS)) / np.maximum(DEALS[TYPE[self.index]], 1)
        reach = stage.enter(1 - seat, by_type[None])
        total = End(stage.types, stage.codes, stage.weights).weigh(seat, reach[None])
        scaled: Array = reach / total[0, self.kind, 0]
        return scaled

    def card_game(self, payoffs: Array) -> Game:
        return card_game(self.stage, self.reading.history, payoffs, self.reading.shape)

    def _own(self, manos: Array) -> Array:
        return 1 - manos if self.view.seat else manos

    def _cards(self, book: Policy, payoffs: Array) -> Array:
        """By action if the cards wait for this seat, and otherwise the one value."""
        middle = payoffs[:, 1].mean()  # or single precision would lose the differences
        game, reach = self.card_game(payoffs - middle), self.card_reach(self.rivals)
        values = evaluate(game, self.view.seat, reach, book, None)[1][:, self.kind, 0]
        found: Array = self._own(middle) + values.astype(float)
        return found

    def _by_action(self, values: Array) -> dict[Action, float]:
        bets = bets_after(self.reading.history, self.stage)
        cards = () if bets.truco else sorted(self.view.held, key=lambda card: card.strength)
        actions: list[Action] = [*cards, *calls(bets, self.view.seat, self.reading.shape)]
        return dict(zip(actions, values.tolist(), strict=True))

    def _passive(self, payoffs: Array) -> dict[Action, float]:
        """The moves of the cards and truco, as if no envido could follow."""
        values = self._by_action(self._cards(self.reading.book, payoffs))
        for call in TRUCO_CALLS:
            if call in self.view.legal() and call not in values:
                # Refusing it would lose them the match, so it only makes the hand dearer.
                dearer = self._by_action(
                    self._cards(self.reading.book, payoffs[:, [1, 2, 3, 4, 4]])
                )
                values[call] = dearer.get(Call.QUIERO, max(dearer.values()))
        return values

    def _contest(self, cards: Array) -> Array:
        """By [step, item], where `cards` is what the cards are worth in each item."""
        reading, seat = self.reading, self.view.seat
        equity, now = reading.equity, reading.lacks
        setup = reading.table.setup
        # The cards keep their edge over unknown ones, in proportion to what they then decide.
        edge = (self._own(cards) - equity.before_cards(now)) / max(equity.spread(now), 1e-9)

        def prize(side: int, points: int | None) -> Array:
            won = setup.falta(side) if points is None else points
            lacks = lacks_after(setup.rules, setup.score, side, won)
            chances = equity.before_cards(lacks) + edge * equity.spread(lacks)
            ends = equity.payoffs(lacks) if min(lacks) > 0 else chances
            clipped: Array = np.clip(chances, ends.min(), ends.max()) - 0.5
            return clipped

        size, (book, code) = len(COUNTS[reading.flor]), reading.contest_book
        codes = code.repeat(len(cards))
        game = contest_game(np.ones((size, size)), prize, codes, reading.line, reading.flor)
        counts = np.bincount(RANK[reading.flor], self.rivals, size)[:, None].repeat(len(cards), 1)

        def rival(node: Choice) -> Array:
            mix = book(node)
            if reading.near_the_end and node.name == line_name((PASS,)):
                mix = mix * (1 - _CONTENT)
                mix[:, 0] += _CONTENT
            return mix

        values = evaluate(game, seat, counts, rival, None)[1][:, RANK[reading.flor][self.index]]
        found: Array = 0.5 + values.astype(float)
        return found

    def _mazo(self) -> float:
        table = self.view.table.after_call(self.view.seat, Call.MAZO, lambda _seat: 0)
        return float(self._own(np.array(self.reading.equity.after(table.lacks(0), table.lacks(1)))))

    def values(self) -> dict[Action, float]:
        reading, values = self.reading, dict[Action, float]()
        payoffs = reading.equity.payoffs(reading.lacks)
        if self.view.table.bets.contest:
            cards = self._cards(reading.book, payoffs).max()
        else:
            values = self._passive(payoffs)
            cards = max(values.values())
            if not reading.table.log and reading.shipped_book(True) is not reading.book:
                cards = self._cards(reading.shipped_book(True), payoffs).max()
        if reading.contest_is_live:
            by_step = self._contest(np.array([cards, *values.values()]))
            for step, row in zip(steps(reading.line, reading.flor), by_step.tolist(), strict=True):
                if step is PASS:
                    values.update(zip(list(values), row[1:], strict=True))
                else:
                    values[step] = row[0]
        values[Call.MAZO] = self._mazo()
        return {action: min(max(values[action], 0.0), 1.0) for action in self.view.legal()}
