"""How the imagined players bet and play a hand out, each from what they alone could know."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.coach import hand_arrays
from tutor.coach.hand_arrays import Array
from tutor.coach.teams.deal_batch import NOBODY, TRICKS, DealBatch
from tutor.coach.teams.policy_net import ANY, PolicyNet, logistic, sensible
from tutor.engine.calls import TRUCO_CALLS
from tutor.engine.stakes import truco_accepted

TOP_STAKE = truco_accepted(TRUCO_CALLS[-1])

# By trick: how often a good hand calls now and does not wait, and how often a poor one bluffs.
_EAGER, _BLUFFS = (0.3, 0.7, 0.95), (0.05, 0.11, 0.18)
_POOR = 0.3
# By trick: how often a wary player gives a call no credit. With none, every bluff would pay.
_DOUBTS = (0.25, 0.55, 0.6)
_CREDIT = 6  # how many times a call that is believed shortens the odds of whoever answers it
# The odds on winning that a call, and a raise, ask for. Worse hands refuse, so evens will not do.
_TO_CALL, _TO_RAISE = 1.8, 3.5
_TASTE = 0.05  # a card that is worse by this much, in chance of the hand, is played e times less
_BLUR = 0.04  # nobody knows their chance better than this
_TINY = 1e-9


def card_mix(chances: Array) -> Array:
    """How often each slot is played."""
    liking = np.exp((chances - chances.max(axis=0)) / _TASTE) * (chances >= 0)
    shares: Array = liking / liking.sum(axis=0)
    return shares


@dataclass(frozen=True)
class Playout:
    """Imagined players, who bet and play a batch of deals to the end."""

    net: PolicyNet
    payoffs: Array  # side 0's chance of the match, by [winner, stake]
    dice: np.random.Generator
    deals: int  # every run of this many gets the same dice, so that moves are compared fairly
    wary: int  # the side that guards against bluffs: the rivals of whoever is being advised

    @cached_property
    def _steps(self) -> tuple[Array, Array, Array]:
        """By [side, stake]: what one step more gains and risks, and what staying in saves."""
        won = np.array([self.payoffs[0], 1 - self.payoffs[1]])
        lost = np.array([self.payoffs[1], 1 - self.payoffs[0]])
        gain, risk = np.diff(won, append=won[:, -1:]), -np.diff(lost, append=lost[:, -1:])
        return np.maximum(gain, 0), np.maximum(risk, 0), won + gain - lost

    def _bets(self, batch: DealBatch, place: int, chance: Array, odds: float) -> Array:
        """That this player calls the next step."""
        gain, risk, _ = self._steps
        side, stake = batch.side(place), batch.stake
        cells = side * gain.shape[1] + stake
        bar = np.where(risk > _TINY, odds * risk / (gain + odds * risk + _TINY), -1)
        bluffs = _BLUFFS[batch.trick] * (risk[::-1] > _TINY) / np.maximum(range(gain.shape[1]), 1)
        good = logistic((chance - hand_arrays.take(bar.ravel(), cells)) / _BLUR)
        bluffing = (1 - good) * hand_arrays.take(bluffs.ravel(), cells) * (chance < _POOR)
        may = hand_arrays.take(gain.ravel() > _TINY, cells) & (batch.quiero != 1 - side)
        bets: Array = (good * _EAGER[batch.trick] + bluffing) * may
        return bets

    def turn(self, batch: DealBatch) -> tuple[Array, Array]:
        """The due player's chance after each sensible card, and how likely they are to call."""
        chances = self.net.chances(batch, batch.place)[:ANY]
        chances = np.where(sensible(batch), chances, -1)
        return chances, self._bets(batch, batch.place, chances.max(axis=0), _TO_CALL)

    def answer(self, batch: DealBatch, place: int) -> tuple[Array, Array]:
        """How likely this player is to raise the call that waits, and to refuse it."""
        chance = self.net.chances(batch, place)[ANY]
        _, risk, saved = self._steps
        side = batch.side(place)
        bar = np.where(risk > _TINY, risk / (risk + saved + _TINY), -1)[side, batch.stake - 1]
        raises = self._bets(batch, place, chance, _TO_RAISE)
        unread = _CREDIT * chance / (1 + (_CREDIT - 1) * chance)
        doubts = _DOUBTS[batch.trick] * (side == self.wary) * logistic((unread - bar) / _BLUR)
        return raises, (1 - raises) * (1 - doubts) * logistic((bar - chance) / _BLUR)

    def roll(self, rows: Array) -> Array:
        return hand_arrays.take(self.dice.random(self.deals, np.float32), rows % self.deals)

    def settle(self, batch: DealBatch, rows: Array, caller: int, answerer: int) -> Array:
        """Answer the call that waits in those rows, and any raise. Returns where it is refused."""
        refused = []
        for _ in TRUCO_CALLS:
            rolled = self.roll(rows)  # even for no rows, to keep the dice in step
            if len(rows):
                raises, refuses = self.answer(batch.take(rows), answerer)
                refused.append(rows[rolled >= 1 - refuses])
                batch.refuse(refused[-1])
                rows = rows[rolled < raises]
                batch.call(answerer, rows)
                caller, answerer = answerer, caller
        return refused[0] if refused else rows

    def choose(self, batch: DealBatch, chances: Array) -> Array:
        """The slot that the due player plays. Never being sure keeps its cards hard to read."""
        first, second, third = card_mix(chances)
        rolled = self.roll(np.arange(batch.size))
        slots: Array = ((rolled >= first) & (second + third > 0)).astype(np.int8)
        slots += (rolled >= first + second) & (third > 0)
        return slots

    def step(self, batch: DealBatch, may_call: bool = True) -> None:
        """The due player's turn: perhaps a call and its answers, and then their card."""
        place, rows = batch.place, np.arange(batch.size)
        chances, calls = self.turn(batch)
        slots = self.choose(batch, chances)
        if may_call:
            rows = rows[(self.roll(rows) < calls) & (batch.winner == NOBODY)]
            batch.call(place, rows)
            self.settle(batch, rows, place, (place + 1) % batch.seats)
        batch.play(slots)

    def finish(self, batch: DealBatch) -> None:
        while batch.trick < TRICKS and (batch.taker == NOBODY).any():
            self.step(batch)
