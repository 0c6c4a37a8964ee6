"""Solving one strategy: the first trick and what follows it, each in turn for the other."""

from itertools import product
from typing import NamedTuple

import numpy as np

from tutor.coach.hand_arrays import COPIES, DEALS, TYPES, Array
from tutor.coach.heads_up.card_game import TRUCO_STATES, CardGame, truco_state
from tutor.coach.heads_up.card_plans import Strategy, opening
from tutor.coach.heads_up.count_game import GRADES, grades
from tutor.coach.heads_up.solver import Policy, solve
from tutor.coach.heads_up.stages import GOES_ON, SIGNS, Stage, after_sign, first_stage
from tutor.coach.heads_up.tree import summing
from tutor.coach.match_odds import Lacks
from tutor.engine.calls import Call
from tutor.engine.tricks import Tricks


class _Deals(NamedTuple):
    """Pairs of hands, once for each way that their cards can have been played so far."""

    pair: Array
    item: Array
    types: Array  # by seat
    reach: Array  # by way into the stage


def _following(stage: Stage, deals: _Deals, flows: Array) -> _Deals:
    """`flows` is by [node where the card is played, place, deal]."""
    assert stage.next
    due, ahead = stage.due, stage.successors[:, deals.item, deals.types[stage.due]]
    place, deal = np.nonzero(ahead >= 0)
    types = deals.types[:, deal]
    item, types[due] = np.divmod(ahead[place, deal], stage.next.types(due))
    if stage.next.is_last:
        types[1 - due] = stage.next.type_at(1 - due, item, stage.held[1 - due][types[1 - due]])
    return _Deals(deals.pair[deal], item, types, flows[:, place, deal])


def outcomes(game: CardGame, policies: list[Policy], later: Array | None = None) -> Array:
    """How often each pair of hands ends each way, by [mano's type, pie's, winner, stake from 1].

    The first trick needs `later`, in shares.
    """
    shape = game.stages[0].types(0), game.stages[0].types(1)
    pairs, types = np.arange(np.prod(shape)), np.indices(shape).reshape(2, -1)
    deals = _Deals(pairs, 0 * pairs, types, np.ones((1, len(pairs)), "f4"))
    ends = np.zeros((2, 4, len(pairs)))
    for index, stage in enumerate(game.stages):
        reach, flows = dict(zip(stage.tree.nodes, deals.reach, strict=False)), []
        takers = stage.takers[:, deals.item, deals.types[stage.due]]
        for node in stage.tree.nodes:
            seat, stake, here = node.turn.seat, node.turn.bets.stake - 1, reach.pop(node)
            rows = [row - stage.tree.moves[seat].entries for row in node.rows.values()]
            shares = policies[seat][index][rows][:, deals.item, deals.types[seat]]
            by_step = dict(zip(node.rows, shares * here, strict=True))
            reach |= {child: by_step[step] for step, child in node.children.items()}
            if (refused := by_step.get(Call.NO_QUIERO)) is not None:
                ends[1 - seat, stake] += np.bincount(deals.pair, refused, len(pairs))
                continue
            flows.append(np.array([by_step[place] for place in range(len(takers))]))
            for winner in {*np.unique(stage.takers)} - {GOES_ON}:
                won = (flows[-1] * (takers == winner)).sum(axis=0)
                ends[winner, stake] += np.bincount(deals.pair, won, len(pairs))
        if stage.next:
            deals = _following(stage, deals, np.array(flows))
    if later is not None:
        ends += _later_ends(game.stages[-1], deals, later, len(pairs))
    return np.moveaxis(ends, 2, 0).reshape(*shape, 2, 4)


def _later_ends(last: Stage, deals: _Deals, later: Array, pairs: int) -> Array:
    assert last.next
    items, levels = last.parents
    signs, ends = (np.sign(levels - last.led[items]) + 1)[deals.item], np.zeros((2, 4, pairs))
    for bets, reach in zip(last.next.entering, deals.reach, strict=True):
        shares = later[signs, truco_state(bets), *deals.types]
        for outcome in np.ndindex(2, 4):
            ends[outcome] += np.bincount(deals.pair, reach * shares[:, *outcome], pairs)
    return ends


EVERY_HAND = DEALS.sum(axis=1) / DEALS.sum()
_BY_HABIT = 0.3  # so that the strategy suits the ranges of people too
_SHAPE = len(SIGNS), len(TRUCO_STATES)


def _arrivals(game: CardGame, policies: list[Policy]) -> Array:
    """The ranges with which the second trick starts, by [sign, standing, seat, two cards]."""
    last = game.stages[-1]
    assert last.next
    reach = [
        (1 - _BY_HABIT) * game.reach(seat, EVERY_HAND, policies[seat])[-1]
        + _BY_HABIT * game.reach(seat, EVERY_HAND, [part.habits for part in game.parts[seat]])[-1]
        for seat in (0, 1)
    ]
    items, levels = last.parents
    signs = summing(np.sign(levels - last.led[items]) + 1, len(SIGNS))
    ways = summing([*map(truco_state, last.next.entering)], len(TRUCO_STATES))
    met = [reach[seat] * reach[1 - seat].sum(axis=2, keepdims=True) for seat in (0, 1)]
    return np.asarray(np.einsum("si,bw,pwit->sbpt", signs, ways, np.array(met), optimize=True))


def _later(chances: Array, lacks: Lacks, arrivals: Array, iterations: int) -> Array:
    found = []
    for (row, sign), (column, bets) in product(enumerate(SIGNS), enumerate(TRUCO_STATES)):
        tricks = after_sign(after_sign(Tricks(2), 0), sign)
        game = CardGame(first_stage(tricks, bets, (TYPES[2],) * 2, 0, COPIES), chances, lacks, None)
        found.append(outcomes(game, solve(game, [*arrivals[row, column]], iterations)))
    return np.reshape(found, (*_SHAPE, *found[0].shape))


def solve_cards(
    chances: Array, lacks: Lacks, rounds: int, iterations: int
) -> tuple[Strategy, Array]:
    """And its part of `Equity.results`. `chances` are mano's of the match, by [winner, stake]."""
    game = CardGame(opening(), chances, lacks, None)
    policies = [[part.habits for part in parts] for parts in game.parts]
    arrivals = _arrivals(game, policies)
    for _ in range(rounds):
        # Going half way keeps the two parts from chasing each other round.
        arrivals = (arrivals + _arrivals(game, policies)) / 2
        later = _later(chances, lacks, arrivals, iterations)
        game = CardGame(opening(), chances, lacks, later)
        policies = solve(game, [EVERY_HAND] * 2, 2 * iterations)
    shares = outcomes(game, policies, later) * (DEALS / DEALS.sum(dtype=float))[..., None, None]
    manos, pies = (summing(grades(seat), GRADES) for seat in (0, 1))
    results = np.einsum("ai,bj,ijws->abws", manos, pies, shares, optimize=True)
    return Strategy.of(game, policies), np.pad(results / results.sum(), [(0, 0)] * 3 + [(1, 0)])
