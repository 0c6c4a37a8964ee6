"""Hands as multisets of the fourteen levels, which is all that card play knows of them."""

from itertools import combinations_with_replacement, permutations
from math import comb

import numpy as np

from tutor.coach.arrays import Array
from tutor.engine.cards import LEVELS, Cards

COPIES = np.array([len(level) for level in reversed(LEVELS)])  # level 0 is the 4s
COUNT = len(COPIES)

# For each size of hand, its types as [type, card], weakest card first.
TYPES = [
    np.array([*combinations_with_replacement(range(COUNT), size)], np.intp) for size in range(4)
]


def _numbering(size: int) -> Array:
    table = np.zeros((COUNT,) * size, np.intp)
    for cards in permutations(TYPES[size].T):
        table[cards] = np.arange(len(TYPES[size]))
    return table


_NUMBER = {size: _numbering(size) for size in (1, 2, 3)}


def type_of(*levels: Array) -> Array:
    """Of the hands that have these cards, in any order."""
    found: Array = _NUMBER[len(levels)][levels]
    return found


def levels_of(cards: Cards) -> Array:
    return np.array([card.strength - 1 for card in cards], np.intp)


def tally(levels: Array) -> Array:
    """How many of each level, along the last axis."""
    counts: Array = (levels[..., None] == np.arange(COUNT)).sum(axis=-2)
    return counts


def _deals() -> Array:
    ways = np.array([[comb(n, k) for k in range(4)] for n in range(5)], np.float32)
    deals = np.ones((len(TYPES[3]),) * 2, np.float32)
    for copies, held in zip(COPIES, tally(TYPES[3]).T, strict=True):
        deals *= ways[copies, held][:, None] * ways[np.maximum(copies - held, 0)[:, None], held]
    return deals


DEALS = _deals()  # how many real deals give each pair of three-card types
