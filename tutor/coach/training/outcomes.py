"""How often each pair of hands ends each way, when both seats follow their policies."""

from typing import NamedTuple

import numpy as np

from tutor.coach.hand_arrays import Array
from tutor.coach.heads_up.card_game import CardGame, truco_state
from tutor.coach.heads_up.solver import Policy
from tutor.coach.heads_up.stages import GOES_ON, Stage
from tutor.engine.calls import Call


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
    """By [mano's type, pie's, winner, stake from 1]. The first trick needs `later`, in shares."""
    shape = game.stages[0].types(0), game.stages[0].types(1)
    pairs = np.arange(np.prod(shape))
    deals = _Deals(
        pairs, 0 * pairs, np.indices(shape).reshape(2, -1), np.ones((1, len(pairs)), "f4")
    )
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
            if Call.NO_QUIERO in by_step:
                ends[1 - seat, stake] += np.bincount(
                    deals.pair, by_step[Call.NO_QUIERO], len(pairs)
                )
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
