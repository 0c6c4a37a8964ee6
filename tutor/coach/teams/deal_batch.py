"""Many imagined deals of one hand, played side by side as arrays.

The last axis is always the deal. Players are kept by their place in the open trick, so that
the one to play is at the same place in every deal, whoever leads there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from tutor.coach import hand_arrays
from tutor.coach.hand_arrays import Array
from tutor.engine.cards import LEVELS
from tutor.engine.tricks import judge_hand

NOBODY = -1
PARDA, UNPLAYED = 2, 3  # a trick's result, when it is not a side
TRICKS = 3
# The strengths that only one card has.
SINGLES = np.array([level[0].strength for level in LEVELS if len(level) == 1])[:, None]


def _takers() -> Array:
    """The engine's verdict, by the result of each trick."""
    takers = np.full((UNPLAYED + 1,) * TRICKS, NOBODY, np.int8)
    for results in product(range(UNPLAYED + 1), repeat=TRICKS):
        played = tuple(None if side == PARDA else side for side in results if side != UNPLAYED)
        if verdict := judge_hand(played[:2]) or judge_hand(played):
            takers[results] = verdict.side
    return takers


_TAKERS = _takers()


@dataclass
class DealBatch:
    """Deals in play. Each goes on even after a refusal, to learn who would have taken it."""

    held: Array  # strengths by [place, slot], strongest first, and then 0
    signalled: Array  # by place: their partners know their good cards
    leader: Array  # the seat at place 0
    best: Array  # in the open trick, of the even places and of the odd
    top: Array  # the place that first played the best card of all
    results: Array  # by trick
    gone: Array  # which of the SINGLES have been played
    stake: Array  # as if a call that waits were accepted
    quiero: Array  # the side that may raise
    winner: Array  # the side that has won, by the cards or by a refusal
    paid: Array
    trick: int = 0
    place: int = 0  # whose card is due

    @staticmethod
    def open(strengths: Array, signalled: Array) -> "DealBatch":
        """`strengths` is by [seat, card, deal], and `signalled` by [seat, deal]."""
        size = strengths.shape[-1]

        def full(value: int, *shape: int) -> Array:
            return np.full((*shape, size), value, np.int8)

        return DealBatch(
            held=-np.sort(-strengths.astype(np.int8), axis=1),
            signalled=signalled,
            leader=full(0),
            best=full(0, 2),
            top=full(0),
            results=full(UNPLAYED, TRICKS),
            gone=full(0, len(SINGLES)),
            stake=full(1),
            quiero=full(NOBODY),
            winner=full(NOBODY),
            paid=full(0),
        )

    @property
    def seats(self) -> int:
        return len(self.held)

    @property
    def size(self) -> int:
        return len(self.leader)

    @property
    def taker(self) -> Array:
        """The side that the tricks have given the hand to."""
        first, second, third = self.results
        cells = (first * len(_TAKERS) + second) * len(_TAKERS) + third
        return hand_arrays.take(_TAKERS.ravel(), cells)

    def side(self, place: int) -> Array:
        side: Array = (self.leader + place) & 1
        return side

    def _arrays(self) -> dict[str, Array]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def take(self, deals: Array) -> "DealBatch":
        """A copy with only those deals."""
        taken = {name: hand_arrays.take(array, deals) for name, array in self._arrays().items()}
        return DealBatch(**taken, trick=self.trick, place=self.place)

    def copy(self) -> "DealBatch":
        return DealBatch.joined([self])

    @staticmethod
    def joined(parts: Sequence["DealBatch"]) -> "DealBatch":
        """They must all be at the same card."""
        first, each = parts[0], [part._arrays() for part in parts]
        arrays = {name: np.concatenate([one[name] for one in each], -1) for name in each[0]}
        return DealBatch(**arrays, trick=first.trick, place=first.place)

    def call(self, place: int, deals: Array) -> None:
        self.stake[deals] += 1
        self.quiero[deals] = 1 - self.side(place)[deals]

    def refuse(self, deals: Array) -> None:
        self.winner[deals] = 1 - self.quiero[deals]
        self.paid[deals] = self.stake[deals] - 1

    def slot_of(self, strength: int) -> Array:
        slots: Array = (self.held[self.place] > strength).sum(axis=0)
        return slots

    def play(self, slots: Array) -> None:
        cards, place = self.held[self.place], self.place
        card = np.where(slots == 0, cards[0], np.where(slots == 1, cards[1], cards[2]))
        cards[0] = np.where(slots == 0, cards[1], cards[0])
        cards[1] = np.where(slots <= 1, cards[2], cards[1])
        cards[2] = 0
        self.top[card > self.best.max(axis=0)] = place
        self.best[place % 2] = np.maximum(self.best[place % 2], card)
        self.gone |= card == SINGLES
        self.place += 1
        if self.place == self.seats:
            self._close_trick()

    def _close_trick(self) -> None:
        parda = self.best[0] == self.best[1]
        step = np.where(parda, 0, self.top)
        self.leader = (self.leader + step) % self.seats
        self.results[self.trick] = np.where(parda, PARDA, self.leader & 1)
        self.trick, self.place = self.trick + 1, 0
        self.best[:] = 0
        taker = self.taker
        ends = (self.winner == NOBODY) & (taker != NOBODY)
        self.winner[ends], self.paid[ends] = taker[ends], self.stake[ends]
        if self.trick < TRICKS:
            places = (np.arange(self.seats)[:, None] + step) % self.seats
            self.held = np.take_along_axis(self.held, places[:, None], 0)
            self.signalled = np.take_along_axis(self.signalled, places, 0)
