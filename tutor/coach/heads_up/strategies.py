"""The shipped strategies: the first trick as solved for the whole deck, at 16 kinds of score."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tutor.coach.equity import SHIPPED, Lacks
from tutor.coach.hand_arrays import COPIES, TYPES, Array
from tutor.coach.heads_up.card_game import CardGame
from tutor.coach.heads_up.plan import without_slips
from tutor.coach.heads_up.solver import SHARP, GamePart, Policy
from tutor.coach.heads_up.stages import Stage, first_stage
from tutor.engine.bets import Bets
from tutor.engine.tricks import Tricks

_POLICY_STEPS, _ENDING_STEPS = 40, 48


@cache
def opening() -> Stage:
    """The stage before mano's first card."""
    return first_stage(Tricks(2), Bets(), (TYPES[3], TYPES[3]), 0, COPIES)


def _whole_steps(shares: Array) -> Array:
    """Of the [winner, stake] of each hand, in steps that add up."""
    totals = np.rint(shares.reshape(*shares.shape[:-2], -1).cumsum(axis=-1) * _ENDING_STEPS)
    steps: Array = np.diff(totals, prepend=0).astype(np.uint8)
    return steps.reshape(shares.shape)


class Strategy(NamedTuple):
    """Both seats' play of the first trick, and how the hand ends from there."""

    roots: list[list[Array]]  # of the policy, by [seat, stage]: squares keep a rare move's chance
    later: Array  # as `CardGame` takes it

    @staticmethod
    def of(game: CardGame, policies: list[Policy]) -> "Strategy":
        assert game.later is not None
        meant = [without_slips(game.parts[seat], policies[seat], SHARP) for seat in (0, 1)]
        roots = [[np.rint(_POLICY_STEPS * p**0.5).astype(np.uint8) for p in own] for own in meant]
        return Strategy(roots, _whole_steps(game.later))

    def policy(self, seat: int, parts: list[GamePart]) -> Policy:
        """With its slips, as the solver would give it."""
        policy = []
        for part, roots in zip(parts, self.roots[seat], strict=True):
            shares = np.square(roots, dtype=np.float32)
            shares /= part.moves.totals(shares)
            policy.append((1 - SHARP.slips) * shares + SHARP.slips * part.habits)
        return policy

    def save(self, path: Path) -> None:
        # With the outcome first, neighbours are alike and pack better.
        later = np.moveaxis(self.later, (-2, -1), (0, 1)).copy()
        np.savez_compressed(path, *self.roots[0], *self.roots[1], later)

    @staticmethod
    def load(path: Path) -> "Strategy":
        with np.load(path) as file:
            *roots, later = file.values()
        return Strategy([roots[:2], roots[2:]], np.moveaxis(later, (0, 1), (-2, -1)).copy())


def strategy_file(near: Lacks) -> str:
    return "cards-{}{}.npz".format(*near)


@cache
def shipped_strategy(near: Lacks) -> Strategy:
    """The strategy for that `nearness` to the end of the match, read when first needed."""
    return Strategy.load(SHIPPED / strategy_file(near))
