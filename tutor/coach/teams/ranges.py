"""Each other seat's possible hands, given the cards, the counts and señas that may be false."""

from collections import Counter
from functools import cache

import numpy as np

from tutor.coach.hand_arrays import CARDS, Array, fitting, possible
from tutor.coach.signalled import believed
from tutor.engine.cards import DECK
from tutor.engine.signs import Sign, Signs
from tutor.engine.view import View

# That a partner's señas tell all, leave a card out, or are false.
_WHOLE, _PARTIAL, _FALSE = 0.96, 0.037, 0.003


@cache
def _holding(sign: Sign) -> Array:
    """By hand, how many of its cards have that seña."""
    held: Array = np.isin(CARDS, [DECK.index(card) for card in sign.cards]).sum(axis=1, dtype="i1")
    return held


def _signalling(signs: Signs, dealable: Array) -> Array:
    """How well each hand explains those señas. Each explanation shares out its own chance."""
    covers = np.ones_like(dealable)
    sent = Counter(sign for sign in signs if sign is not Sign.NOTHING)
    for sign, times in sent.items():
        covers &= _holding(sign) >= times
    whole = covers & (_holding(Sign.NOTHING) == 3 - sent.total())
    partial = covers & ~whole & bool(sent)
    kinds = (_WHOLE, whole), (_PARTIAL, partial), (_FALSE, dealable)
    weights: Array = np.sum([p * hands / max((hands & dealable).sum(), 1) for p, hands in kinds], 0)
    return weights


def hand_weights(view: View, seat: int) -> Array:
    """The weight of each hand for that seat, before its play is taken into account."""
    if seat == view.seat:
        return fitting(view.dealt, ()).astype(float)
    weights: Array = possible(view, seat).astype(float)
    if signs := believed(view, seat):
        weights *= _signalling(signs, fitting((), view.dealt))
    return weights
