"""What a partner's señas promise, once those that the cards in sight prove false are set aside."""

from collections import Counter

from tutor.engine.cards import Card, Cards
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
