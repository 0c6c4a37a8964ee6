"""Solving a game for play like a good person's.

Each move is made in proportion to habit × exp(value / warmth). That is a regularised equilibrium,
and magnetic mirror descent finds it (Sokota et al., arXiv:2206.05825).
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from tutor.coach.hand_arrays import Array
from tutor.coach.heads_up.tree import Moves, Tree, times

Policy = list[Array]  # one seat's, by part of the game
_ROUNDING = 2e-6
_FASTEST, _TINY = np.float32(30), np.float32(1e-20)  # which keep the numbers finite


class Manner(NamedTuple):
    """How near the habits a solution stays."""

    warmth: float  # in points where a hand is worth 2, and in proportion where it is worth more
    slips: float  # no move gets rarer than this share of its habit, so each has a sound reply


SHARP, HUMAN = Manner(0.015, 0.04), Manner(0.03, 0.25)


class Scale(NamedTuple):
    """Payoffs run from -1 to 1, so that single precision serves at any score."""

    least: float  # mano's chance of the match
    most: float

    @staticmethod
    def of(chances: Array) -> "Scale":
        return Scale(float(chances.min()), float(chances.max()))

    def payoffs(self, chances: Array) -> Array:
        return (2 * (chances - self.least) / (self.most - self.least or 1) - 1).astype(np.float32)

    def chance(self, seat: int, payoff: float) -> float:
        """That seat's. What rounding has left of the best or the worst result is that result."""
        share = (1 + float(payoff if abs(payoff) < 1 - _ROUNDING else np.sign(payoff))) / 2
        least, most = (1 - self.most, 1 - self.least) if seat else self
        return least * (1 - share) + most * share


class GamePart(NamedTuple):
    """One seat's moves in one tree."""

    moves: Moves
    habits: Array  # a policy; 0 where a type does not have that move
    stakes: Array  # by node, a quarter of the gap between winning and losing there


class SolvableGame(Protocol):
    """What `solve` needs of a game between two seats."""

    tree: Tree  # of its first part
    scale: Scale
    step: float  # as long as it can be without the iterations circling

    @property
    def parts(self) -> Sequence[Sequence[GamePart]]:
        """By seat."""

    def deals(self, seat: int) -> Array:
        """How likely each pair of types is at the start: by [that seat's, the rival's]."""

    def values(
        self, seat: int, rivals: Array, theirs: Policy, own: Policy | None
    ) -> list[tuple[Array, Array]]:
        """By part: each row's value, summed over the rival's range, and that range's size by node.

        `rivals` is their range at the start. With no policy of its own, the seat plays its best.
        """


class _Optimiser:
    def __init__(self, part: GamePart, step: float, manner: Manner) -> None:
        self.part, self.policy = part, part.habits
        self.leaning, self.sum = np.zeros_like(part.habits), np.zeros_like(part.habits)
        self._kept = np.float32(1 / (1 + step * manner.warmth))
        self._rarest = np.float32(np.log(manner.slips))
        self._steps = (step / part.stakes).astype(np.float32)[:, None, None]

    def learn(self, values: Array, sizes: Array) -> None:
        moves, leaning = self.part.moves, self.leaning
        gains = values[moves.entries :]
        gains *= (self._steps / (sizes + _TINY))[moves.node_of]
        leaning += gains.clip(-_FASTEST, _FASTEST, out=gains)
        leaning *= self._kept
        policy = np.exp(leaning, out=gains)
        policy *= self.part.habits
        totals = times(moves.by_node, policy)
        policy /= totals[moves.node_of]
        leaning -= np.log(totals)[moves.node_of]
        leaning.clip(self._rarest, _FASTEST, out=leaning)
        self.policy = policy


def solve(
    game: SolvableGame, ranges: Sequence[Array], iterations: int, manner: Manner = SHARP
) -> list[Policy]:
    """Each seat's policy: the mean of the later iterations, which start from the habits."""
    seats = [[_Optimiser(part, game.step, manner) for part in parts] for parts in game.parts]
    reach = [(weights / weights.sum()).astype(np.float32) for weights in ranges]
    kept = (iterations + 1) // 2
    for left in reversed(range(iterations)):
        for seat, learners in enumerate(seats):
            own, theirs = ([each.policy for each in seats[s]] for s in (seat, 1 - seat))
            found = game.values(seat, reach[1 - seat], theirs, own)
            for learner, (values, sizes) in zip(learners, found, strict=True):
                learner.learn(values, sizes)
                if left < kept:
                    learner.sum += learner.policy
    return [[learner.sum / kept for learner in learners] for learners in seats]
