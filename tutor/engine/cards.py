"""The Spanish deck of 40 and its fourteen levels."""

from enum import StrEnum
from typing import Never

from tutor.engine.errors import MalformedError, quote


class Suit(StrEnum):
    ESPADAS = "e"
    BASTOS = "b"
    OROS = "o"
    COPAS = "c"


NUMBERS = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)

_STRONGEST_FIRST = (
    "1e",
    "1b",
    "7e",
    "7o",
    "3e 3b 3o 3c",
    "2e 2b 2o 2c",
    "1o 1c",
    "12e 12b 12o 12c",
    "11e 11b 11o 11c",
    "10e 10b 10o 10c",
    "7b 7c",
    "6e 6b 6o 6c",
    "5e 5b 5o 5c",
    "4e 4b 4o 4c",
)


class Card(str):
    """One of the 40 cards, written as its number and its suit's initial.

    It is a string, so it goes into JSON as it is. Compare cards by `strength`, never by `<`.

    >>> Card("7o").strength > Card("3e").strength
    True
    """

    number: int
    suit: Suit
    strength: int  # 14 for the 1e, down to 1 for the 4s
    pips: int  # what it adds to an envido or a flor

    def __new__(cls, text: str) -> "Card":
        try:
            return _CARDS[text]
        except (KeyError, TypeError):
            raise MalformedError(
                f"{quote(text)} is not a card: write 1-7, 10, 11 or 12 and then e, b, o or c"
            ) from None

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError("cards are immutable")

    @property
    def is_figure(self) -> bool:
        return self.number >= 10


def _make(text: str, strength: int) -> Card:
    card = str.__new__(Card, text)
    number = int(text[:-1])
    pips = 0 if number >= 10 else number
    vars(card).update(number=number, suit=Suit(text[-1]), strength=strength, pips=pips)
    return card


LEVELS = tuple(
    tuple(_make(text, len(_STRONGEST_FIRST) - place) for text in level.split())
    for place, level in enumerate(_STRONGEST_FIRST)
)
_CARDS: dict[str, Card] = {card: card for level in LEVELS for card in level}
DECK = tuple(Card(f"{number}{suit}") for suit in Suit for number in NUMBERS)

Cards = tuple[Card, ...]


def parse_cards(text: str) -> Cards:
    """Read cards written with spaces between them, such as "1e 7o 12c"."""
    cards = tuple(Card(word) for word in text.split())
    check_distinct(cards)
    return cards


def check_distinct(cards: Cards) -> None:
    for index, card in enumerate(cards):
        if card in cards[:index]:
            raise MalformedError(f"the deck has only one {card}, and it is there twice")


def strength(card: Card) -> int:
    """A key for sorting cards from weakest to strongest."""
    return card.strength


def of_suit(suit: Suit) -> Cards:
    return tuple(card for card in DECK if card.suit is suit)
