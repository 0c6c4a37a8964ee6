"""The rival's hands as one seat sees them: the chance of each, and of what follows from them."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tutor.coach.advice import Shift
from tutor.coach.hand_arrays import CARDS, TYPES, Array, beats, counts_of, fitting, levels_of
from tutor.coach.heads_up.card_plans import held_levels
from tutor.coach.heads_up.ranges import HandReading
from tutor.coach.heads_up.stages import after_sign, numbers
from tutor.engine.cards import DECK, Card
from tutor.engine.tricks import Tricks, judge_hand
from tutor.engine.view import View

Places = tuple[int, ...]


def face_up_wins(tricks: Tricks, seat: int, mine: Array, theirs: Array) -> list[Array]:
    """Whether this seat wins, by the place of the card that is played next, by either seat.

    `mine` is [card] and `theirs` is [hand, card], as levels.
    """
    rows = np.broadcast_to(mine, (len(theirs), len(mine)))
    held = (theirs, rows) if seat else (rows, theirs)

    def choose(state: Tricks, outcomes: list[Array]) -> Array:
        return np.asarray((np.any if state.due == seat else np.all)(outcomes, axis=0))

    def moves(state: Tricks, left: tuple[Places, Places], led: Array | None) -> list[Array]:
        outcomes = []
        for place in left[state.due]:
            rest = tuple(other for other in left[state.due] if other != place)
            after = (left[0], rest) if state.due else (rest, left[1])
            level = held[state.due][:, place]
            if led is None:
                reply = after_sign(state, 0)
                outcomes.append(choose(reply, moves(reply, after, level)))
            else:
                ways = [settled(after_sign(state, sign), after) for sign in (-1, 0, 1)]
                outcomes.append(np.choose(np.sign(level - led) + 1, ways))
        return outcomes

    @cache
    def settled(state: Tricks, left: tuple[Places, Places]) -> Array:
        if verdict := judge_hand(state.results):
            return np.full(len(theirs), verdict.side == seat)
        return choose(state, moves(state, left, None))

    left = tuple(range(held[0].shape[1])), tuple(range(held[1].shape[1]))
    if not tricks.current:
        return moves(tricks, left, None)
    led = np.full(len(theirs), tricks.current[0].strength - 1)
    return moves(after_sign(tricks._replace(current=(), due=tricks.leader), 0), left, led)


@dataclass(frozen=True, eq=False)
class Rivals:
    """The hands that the rival may hold, weighted by their play. Arrays are by real hand."""

    view: View
    reading: HandReading

    @cached_property
    def possible(self) -> Array:
        """Those that fit the cards and the counts. No act rules a hand out."""
        weights = self.reading.ranges[1 - self.view.seat]
        return np.flatnonzero(weights * fitting((), self.view.dealt))

    @cached_property
    def _beliefs(self) -> Array:
        weights = self.reading.beliefs(1 - self.view.seat, self.possible)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    @cached_property
    def chances(self) -> Array:
        return np.bincount(self.possible, self._beliefs[-1], len(CARDS))

    def chance(self, happens: Array) -> float:
        """Exactly 0 or 1 only when every possible hand agrees."""
        return 1.0 if happens[self.possible].all() else min(float(self.chances @ happens), 1 - 1e-9)

    def shift(self, happens: Array) -> Shift | None:
        """How the rival's acts moved that chance."""
        if not (acts := self.reading.acts(1 - self.view.seat)):
            return None
        chances = self._beliefs @ happens[self.possible]
        steps = np.diff(chances) * np.sign(chances[-1] - chances[0])
        return Shift(float(chances[0]), acts[steps.argmax()])

    @property
    def holds(self) -> dict[Card, float]:
        """That each unseen card is in their hand."""
        held = np.zeros((len(DECK), len(CARDS)), bool)
        held[CARDS.T, np.arange(len(CARDS))] = True
        return {card: self.chance(held[DECK.index(card)]) for card in self.view.unseen}

    @property
    def count_beaten(self) -> Array:
        """Whoever has no flor counts 0 against one."""
        view, flors = self.view, self.view.table.setup.flors
        if len(flors) == 1:
            return np.full(len(CARDS), view.seat in flors)
        return beats(view, counts_of(bool(flors)))

    @cached_property
    def tricks_taken(self) -> Array:
        """Whether this seat takes them face up, by [the card that either seat plays next, hand]."""
        view, tricks = self.view, self.view.table.tricks
        theirs = held_levels(levels_of(tricks.played_by(1 - view.seat)))
        wins = face_up_wins(tricks, view.seat, levels_of(view.held), TYPES[theirs.shape[1]])
        return np.array(wins)[:, numbers(theirs)]

    @property
    def tricks_taken_somehow(self) -> Array:
        """The same by hand, when whoever is due picks their card knowing both hands."""
        due = self.view.table.tricks.due == self.view.seat
        return np.asarray((np.any if due else np.all)(self.tricks_taken, axis=0))
