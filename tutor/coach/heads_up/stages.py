"""The stages of card play: one for each card that is due, with the calls that can come before it.

A seat's type is the levels that it still holds. Before the last card, all that its holder needs to
know is whether it wins, and those are their two types.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tutor.coach import hand_arrays
from tutor.coach.hand_arrays import COUNT, TYPES, Array, type_of
from tutor.coach.heads_up.tree import Step, Tree, TreeNode, Turn, summing
from tutor.engine.bets import Bets, after_call, legal_calls
from tutor.engine.calls import Call
from tutor.engine.cards import Card
from tutor.engine.tricks import Tricks, judge_hand

_LAST = 5  # cards on the table when only the last is left to come
GOES_ON = -1
SIGNS = -1, 0, 1  # of a reply that loses, ties or wins
# The engine judges the tricks, with one card standing for all that lose, tie or win.
_LED = Card("11e")
_REPLIES = {-1: Card("4e"), 0: Card("11o"), 1: Card("3e")}
_LEVELS = np.arange(COUNT)


@lru_cache(maxsize=128)
def after_sign(tricks: Tricks, sign: int) -> Tricks:
    """After a lead, or a reply with that sign."""
    return tricks.after(_REPLIES[sign] if tricks.current else _LED)


def turn_of(bets: Bets, due: int) -> Turn:
    return Turn(bets.truco.answerer if bets.truco else due, bets)


@cache
def _tree(entering: tuple[Bets, ...], due: int, cards: int) -> Tree:
    """A card's step is its place in the hand. Mazo has none: it never beats playing on."""

    def options(turn: Turn) -> dict[Step, Turn | None]:
        steps: dict[Step, Turn | None] = dict.fromkeys(() if turn.bets.truco else range(cards))
        for call in legal_calls(turn.bets, turn.seat, True):
            after = turn_of(after_call(turn.bets, call, turn.seat, 2), due)
            steps[call] = None if call is Call.NO_QUIERO else after
        return steps if cards else {}

    return Tree([turn_of(bets, due) for bets in entering], options)


def numbers(held: Array) -> Array:
    """Of holdings by [type, place], their places in `TYPES`."""
    return type_of(*held.T) if held.shape[1] else np.zeros(len(held), np.intp)


def _places(held: Array) -> Array:
    """The inverse of `numbers`; -1 for a holding that is not among those."""
    places = np.full(len(TYPES[held.shape[1]]), -1)
    places[numbers(held)] = np.arange(len(held))
    return places


class StageLink(NamedTuple):
    """A linear map from a seat's rows to its ways into the next stage, and its transpose."""

    rows: Array
    forward: Callable[[Array], Array]
    back: Callable[[Array], Array]


@dataclass(frozen=True, eq=False)
class Stage:
    """The calls before one card, and that card, for every holding at once."""

    tricks: Tricks  # of stand-in cards
    entering: tuple[Bets, ...]
    held: tuple[Array, Array]  # by seat, levels by [type, place], weakest first
    led: Array  # by batch item, the level of the last card that was played
    apart: Array  # by [level, level], the share of deals left when each seat has one of them

    @property
    def due(self) -> int:
        return self.tricks.due

    @property
    def is_last(self) -> bool:
        return 2 * len(self.tricks.done) + len(self.tricks.current) == _LAST

    @cached_property
    def tree(self) -> Tree:
        return _tree(self.entering, self.due, self.held[self.due].shape[1])

    @cached_property
    def card_nodes(self) -> list[TreeNode]:
        """Where the card is played. Each is one way into the next stage."""
        return [node for node in self.tree.nodes if 0 in node.rows]

    def types(self, seat: int) -> int:
        return 2 if self.is_last and seat == self.due else len(self.held[seat])

    def beside(self, levels: Array, seat: int) -> Array:
        """By [level, that seat's type]."""
        return np.asarray(self.apart[levels][:, self.held[seat]].prod(axis=2))

    @cached_property
    def deals(self) -> Array:
        """How likely each pair of types is, beside their ranges: by [mano's, pie's]."""
        if self.is_last:
            return np.ones((self.types(0), self.types(1)), np.float32)
        return np.asarray(self.beside(_LEVELS, 1)[self.held[0]].prod(axis=1))

    def _takers(self, levels: Array, led: Array) -> Array:
        verdicts = [judge_hand(after_sign(self.tricks, sign).results) for sign in SIGNS]
        sides = np.array([verdict.side if verdict else GOES_ON for verdict in verdicts])
        return np.asarray(sides[np.sign(levels - led) + 1])

    @cached_property
    def takers(self) -> Array:
        """Whom the card that is due gives the hand, by [place, batch, type]."""
        if self.is_last:
            return np.tile([1 - self.due, self.due], (1, len(self.led), 1))
        return self._takers(self.held[self.due].T[:, None], self.led[:, None])

    def type_at(self, seat: int, item: int | Array, held: Array) -> Array:
        """Of holdings by [hand, place], at that batch item."""
        if self.is_last and seat == self.due:
            return np.asarray(self._takers(held[:, 0], self.led[item]) == seat, np.intp)
        return _places(self.held[seat])[numbers(held)]

    @cached_property
    def children(self) -> Array:
        """By [batch item, level of the card], the next stage's item; -1 where there is none."""
        possible = np.isin(_LEVELS, self.held[self.due])
        goes_on = possible & (self._takers(_LEVELS, self.led[:, None]) == GOES_ON)
        # In order of sign, so that replies which do the same to the trick lie together.
        signs = np.sign(_LEVELS - self.led[:, None]) * bool(self.tricks.current)
        items = np.full(goes_on.shape, -1)
        items[goes_on] = signs[goes_on].argsort(kind="stable").argsort()
        return items

    @cached_property
    def parents(self) -> tuple[Array, Array]:
        """By the next stage's item, the item that it follows and the level that was played."""
        items, levels = np.nonzero(self.children >= 0)
        order = self.children[items, levels].argsort()
        return items[order], levels[order]

    @cached_property
    def next(self) -> "Stage | None":
        """After the first trick its `tricks` are those of the first item alone."""
        items, levels = self.parents
        if not len(items):
            return None
        cards = self.held[self.due]
        rests = np.concatenate([np.delete(cards, place, 1) for place in range(cards.shape[1])])
        left = TYPES[rests.shape[1]][np.unique(numbers(rests))]
        return Stage(
            after_sign(self.tricks, int(np.sign(levels[0] - self.led[items[0]]))),
            tuple(node.turn.bets for node in self.card_nodes),
            (self.held[0], left) if self.due else (left, self.held[1]),
            levels,
            self.apart,
        )

    @cached_property
    def successors(self) -> Array:
        """By [place, batch, type] of the card that is due, the next stage's flat [batch, type].

        It is -1 where the hand ends, and for the second of two cards of a level.
        """
        assert self.next
        cards, left = self.held[self.due], self.next.held[self.due]
        types = [_places(left)[numbers(np.delete(cards, p, 1))] for p in range(cards.shape[1])]
        items = self.children[:, cards.T].transpose(1, 0, 2)
        distinct = np.diff(cards, prepend=-1).T[:, None] > 0
        return np.where(distinct & (items >= 0), items * len(left) + np.array(types)[:, None], -1)

    def _player_link(self) -> StageLink:
        assert self.next
        shape = len(self.next.led), self.next.types(self.due)
        ahead = self.successors.ravel()
        goes_on = np.flatnonzero(ahead >= 0)
        behind = np.zeros(shape[0] * shape[1], np.intp)
        found = np.zeros(len(behind), np.float32)
        behind[ahead[goes_on]], found[ahead[goes_on]] = goes_on, 1
        kept, ways = (ahead >= 0).astype(np.float32), len(self.card_nodes)
        # A lambda that held `self` would keep a used stage in memory until the collector came.
        places, by_place = range(len(self.successors)), self.successors.shape[1:]

        def linked(rows: Array, sources: Array, used: Array) -> Array:
            taken = hand_arrays.take(rows.reshape(ways, -1), sources)
            taken *= used
            return taken

        return StageLink(
            np.array([node.rows[place] for node in self.card_nodes for place in places]),
            lambda reach: linked(reach, behind, found).reshape(ways, *shape),
            lambda values: linked(values, ahead, kept).reshape(-1, *by_place),
        )

    def _watcher_link(self) -> StageLink:
        assert self.next
        seat, (items, levels), ways = 1 - self.due, self.parents, len(self.card_nodes)
        rows = np.array([node.came_by[seat] for node in self.card_nodes])
        if self.next.is_last:
            leads = np.unique(levels)
            wins = self.next._takers(self.held[seat], leads) == seat
            beside = self.beside(leads, seat).T
            merge = np.stack([beside * ~wins, beside * wins], axis=2).reshape(len(wins), -1)
            types, merged = merge.shape
            return StageLink(
                rows,
                lambda reach: (reach.reshape(-1, types) @ merge).reshape(ways, -1, 2),
                lambda values: (values.reshape(-1, merged) @ merge.T).reshape(ways, -1, types),
            )
        beside, by_item = self.beside(levels, seat), summing(items, len(self.led))
        return StageLink(
            rows,
            lambda reach: reach.take(items, 1) * beside,
            lambda values: by_item @ (values * beside),
        )

    @cached_property
    def links(self) -> tuple[StageLink, StageLink]:
        """By seat."""
        player, watcher = self._player_link(), self._watcher_link()
        return (watcher, player) if self.due else (player, watcher)


def first_stage(
    tricks: Tricks, bets: Bets, held: tuple[Array, Array], led: int, copies: Array
) -> Stage:
    """The stage at which the hand stands. `copies` is how many of each level are out of sight."""
    apart = (1 - np.diag(1 / np.maximum(copies, 1))).astype(np.float32)
    truco = Bets(bets.stake, bets.quiero, bets.truco)
    return Stage(tricks, (truco,), held, np.array([led]), apart)
