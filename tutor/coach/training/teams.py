"""Trains the team coach's network by self-play. Usage: python -m tutor.coach.training.teams"""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from tutor.coach.hand_arrays import Array
from tutor.coach.teams.deal_batch import NOBODY, DealBatch
from tutor.coach.teams.playout import TOP_STAKE, Playout
from tutor.coach.teams.policy_net import ANY, WEIGHTS, PolicyNet, features
from tutor.coach.teams.sampling import STRENGTHS

ROUNDS, DEALS = 240, 3000  # of each size of table
_HIDDEN, _BATCH = (64, 32), 512
_RATES, _EXPLORING = (4e-3, 1e-4), (0.3, 0.06)  # in the first round and in the last
_SILENT = 0.2  # the share of players who send no señas
_BY_POINTS = 0.5 + 0.03 * np.outer([1, -1], np.arange(TOP_STAKE + 1))


@dataclass(frozen=True)
class _Recorded(Playout):
    """Notes each decision: its features, the output that judged it, its side and its deal."""

    exploring: float = 0.0
    notes: list[tuple[Array, ...]] = field(default_factory=list)

    def _note(self, batch: DealBatch, place: int, outputs: Array, rows: Array) -> None:
        some = batch.take(rows)
        self.notes.append((features(some, place), outputs, some.side(place), rows))

    def choose(self, batch: DealBatch, chances: Array) -> Array:
        at_random = np.where(chances < 0, -1, self.dice.random(chances.shape))
        explores = self.dice.random(batch.size) < self.exploring
        slots: Array = np.where(explores, at_random.argmax(0), super().choose(batch, chances))
        rows = np.flatnonzero(batch.winner == NOBODY)
        self._note(batch, batch.place, slots[rows], rows)
        return slots

    def settle(self, batch: DealBatch, rows: Array, caller: int, answerer: int) -> Array:
        self._note(batch, answerer, np.full(len(rows), ANY), rows)
        before = batch.copy()
        refused = super().settle(batch, rows, caller, answerer)
        raised = rows[batch.stake[rows] > before.stake[rows]]
        before.call(answerer, raised)
        self._note(before, caller, np.full(len(raised), ANY), raised)
        return refused


def deal(seats: int, deals: int, dice: np.random.Generator) -> DealBatch:
    cards = dice.permuted(np.tile(STRENGTHS, (deals, 1)), axis=1)[:, : 3 * seats]
    return DealBatch.open(cards.T.reshape(seats, 3, deals), dice.random((seats, deals)) > _SILENT)


def _experience(
    net: PolicyNet, exploring: float, deals: int, dice: np.random.Generator
) -> list[Array]:
    """Features, the output to mend, and whether that side went on to take the tricks."""
    found = []
    for seats in (4, 6):
        batch = deal(seats, deals, dice)
        playout = _Recorded(net, _BY_POINTS, dice, deals, NOBODY, exploring)
        playout.finish(batch)
        taker = batch.taker
        found += [(seen.T, out, taker[rows] == side) for seen, out, side, rows in playout.notes]
    return [np.concatenate(part) for part in zip(*found, strict=True)]


def _gradients(net: PolicyNet, inputs: Array, outputs: Array, won: Array) -> list[Array]:
    """Of the cross-entropy, by layer."""
    *below, chances = net.activations(inputs)
    error = (chances - won) * (np.arange(ANY + 1)[:, None] == outputs) / np.float32(len(won))
    gradients = []
    for layer, seen in zip(net.layers[::-1], below[::-1], strict=True):
        gradients.append(np.column_stack([error @ seen.T, error.sum(axis=1)]))
        if seen is not inputs:
            error = (layer[:, :-1].T @ error) * (seen > 0)
    return gradients[::-1]


def train(rounds: int = ROUNDS, deals: int = DEALS) -> PolicyNet:
    """Each round plays fresh deals and learns from them once, with Adam."""
    dice = np.random.default_rng(0)
    sizes = (len(features(deal(4, 1, dice), 0)), *_HIDDEN, ANY + 1)
    layers = [dice.normal(0, m**-0.5, (n, m + 1)).astype("f4") for m, n in pairwise(sizes)]
    net, steps = PolicyNet(layers), 0
    moments = [(0 * layer, 0 * layer) for layer in layers]
    rates, explorings = np.linspace(*_RATES, rounds), np.geomspace(*_EXPLORING, rounds)
    for rate, exploring in zip(rates.tolist(), explorings.tolist(), strict=True):
        inputs, outputs, won = _experience(net, exploring, deals, dice)
        for rows in np.array_split(dice.permutation(len(won)), len(won) // _BATCH):
            steps += 1
            gradients = _gradients(net, inputs[rows].T, outputs[rows], won[rows])
            for layer, gradient, (mean, square) in zip(layers, gradients, moments, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient**2 - square)
                layer -= rate * mean / np.sqrt(square / (1 - 0.999**steps) + 1e-12)
    return net


if __name__ == "__main__":
    np.savez_compressed(WEIGHTS, *(layer.astype(np.float16) for layer in train().layers))
