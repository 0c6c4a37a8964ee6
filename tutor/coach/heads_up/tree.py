"""A tree of calls and answers, laid out as rows of arrays: one row for each move of a seat's.

Every array is [row, batch, type]. A type is what a seat alone knows, and the batch runs over the
cards that could be on the table. A seat's first rows are the ways into the tree.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tutor.coach.hand_arrays import Array
from tutor.engine.bets import Bets

Step = Hashable


class Turn(NamedTuple):
    """The seat to act, and the bets that it faces."""

    seat: int
    bets: Bets


# By step, whose turn it is next; None when the step leaves the tree.
Options = Callable[[Turn], dict[Step, Turn | None]]


@dataclass(eq=False)
class TreeNode:
    """One turn in a tree, with a row for each step that can be taken there."""

    turn: Turn
    came_by: tuple[int, int]  # each seat's last row
    depth: int = 0
    rows: dict[Step, int] = field(default_factory=dict)  # of the seat to act
    children: dict[Step, "TreeNode"] = field(default_factory=dict)

    def after(self, step: Step) -> tuple[int, int]:
        """Each seat's last row, once that step is taken."""
        first, second = self.came_by
        return (first, self.rows[step]) if self.turn.seat else (self.rows[step], second)


def summing(groups: Sequence[int] | Array, size: int) -> Array:
    """The matrix that adds up rows by group."""
    return np.asarray(np.arange(size)[:, None] == np.asarray(groups, np.intp), np.float32)


def times(matrix: Array, rows: Array) -> Array:
    """The matrix times [row, batch, type], along the rows."""
    flat: Array = matrix @ rows.reshape(len(rows), rows.shape[1] * rows.shape[2])
    return flat.reshape(len(matrix), *rows.shape[1:])


class _Layer(NamedTuple):
    rows: slice
    moves: slice  # the same, not counting the ways in
    parents: Array  # by row
    first: Array  # by node, its first row in the layer
    above: Array  # the parents, once each
    gather: Array  # sums the rows by parent


class Moves:
    """One seat's rows. A policy has one for each move, and none for the ways in."""

    def __init__(self, nodes: list[TreeNode], seat: int, entries: int) -> None:
        self.nodes, self.entries = [node for node in nodes if node.turn.seat == seat], entries
        by_row = [node for node in self.nodes for _ in node.rows]
        self.size = entries + len(by_row)
        self.node_of = np.array([self.nodes.index(node) for node in by_row], np.intp)
        self.by_node = summing(self.node_of, len(self.nodes))
        self.rivals = np.array([node.came_by[1 - seat] for node in self.nodes], np.intp)
        self._layers, start = list[_Layer](), 0
        for _, layer in groupby(by_row, lambda node: node.depth):
            parents = np.array([node.came_by[seat] for node in layer])
            moves = slice(start, start := start + len(parents))
            _, first = np.unique(self.node_of[moves], return_index=True)
            above, groups = np.unique(parents, return_inverse=True)
            rows = slice(entries + moves.start, entries + moves.stop)
            gather = summing(groups, len(above))
            self._layers.append(_Layer(rows, moves, parents, first, above, gather))

    def totals(self, shares: Array) -> Array:
        """By move, the sum over its node."""
        return times(self.by_node, shares)[self.node_of]

    def reach(self, entering: Array, policy: Array) -> Array:
        """How much of each type gets to each row."""
        reach = np.empty((self.size, *entering.shape[1:]), entering.dtype)
        reach[: self.entries] = entering
        for layer in self._layers:
            np.multiply(reach[layer.parents], policy[layer.moves], out=reach[layer.rows])
        return reach

    def back_up(self, values: Array, policy: Array) -> None:
        """Add to each row what follows it, when the seat plays like that."""
        for layer in reversed(self._layers):
            values[layer.above] += times(layer.gather, policy[layer.moves] * values[layer.rows])

    def back_up_best(self, values: Array, legal: Array) -> None:
        """The same, when it plays its best move."""
        for layer in reversed(self._layers):
            options = np.where(legal[layer.moves], values[layer.rows], -np.inf)
            best = np.maximum.reduceat(options, layer.first)
            values[layer.above] += times(layer.gather[:, layer.first], best)


class Tree:
    """Every turn that can follow from some first ones, and each seat's rows."""

    def __init__(self, entries: Sequence[Turn], options: Options) -> None:
        self.nodes = [TreeNode(turn, (row, row)) for row, turn in enumerate(entries)]
        sizes = [len(entries)] * 2
        for node in self.nodes:  # it grows, a layer at a time
            for step, turn in options(node.turn).items():
                node.rows[step] = sizes[node.turn.seat]
                sizes[node.turn.seat] += 1
                if turn:
                    node.children[step] = TreeNode(turn, node.after(step), node.depth + 1)
                    self.nodes.append(node.children[step])
        self.moves = [Moves(self.nodes, seat, len(entries)) for seat in (0, 1)]
