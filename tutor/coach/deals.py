"""The 9,880 real hands, as arrays."""

from functools import cache
from itertools import combinations

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.card_levels import levels_of, type_of
from tutor.engine.cards import DECK, Cards
from tutor.engine.counting import envido_count, flor_count, is_flor
from tutor.engine.events import Said
from tutor.engine.view import View

_HANDS = [*combinations(DECK, 3)]
CARDS = np.array([*combinations(range(len(DECK)), 3)])  # by their places in the deck
TYPE = type_of(*levels_of(DECK)[CARDS.T])
IS_FLOR = np.array([*map(is_flor, _HANDS)])
BITS = (np.int64(1) << CARDS).sum(axis=1)

# By whether it is flor that is counted: the counts that there are, and each hand's rank.
_ENVIDO = np.unique([*map(envido_count, _HANDS)], return_inverse=True)
_FLOR = np.unique([*map(flor_count, _HANDS)], return_inverse=True)
COUNTS = {False: _ENVIDO[0], True: _FLOR[0]}
RANK = {False: _ENVIDO[1], True: _FLOR[1]}
del _HANDS


def _bits(cards: Cards) -> int:
    return sum(1 << DECK.index(card) for card in set(cards))


def fitting(holding: Cards, without: Cards) -> Array:
    """Which hands hold all of some cards, and none of some others."""
    fits: Array = BITS & _bits(holding + without) == _bits(holding)
    return fits


@cache
def counts_of(flor: bool) -> Array:
    """By hand. In a hand with flor, whoever has none counts 0."""
    counts: Array = COUNTS[flor][RANK[flor]] * (IS_FLOR if flor else 1)
    return counts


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


@cache
def count_deals(flor: bool) -> Array:
    """How many deals give each pair of counts. Of flor: when both have one."""
    chosen = IS_FLOR if flor else np.ones_like(IS_FLOR)
    bits, rank, size = BITS[chosen], RANK[flor][chosen], len(COUNTS[flor])
    deals = np.zeros((size, size))
    for own, place in zip(bits, rank, strict=True):
        deals[place] += np.bincount(rank[bits & own == 0], minlength=size)
    return deals


def index_of(hand: Cards) -> int:
    return int((_bits(hand) == BITS).argmax())


def mean_by(groups: Array, values: Array, size: int = 0) -> Array:
    """0 for a group with no hand in it."""
    hands = np.maximum(np.bincount(groups, minlength=size), 1)
    means: Array = (np.bincount(groups, values, size) / hands).astype(np.float32)
    return means
