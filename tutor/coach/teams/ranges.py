"""Each other seat's possible hands, given the cards, the counts and señas that may be false."""

from collections import Counter
from functools import cache

import numpy as np

from tutor.coach.hand_arrays import CARDS, Array, fitting, possible
from tutor.engine.cards import DECK, Card, Cards
from tutor.engine.signs import Sign, Signs, sign_of
from tutor.engine.view import View


def believed(view: View, seat: int) -> Signs:
    """That seat's señas, strongest first, less those that the cards in sight prove false."""
    played = view.table.tricks.played_by(seat)
    shown = Counter(sign for card in played if (sign := sign_of(card)))
    sent = Counter(view.signs_of(seat))
    if set(sent) == {Sign.NOTHING}:
        return () if shown else (Sign.NOTHING,)
    del sent[Sign.NOTHING]
    hidden = view.held if seat == view.seat else view.unseen
    pending = (sent - shown) & Counter(sign for card in hidden if (sign := sign_of(card)))
    if pending.total() > 3 - len(played):  # more señas than cards: no telling which are true
        pending.clear()
    return tuple(sorted((pending + (sent & shown)).elements(), key=[*Sign].index))


def promised(view: View, seat: int) -> Cards:
    """A card like each one that a partner has signalled and not yet played, strongest first."""
    left = Counter(believed(view, seat))
    left.subtract(sign for card in view.table.tricks.played_by(seat) if (sign := sign_of(card)))
    return tuple(sign.cards[0] for sign in left.elements() if sign is not Sign.NOTHING)


def best_promise(view: View, later: bool = False) -> tuple[int, Card] | None:
    """The partner with the best of those, and the card. `later`: yet to play in this trick."""
    tricks = view.table.tricks
    promises = [
        (seat, cards[0])
        for seat in view.partners
        if (cards := promised(view, seat))
        and not (later and len(tricks.played_by(seat)) > len(tricks.done))
    ]
    return max(promises, key=lambda promise: promise[1].strength, default=None)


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
