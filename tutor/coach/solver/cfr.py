"""Discounted CFR+, with alternating updates."""

from collections.abc import Sequence

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.solver.tree import Choice, Game, Policy, sweep

_TINY = np.float32(1e-30)


def _shares(node: Choice, weights: Array) -> Array:
    """Even among the legal actions, where there is no weight at all."""
    padded = weights + _TINY * node.legal
    padded /= padded.sum(axis=1, keepdims=True)
    shares: Array = padded
    return shares


class Solver:
    """Every action is taken now and then (`tremble`), so a strange move gets a sound reply too."""

    def __init__(self, game: Game, reach: Sequence[Array], tremble: float = 1e-4) -> None:
        self.game, self.reach, self._tremble = game, reach, np.float32(tremble)
        self.choices = [n for n in game if isinstance(n, Choice) and len(n.legal) > 1]
        shapes = {n: (len(n.histories), len(n.legal), *n.shape(n.seat)[1:]) for n in self.choices}
        self.regrets = {node: np.zeros(shape, np.float32) for node, shape in shapes.items()}
        self.sums = {node: np.zeros(shape, np.float32) for node, shape in shapes.items()}
        self.iterations = self._head_start = 0
        self.values: list[Array] = []

    def start_from(self, prior: Policy, inertia: float, doubt: float) -> None:
        """Leave this strategy only as regret builds up against it.

        `inertia` is the regret that it starts with, as a share of what is at stake there. That is
        reckoned as if any hand made any move with chance `doubt`, so where the rival seldom
        goes, and their range is a guess, the strategy hardly changes.
        """
        policy = {node: prior(node) for node in self.choices}

        def hold(node: Choice, values: Array) -> Array:
            held: Array = (policy[node] * values).sum(axis=1)
            self.regrets[node] = policy[node] * (held[:, None] * np.float32(inertia))
            return held

        def play(node: Choice, reach: Array) -> Array:
            flow: Array = reach[:, None] * (policy[node] + np.float32(doubt) * node.legal)
            return flow

        for seat in (0, 1):
            sweep(self.game, seat, self.reach[1 - seat] + doubt, play, hold, stakes=True)
        self._head_start = 10  # or the first iterations would discount it away

    def iterate(self, times: int = 1) -> None:
        """Leaves in `values` what each seat's types were worth in the last one."""
        playing = {node: self.current(node) for node in self.choices}

        def play(node: Choice, reach: Array) -> Array:
            flow: Array = playing[node] + self._tremble * node.legal
            flow *= reach[:, None]
            self.sums[node] += weight * flow
            return flow

        def learn(node: Choice, values: Array) -> Array:
            value: Array = (playing[node] * values).sum(axis=1)
            values -= value[:, None]
            values *= node.legal
            regrets = self.regrets[node]
            regrets *= keep
            regrets += values
            playing[node] = _shares(node, np.maximum(regrets, 0, out=regrets))
            return value

        for _ in range(times):
            age = (self.iterations + self._head_start) ** 1.5
            self.iterations += 1
            keep = np.float32(age / (age + 1))
            weight = np.float32(self.iterations ** (2 if self._head_start else 4))
            self.values = [sweep(self.game, s, self.reach[1 - s], play, learn) for s in (0, 1)]

    def current(self, node: Choice) -> Array:
        return _shares(node, self.regrets[node])

    def strategy(self, node: Choice) -> Array:
        """The average, which is what converges, with the trembles taken out."""
        sums = self.sums[node]
        trembles = self._tremble / (1 + self._tremble * node.legal.sum(axis=0))
        return _shares(node, np.maximum(sums - trembles * sums.sum(axis=1, keepdims=True), 0))
