"""A solved game, who plays it how, and how far the hand has come in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np

from tutor.coach import hand_arrays
from tutor.coach.hand_arrays import Array
from tutor.coach.heads_up.human_play import whim
from tutor.coach.heads_up.solver import GamePart, Manner, Policy, SolvableGame
from tutor.coach.heads_up.tree import Step, TreeNode

COACH, PERSON = 0, 1  # as in `Chances`
G = TypeVar("G", bound=SolvableGame)


def without_slips(parts: Sequence[GamePart], solved: Policy, manner: Manner) -> Policy:
    """The policy as it is meant, without the least share that the solver gives every move."""
    policy = []
    for part, shares in zip(parts, solved, strict=True):
        meant = np.maximum(shares - np.float32(1.01 * manner.slips) * part.habits, 0)
        policy.append(meant / part.moves.totals(meant))
    return policy


class Chances(NamedTuple):
    """The chance of a move by real hand, for each style of player."""

    coach: Array
    person: Array  # as solved: a good player, who may slip into any move
    casual: Array  # by habit alone
    talker: Array


@dataclass(frozen=True, eq=False)
class Plan(Generic[G]):
    """A solved game, and the place in it that the hand has reached."""

    game: G
    policies: tuple[list[Policy], list[Policy]]  # the coach's and a person's, by seat
    roots: Array  # by [seat, real hand], its type where the game starts
    types: Array  # and where it stands
    shares: Array  # and what the rival's cards since then have left of its deals
    node: TreeNode
    part: int = 0
    item: int = 0  # of the batch
    path: tuple[tuple[int, Chances], ...] = ()  # the seat and the chances of each move so far

    @classmethod
    def start(cls, game: G, solved: list[Policy], manner: Manner, types: Array) -> Self:
        coach = [without_slips(game.parts[seat], solved[seat], manner) for seat in (0, 1)]
        return cls(game, (coach, solved), types, types, np.ones(types.shape), game.tree.nodes[0])

    def chances(self, step: Step | Array) -> Chances:
        """That the seat to act takes this step. An array gives each hand's place for a card."""
        (seat, bets), rows = self.node.turn, self.node.rows
        part = self.game.parts[seat][self.part]
        row = rows[0] + step if isinstance(step, np.ndarray) else rows[step]
        cells = (row - part.moves.entries) * part.habits.shape[2] + self.types[seat]
        sources = *(policy[seat][self.part] for policy in self.policies), part.habits
        taken = (hand_arrays.take(each[:, self.item].ravel(), cells) for each in sources)
        coach, person, casual = (each.astype(float) for each in taken)
        sober = 1 - sum(whim(other, bets) for other in rows)
        return Chances(coach, person, casual, whim(step, bets) + sober * casual)

    def taking(self, chances: Chances, node: TreeNode) -> Self:
        return replace(self, path=(*self.path, (self.node.turn.seat, chances)), node=node)

    def after(self, step: Step) -> Self:
        """Of a step that stays in this part's tree."""
        return self.taking(self.chances(step), self.node.children[step])

    def worth(
        self, seat: int, hand: int, rivals: Array, against: int, game: SolvableGame | None = None
    ) -> Array:
        """By row of this part, that real hand's chance of the match if it plays its best.

        `rivals` is the chance of each of their hands now, and `against` who plays them.
        `game` may pay otherwise than the one that was solved.
        """
        game, rival, held = game or self.game, 1 - seat, np.flatnonzero(rivals)
        deals, roots = game.deals(seat)[self.roots[seat, hand]], self.roots[rival, held]
        # The range at the start that has become exactly this one by now.
        weights = rivals[held] / deals[roots] * self.shares[seat, hand]
        for mover, chances in self.path:
            if mover == rival:
                weights /= chances[against][held]
        start = np.bincount(roots, weights, len(deals)).astype(np.float32)
        values = game.values(seat, start, self.policies[against][rival], None)[self.part][0]
        payoffs = values[:, self.item, self.types[seat, hand]]
        return np.array([game.scale.chance(seat, payoff) for payoff in payoffs])
