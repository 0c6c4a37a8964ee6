"""The cards and the truco, as a game for the solver.

From the second trick it runs to the end of the hand. The first trick stops where the second
begins, and the shipped strategy says how each pair of holdings ends from there.
"""

from functools import cached_property

import numpy as np

from tutor.coach.hand_arrays import Array
from tutor.coach.heads_up import human_play
from tutor.coach.heads_up.solver import GamePart, Policy, Scale
from tutor.coach.heads_up.stages import GOES_ON, SIGNS, Stage, numbers
from tutor.coach.heads_up.tree import Step, TreeNode, summing, times
from tutor.coach.match_odds import Lacks
from tutor.engine.bets import Bets
from tutor.engine.calls import TRUCO_CALLS, Call

POINTS = np.outer([1, -1], np.arange(5))  # to mano, by [winner, stake]
# Where the truco can stand when a trick is over. Nobody can raise a vale cuatro.
TRUCO_STATES = [Bets(), *(Bets(stake, side) for stake in (2, 3) for side in (0, 1)), Bets(4, 0)]


def truco_state(bets: Bets) -> int:
    """The place of those bets in `TRUCO_STATES`."""
    settled = Bets(bets.stake, bets.quiero)
    return TRUCO_STATES.index(settled) if bets.next_truco else len(TRUCO_STATES) - 1


def _key_card(stage: Stage, seat: int) -> Array:
    """By [batch, type]."""
    tricks, led, shape = stage.tricks, stage.led[:, None], (len(stage.led), stage.types(seat))
    if stage.is_last and seat == stage.due:
        return np.broadcast_to([human_play.LOST, human_play.WON], shape)
    live = [np.broadcast_to(levels, shape) for levels in stage.held[seat].T]
    if not tricks.current or seat != stage.due:
        live += [np.broadcast_to(led, shape)] * len(tricks.current)
        return human_play.key_card(np.array(live), tricks, seat)
    key, best = human_play.key_card(np.array(live), tricks, seat), stage.takers[-1]
    outcomes = [best == seat, best == 1 - seat, live[-1] < led]
    return np.select(outcomes, [human_play.WON, human_play.LOST, key - 3], key)


def _card_shares(stage: Stage) -> Array:
    """By [place, batch, type]. Of two cards of a level, the first stands for both."""
    held = stage.held[stage.due].T[:, None]
    if len(held) == 1:
        return np.ones(stage.takers.shape)
    if stage.tricks.current:
        weights = human_play.reply_weights(held, stage.led[:, None], stage.takers == 1 - stage.due)
    else:
        weights = human_play.lead_weights(held, stage.tricks) * (held[:, None] == held).sum(axis=1)
    weights = weights * (np.diff(held, axis=0, prepend=-1) > 0)
    return np.broadcast_to(weights / weights.sum(axis=0), stage.takers.shape)


def _habits(stage: Stage, seat: int, lacks: Lacks) -> Array:
    moves, key, cards = stage.tree.moves[seat], _key_card(stage, seat), _card_shares(stage)
    policy, known = np.empty((len(moves.node_of), *key.shape), np.float32), dict[Bets, Array]()
    trick = len(stage.tricks.done)
    best = stage.held[seat].max(axis=1) if trick < 2 else 0 * key
    best = np.where((key == human_play.LOST) | (key == human_play.WON), key, best)
    for node in moves.nodes:
        bets, first = node.turn.bets, min(node.rows.values()) - moves.entries
        if bets not in known:
            call = next((step for step in node.rows if step in TRUCO_CALLS), None)
            raised = human_play.raises(key, best, bets, trick, lacks[seat]) if call else 0 * key
            shares: dict[Step, Array] = dict(enumerate(cards))
            if bets.truco:
                accepts = human_play.accepts(key, bets, lacks[1 - seat])
                shares = {Call.QUIERO: accepts, Call.NO_QUIERO: 1 - accepts}
            rows = [raised if step is call else (1 - raised) * shares[step] for step in node.rows]
            known[bets] = np.array(rows)
        policy[first : first + len(node.rows)] = known[bets]
    return policy


class _Endings:
    """The rows of one seat's that end the hand, and what they pay mano."""

    def __init__(self, stage: Stage, seat: int, payoffs: Array) -> None:
        shape, found = (len(stage.led), stage.types(seat)), list[tuple[TreeNode, Step, Array]]()
        ends = stage.takers != GOES_ON
        for node in stage.tree.moves[seat].nodes:
            paid = payoffs[:, node.turn.bets.stake]
            if Call.NO_QUIERO in node.rows:
                found.append((node, Call.NO_QUIERO, np.full(shape, paid[1 - seat])))
            elif ends.any():
                found += [(node, *each) for each in enumerate(paid[stage.takers] * ends)]
        nodes, rivals = stage.tree.moves[seat].nodes, stage.tree.moves[1 - seat]
        self.rows = np.array([node.rows[step] for node, step, _ in found], np.intp)
        self.nodes = np.array([nodes.index(node) for node, _, _ in found], np.intp)
        self.paid = np.array([paid for _, _, paid in found]).reshape(-1, *shape)
        self.by_rival = summing([node.came_by[1 - seat] for node, _, _ in found], rivals.size)


def _against(reach: Array, matrix: Array) -> Array:
    """From rows over the rival's types to rows over this seat's."""
    rows = reach.reshape(-1, len(matrix))
    # BLAS is not given `@` with one type, and a browser has no quick `dot`.
    flat: Array = rows @ matrix if len(matrix) > 1 else np.dot(rows, matrix)
    return flat.reshape(*reach.shape[:2], matrix.shape[1])


class CardGame:
    """The cards and the truco from one stage on, for the solver.

    `chances` are mano's of the match, by [winner, stake].

    The first trick needs `later`: how often the hand goes on to end each way, by [sign of the
    reply, state of the truco, mano's two cards, pie's, winner, stake from 1].
    """

    step = 2.0

    def __init__(self, first: Stage, chances: Array, lacks: Lacks, later: Array | None) -> None:
        self.tree, self.scale = first.tree, Scale.of(chances)
        self.payoffs = self.scale.payoffs(chances)
        self.lacks, self.later, self.stages = lacks, later, [first]
        while (after := self.stages[-1].next) and (first.tricks.done or not after.tricks.done):
            self.stages.append(after)

    @cached_property
    def _endings(self) -> list[list[_Endings]]:
        return [[_Endings(stage, s, self.payoffs) for s in (0, 1)] for stage in self.stages]

    def paying(self, chances: Array) -> "CardGame":
        """The same game at another score, to value moves in it."""
        game = CardGame(self.stages[0], chances, self.lacks, self.later)
        game.parts = self.parts
        return game

    @cached_property
    def parts(self) -> list[list[GamePart]]:
        gaps = (self.payoffs[0] - self.payoffs[1]) / 2

        def part(stage: Stage, seat: int) -> GamePart:
            moves = stage.tree.moves[seat]
            stakes = [max(n.turn.bets.stake + bool(n.turn.bets.truco), 2) for n in moves.nodes]
            return GamePart(moves, _habits(stage, seat, self.lacks), gaps[stakes] / 2)

        return [[part(stage, seat) for stage in self.stages] for seat in (0, 1)]

    def deals(self, seat: int) -> Array:
        deals = self.stages[0].deals
        return deals.T if seat else deals

    @cached_property
    def _horizon(self) -> list[tuple[slice, Array]]:
        """For each sign, its batch items and their payoffs by [way in, mano's type, pie's]."""
        last = self.stages[-1]
        assert last.next and self.later is not None
        (items, levels), (manos, pies) = last.parents, map(numbers, last.next.held)
        edges = np.sign(levels - last.led[items]).searchsorted([*SIGNS, 2])
        paid = self.payoffs[:, 1:].ravel() / np.float32(self.later[0, 0, 0, 0].sum())
        ways, deals = [*map(truco_state, last.next.entering)], last.next.deals

        def worth(ends: Array) -> Array:
            shares = ends.take(manos, 0).take(pies, 1).reshape(*deals.shape, -1)
            return np.asarray(shares.astype(np.float32) @ paid * deals)

        return [
            (slice(*edges[n : n + 2]), np.array([*map(worth, by_state)])[ways])
            for n, by_state in enumerate(self.later)
        ]

    def reach(self, seat: int, start: Array, policy: Policy) -> list[Array]:
        """By stage; in the first trick, also the ways into the second."""
        found, entering = [], start[None, None]
        for stage, shares in zip(self.stages, policy, strict=True):
            found.append(stage.tree.moves[seat].reach(entering, shares))
            if stage.next:
                entering = stage.links[seat].forward(found[-1][stage.links[seat].rows])
        return [*found, entering] if self.stages[-1].next else found

    def at_horizon(self, seat: int, reach: Array) -> Array:
        """The values of the ways into the second trick, given the rival's reach there."""
        values = [
            reach[:, items] @ (worth if seat else worth.transpose(0, 2, 1))
            for items, worth in self._horizon
        ]
        return np.concatenate(values, axis=1)

    def _with_folding(self, seat: int, reach: Array, values: Array) -> Array:
        """The shipped strategy plays on as usual, but a seat can always fold instead."""
        after = self.stages[-1].next
        assert after
        folded = self.payoffs[1 - seat, [bets.stake for bets in after.entering]][:, None, None]
        least = folded * _against(reach, after.deals if seat else after.deals.T)
        return np.asarray((np.minimum if seat else np.maximum)(values, least))

    def values(
        self, seat: int, rivals: Array, theirs: Policy, own: Policy | None
    ) -> list[tuple[Array, Array]]:
        reach, found = self.reach(1 - seat, rivals, theirs), list[tuple[Array, Array]]()
        sign, ahead = -1 if seat else 1, None
        if len(reach) > len(self.stages):
            ahead = self.at_horizon(seat, reach[-1])
            ahead = sign * (ahead if own else self._with_folding(seat, reach[-1], ahead))
        for index, stage in reversed([*enumerate(self.stages)]):
            moves, deals = stage.tree.moves[seat], stage.deals if seat else stage.deals.T
            mine, other = self._endings[index][seat], self._endings[index][1 - seat]
            sizes = _against(reach[index][moves.rivals], deals)
            ended = _against(reach[index][other.rows] * other.paid, sign * deals)
            values = times(other.by_rival, ended)
            values[mine.rows] += sign * mine.paid * sizes[mine.nodes]
            if ahead is not None:
                link = stage.links[seat]
                values[link.rows] += link.back(ahead)
            if own:
                moves.back_up(values, own[index])
            else:
                moves.back_up_best(values, self.parts[seat][index].habits > 0)
            found.append((values, sizes))
            ahead = values[: moves.entries]
        return found[::-1]
