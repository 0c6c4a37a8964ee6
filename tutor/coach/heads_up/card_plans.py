"""The plan for the cards and the truco: from a shipped strategy, or solved for these ranges."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from tutor.coach.equity import Equity, Lacks, nearness
from tutor.coach.hand_arrays import CARDS, COPIES, TYPE, TYPES, Array, levels_of, tally
from tutor.coach.heads_up.card_game import POINTS, CardGame
from tutor.coach.heads_up.plan import Chances, Plan
from tutor.coach.heads_up.solver import SHARP, Manner, solve
from tutor.coach.heads_up.stages import after_sign, first_stage, numbers
from tutor.coach.heads_up.strategies import opening, shipped_strategy
from tutor.engine.calls import Action
from tutor.engine.cards import DECK, Card
from tutor.engine.table import Table
from tutor.engine.tricks import Tricks

CardPlan = Plan[CardGame]
_LEVELS = np.sort(levels_of(DECK)[CARDS], axis=1)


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
    found: Array = np.minimum((held < card.strength - 1).sum(axis=-1), held.shape[-1] - 1)
    return found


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
