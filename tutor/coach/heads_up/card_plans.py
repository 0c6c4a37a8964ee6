"""The plan for the cards and the truco: from a shipped strategy, or solved for these ranges."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tutor.coach.equity import Equity
from tutor.coach.hand_arrays import CARDS, COPIES, TYPE, TYPES, Array, levels_of, tally
from tutor.coach.heads_up.card_game import POINTS, CardGame
from tutor.coach.heads_up.plan import Chances, Plan, without_slips
from tutor.coach.heads_up.solver import SHARP, GamePart, Manner, Policy, solve
from tutor.coach.heads_up.stages import Stage, after_sign, first_stage, numbers
from tutor.coach.match_odds import SHIPPED, Lacks, nearness
from tutor.engine.bets import Bets
from tutor.engine.calls import Action
from tutor.engine.cards import DECK, Card
from tutor.engine.table import Table
from tutor.engine.tricks import Tricks

CardPlan = Plan[CardGame]
_LEVELS = np.sort(levels_of(DECK)[CARDS], axis=1)
_POLICY_STEPS, _ENDING_STEPS = 40, 48  # to which a shipped strategy is rounded


@cache
def opening() -> Stage:
    """The stage before mano's first card."""
    return first_stage(Tricks(2), Bets(), (TYPES[3], TYPES[3]), 0, COPIES)


def _whole_steps(shares: Array) -> Array:
    """Of the [winner, stake] of each hand, in steps that add up."""
    totals = np.rint(shares.reshape(*shares.shape[:-2], -1).cumsum(axis=-1) * _ENDING_STEPS)
    return np.asarray(np.diff(totals, prepend=0), np.uint8).reshape(shares.shape)


class Strategy(NamedTuple):
    """The first trick as solved for the whole deck at one kind of score, and how hands go on."""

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


@lru_cache(maxsize=4)  # all sixteen take 31 MB, and a browser never gives memory back
def shipped_strategy(near: Lacks) -> Strategy:
    """The strategy for that `nearness` to the end of the match, read when first needed."""
    return Strategy.load(SHIPPED / strategy_file(near))


def held_levels(played: Array) -> Array:
    """By [real hand, place], what is left after cards of those levels. Any, if it had none such."""
    held = _LEVELS
    for level in played:
        place = np.minimum((held < level).sum(axis=1), held.shape[1] - 1)
        held = held[np.arange(held.shape[1]) != place[:, None]].reshape(len(held), -1)
    return held


@lru_cache(maxsize=4)
def _shipped(near: Lacks) -> CardPlan:
    strategy = shipped_strategy(near)
    game = CardGame(opening(), POINTS, near, strategy.later)
    policies = [strategy.policy(seat, game.parts[seat]) for seat in (0, 1)]
    return Plan.start(game, policies, SHARP, np.array([TYPE, TYPE]))


def shipped_plan(equity: Equity, lacks: Lacks) -> CardPlan:
    """The plan at the start of a hand."""
    plan = _shipped(nearness(lacks))
    return replace(plan, game=plan.game.paying(equity.payoffs(lacks)))


def _stand_ins(tricks: Tricks) -> Tricks:
    plain = Tricks(2)
    for first, second in (trick.cards for trick in tricks.done):
        plain = after_sign(after_sign(plain, 0), int(np.sign(second.strength - first.strength)))
    return after_sign(plain, 0) if tricks.current else plain


def solved(
    table: Table, equity: Equity, ranges: Array, iterations: int, manner: Manner
) -> CardPlan:
    """A plan solved from where the hand stands. `ranges` is by [seat, real hand]."""
    tricks, lacks = table.tricks, (table.lacks(0), table.lacks(1))
    hands = [np.flatnonzero(weights) for weights in ranges]
    held = [held_levels(levels_of(tricks.played_by(s)))[hands[s]] for s in (0, 1)]
    manos, pies = (TYPES[levels.shape[1]][np.unique(numbers(levels))] for levels in held)
    in_sight = levels_of(tricks.played_by(0) + tricks.played_by(1) + table.setup.seen)
    led = tricks.current[0].strength - 1 if tricks.current else 0
    copies = COPIES - tally(in_sight)
    stage = first_stage(_stand_ins(tricks), table.bets, (manos, pies), led, copies)
    later = None if tricks.done else shipped_strategy(nearness(lacks)).later
    game, types = CardGame(stage, equity.payoffs(lacks), lacks, later), np.zeros(ranges.shape, int)
    for seat in (0, 1):
        types[seat, hands[seat]] = stage.type_at(seat, 0, held[seat])
    reach = [np.bincount(types[s], ranges[s], stage.types(s)) for s in (0, 1)]
    return Plan.start(game, solve(game, reach, iterations, manner), manner, types)


def places(card: Card, held: Array) -> Array:
    """By hand, the step that plays a card of that level."""
    return np.asarray(np.minimum((held < card.strength - 1).sum(axis=-1), held.shape[-1] - 1))


def chances_of(plan: CardPlan, action: Action, held: Array) -> Chances:
    """The chances of that move. `held` is each real hand's levels; equal cards are one move."""
    return plan.chances(places(action, held) if isinstance(action, Card) else action)


def advanced(plan: CardPlan, action: Action, played: Array) -> CardPlan:
    """The plan after a call or a card. `played` is its seat's earlier levels."""
    if not isinstance(action, Card):
        return plan.after(action)
    stage, level = plan.game.stages[plan.part], action.strength - 1
    assert stage.next
    seat, item, types = stage.due, int(stage.children[plan.item, level]), plan.types.copy()
    held, shares = held_levels(played), plan.shares.copy()
    shares[1 - seat] *= stage.beside(np.array([level]), 1 - seat)[0, types[1 - seat]]
    types[seat] = stage.next.type_at(seat, item, held_levels(np.append(played, level)))
    if stage.next.is_last:
        types[1 - seat] = stage.next.type_at(1 - seat, item, stage.held[1 - seat])[types[1 - seat]]
    node = stage.next.tree.nodes[stage.card_nodes.index(plan.node)]
    moved = plan.taking(chances_of(plan, action, held), node)
    return replace(moved, types=types, shares=shares, part=plan.part + 1, item=item)
