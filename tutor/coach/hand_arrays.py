"""The 9,880 hands as numpy arrays: their cards, counts and types.

A hand's type is its cards' levels on the ladder, which is all that card play knows of it.
"""

from functools import cache
from itertools import chain, combinations, combinations_with_replacement, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.coach.count_odds import hand_counts
from tutor.engine.cards import DECK, LEVELS, Cards
from tutor.engine.counting import flor_of, one_suit
from tutor.engine.events import Said
from tutor.engine.view import View

Array = NDArray[Any]


COPIES = np.array([len(level) for level in reversed(LEVELS)])  # level 0 is the 4s
COUNT = len(COPIES)

# For each size of hand, its types as [type, card], weakest card first.
TYPES = [
    np.array([*combinations_with_replacement(range(COUNT), size)], np.intp) for size in range(4)
]


def _numbering(size: int) -> Array:
    numbers = np.zeros((COUNT,) * size, np.intp)
    for cards in permutations(TYPES[size].T):
        numbers[cards] = np.arange(len(TYPES[size]))
    return numbers


_NUMBER = {size: _numbering(size) for size in (1, 2, 3)}


def type_of(*levels: Array) -> Array:
    """The types of the hands that have cards of these levels, in any order."""
    return _NUMBER[len(levels)][levels]


def levels_of(cards: Cards) -> Array:
    """Each card's level on the ladder, from 0 for the 4s."""
    return np.array([card.strength - 1 for card in cards], np.intp)


def take(array: Array, places: Array) -> Array:
    """`array[..., places]`, where one of them has a single axis. Places are clipped to fit.

    The static site puts a quicker one here, so call it as `hand_arrays.take`.
    """
    return array.take(places, -1, mode="clip")


def tally(levels: Array) -> Array:
    """How many of each level, along the last axis."""
    return np.asarray((levels[..., None] == np.arange(COUNT)).sum(axis=-2))


def _ways(left: Array) -> Array:
    """By type, along the last axis, how many hands can be dealt from so many of each level."""
    first, second, third = TYPES[3].T
    # How many of the hand's earlier cards are of the same level.
    before_second = (second == first).astype(np.int16)
    before_third = (third == first).astype(np.int16) + (third == second)
    in_order = left[..., first] * (left[..., second] - before_second)
    in_order *= left[..., third] - before_third
    return np.asarray(in_order / ((before_second + 1) * (before_third + 1)), np.float32, order="C")


def _deals() -> Array:
    left = np.maximum(COPIES - tally(TYPES[3]), 0)
    return np.asarray(_ways(COPIES.astype(np.int16))[:, None] * _ways(left.astype(np.int16)))


DEALS = _deals()  # how many real deals give each pair of three-card types

# By their places in the deck.
CARDS = np.fromiter(chain.from_iterable(combinations(range(len(DECK)), 3)), int).reshape(-1, 3)
TYPE = type_of(*levels_of(DECK)[CARDS.T])
IS_FLOR = np.fromiter(map(one_suit, combinations(DECK, 3)), bool)
BITS = (np.int64(1) << CARDS).sum(axis=1)

# By whether it is flor that is counted: the counts that there are, and each hand's rank.
_ENVIDO = np.unique(np.fromiter(hand_counts(False), int), return_inverse=True)
_FLOR = np.unique(np.fromiter(map(flor_of, combinations(DECK, 3)), int), return_inverse=True)
COUNTS = {False: _ENVIDO[0], True: _FLOR[0]}
RANK = {False: _ENVIDO[1], True: _FLOR[1]}


def _bits(cards: Cards) -> int:
    return sum(1 << DECK.index(card) for card in set(cards))


def fitting(holding: Cards, without: Cards) -> Array:
    """Which hands hold all of some cards, and none of some others."""
    fits: Array = BITS & _bits(holding + without) == _bits(holding)
    return fits


@cache
def counts_of(flor: bool) -> Array:
    """Each hand's count. When flor is counted, a hand with none has 0."""
    return np.asarray(COUNTS[flor][RANK[flor]] * (IS_FLOR if flor else 1))


def possible(view: View, seat: int) -> Array:
    """The hands that fit every card in sight, every count said, and a flor or the lack of one."""
    table = view.table
    played = table.tricks.played_by(seat)
    fits = fitting(played, (*view.dealt, *view.face_up))
    if view.rules.flor:
        fits &= (seat in table.setup.flors) == IS_FLOR
    counts, best = counts_of(table.bets.flor), 0
    for event in table.log:
        if isinstance(event, Said):
            if event.seat == seat:
                fits &= counts <= best if event.count is None else counts == event.count
            best = event.count or best
    return fits


def beats(view: View, theirs: Array) -> Array:
    """Whether this seat's count beats each of the rival's. A tie goes to mano."""
    return theirs < view.count if view.seat else theirs <= view.count


def index_of(hand: Cards) -> int:
    """That hand's place in these arrays."""
    return int((_bits(hand) == BITS).argmax())


def mean_by(groups: Array, values: Array, size: int = 0) -> Array:
    """The mean of the values in each group, or 0 for an empty one."""
    hands = np.maximum(np.bincount(groups, minlength=size), 1)
    return (np.bincount(groups, values, size) / hands).astype(np.float32)
