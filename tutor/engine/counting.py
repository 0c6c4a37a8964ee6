"""Envido and flor: counting a hand, and announcing the counts."""

from collections.abc import Iterable
from itertools import combinations

from tutor.engine.cards import AnyCards, Card, CardRow, Cards, as_row, parse_cards
from tutor.engine.errors import MalformedError
from tutor.engine.events import Said

SUIT_BONUS = 20


def _three(cards: AnyCards) -> Cards:
    """Three cards, checked. The engine's own pass quickly, as a simulation counts millions."""
    if isinstance(cards, tuple) and len(cards) == 3:
        a, b, c = cards
        if type(a) is type(b) is type(c) is Card and a is not b is not c is not a:
            return a, b, c
    return parse_cards(cards, 3)


def envido_cards(cards: AnyCards) -> CardRow:
    """Of three cards, those that make the envido: the best two of a suit, or the highest one.

    >>> envido_cards("7o 6o 1e")
    CardRow('7o 6o')
    """
    three = _three(cards)
    pairs = [pair for pair in combinations(three, 2) if pair[0].suit is pair[1].suit]
    if pairs:
        return as_row(max(pairs, key=lambda pair: pair[0].pips + pair[1].pips))
    return as_row([max(three, key=lambda card: card.pips)])


def envido_count(cards: AnyCards) -> int:
    """What three cards count for envido: 0 to 7, or 20 to 33.

    Two of a suit count 20 plus both, and figures count 0. With no pair, the highest card counts.

    >>> envido_count("7o 6o 1e"), envido_count(["12e", "4b", "5c"])
    (33, 5)
    """
    return envido_of(_three(cards))


def is_flor(cards: AnyCards) -> bool:
    """Whether three cards are all of one suit.

    >>> is_flor("7o 6o 12o")
    True
    """
    return one_suit(_three(cards))


def flor_count(cards: AnyCards) -> int:
    """What a flor counts: 20 plus all three cards, so 20 to 38. Cards that are no flor are refused.

    >>> flor_count("7o 6o 12o")
    33
    """
    three = _three(cards)
    if not one_suit(three):
        raise MalformedError(f"{' '.join(three)} is no flor, which is three cards of one suit")
    return flor_of(three)


# These three check nothing, because the coach counts every possible hand, again and again.


def envido_of(cards: Cards) -> int:
    a, b, c = cards
    best = max(a.pips, b.pips, c.pips)
    for x, y in ((a, b), (a, c), (b, c)):
        if x.suit is y.suit and (pair := SUIT_BONUS + x.pips + y.pips) > best:
            best = pair
    return best


def one_suit(cards: Cards) -> bool:
    a, b, c = cards
    return a.suit is b.suit is c.suit


def flor_of(cards: Cards) -> int:
    return SUIT_BONUS + sum(card.pips for card in cards)


def announce(counts: Iterable[tuple[int, int]]) -> tuple[tuple[Said, ...], int]:
    """What each (seat, count) says, in turn from mano, and the seat that wins."""
    said, best, winner = [], -1, 0
    for seat, count in counts:
        if count > best:
            best, winner = count, seat
            said.append(Said(seat, count))
        else:
            said.append(Said(seat, None))
    return tuple(said), winner
