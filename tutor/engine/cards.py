"""The Spanish deck of 40 and its fourteen levels."""

from collections.abc import Callable, Iterable, Mapping, Set
from enum import StrEnum
from functools import partial
from importlib import import_module
from itertools import islice
from operator import ge, gt, le, lt
from typing import Never, SupportsIndex, overload

from tutor.engine.errors import MalformedError, quote
from tutor.engine.notebook import attribute_help, picture


class Suit(StrEnum):
    """One of the four suits. Each equals its initial: "e", "b", "o" or "c"."""

    ESPADAS = "e"
    BASTOS = "b"
    OROS = "o"
    COPAS = "c"

    __repr__ = str.__repr__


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


_STRENGTHS = {
    text: len(_STRONGEST_FIRST) - place
    for place, level in enumerate(_STRONGEST_FIRST)
    for text in level.split()
}

_Comparison = Callable[[str, str], bool]


def ordered_by(ranks: Mapping[str, int]) -> tuple[_Comparison, ...]:
    """`<`, `<=`, `>` and `>=` for a kind of string, in place of the alphabet's order."""

    def method(compare: Callable[[int, int], bool]) -> _Comparison:
        def compared(self: str, other: str) -> bool:
            if isinstance(other, str) and other not in ranks:
                raise TypeError(
                    f"{quote(self)} and {quote(other)} have no order of play. Compare only cards, "
                    "as in max(view.held), or make text of them, as in sorted(moves, key=str)"
                )
            return compare(ranks[self], ranks[other]) if isinstance(other, str) else NotImplemented

        return compared

    return tuple(map(method, (lt, le, gt, ge)))


@attribute_help
class Card(str):
    """One of the 40 cards, written as its number and its suit's initial.

    It is a string, and equals its text. But `<`, `max` and `sorted` follow the order of play, in
    which cards of one level tie: neither is less than the other. So sorting does not bring equal
    cards together: tally them with `Counter`, not `numpy.unique`, and compare hands as sets.

    Attributes:
        number: What is printed on the card: 1 to 7, 10, 11 or 12.
        suit: The card's `Suit`, which equals "e", "b", "o" or "c".
        strength: The card's level in a trick: 14 for the 1e, down to 1 for the 4s.
        pips: What the card adds to an envido or a flor: its number, or 0 for a figure.

    >>> Card("7o").strength
    11
    >>> Card("1e") > "7o", max(CardRow("12c 2o 7b"))
    (True, '2o')
    """

    number: int
    suit: Suit
    strength: int
    pips: int

    def __new__(cls, text: str) -> "Card":
        try:
            return _CARDS[text]
        except (KeyError, TypeError):
            raise MalformedError(
                f"{quote(text)} is not a card: write 1-7, 10, 11 or 12 and then e, b, o or c"
            ) from None

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError("cards are immutable")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    __lt__, __le__, __gt__, __ge__ = ordered_by(_STRENGTHS)
    _repr_mimebundle_ = picture

    @property
    def is_figure(self) -> bool:
        """Whether it is a sota (10), a caballo (11) or a rey (12)."""
        return self.number >= 10


def _make(text: str, strength: int) -> Card:
    card = str.__new__(Card, text)
    number = int(text[:-1])
    pips = 0 if number >= 10 else number
    vars(card).update(number=number, suit=Suit(text[-1]), strength=strength, pips=pips)
    return card


_CARDS = {text: _make(text, level) for text, level in _STRENGTHS.items()}

Cards = tuple[Card, ...]
AnyCards = str | Iterable[str]


class CardRow(tuple[Card, ...]):
    """A tuple of different cards, which draws itself in a notebook.

    Make one from a string or from any sequence of cards. A set's are put in the deck's order.

    >>> row = CardRow("7o 6o 1e")
    >>> row[0], row[1:]
    ('7o', CardRow('6o 1e'))
    """

    __slots__ = ()

    def __new__(cls, cards: AnyCards = ()) -> "CardRow":
        row = tuple(map(Card, words_of(cards)))
        check_distinct(row)
        return tuple.__new__(cls, sorted(row, key=DECK.index) if isinstance(cards, Set) else row)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> "CardRow": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Card | CardRow":
        if isinstance(index, slice):
            return as_row(tuple.__getitem__(self, index))
        return tuple.__getitem__(self, index)

    def __array__(self, dtype: object = None, copy: bool | None = None) -> object:
        """NumPy would make text of the cards, which has another order. Only NumPy calls this."""
        return import_module("numpy").array([*self], dtype or object)

    _repr_mimebundle_ = picture

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"CardRow('{self}')"


# A row of the engine's own cards, which need no checking.
as_row: Callable[[Iterable[Card]], CardRow] = partial(tuple.__new__, CardRow)

NO_CARDS = as_row(())
DECK = as_row(Card(f"{number}{suit}") for suit in Suit for number in NUMBERS)
LEVELS = tuple(as_row(map(Card, level.split())) for level in _STRONGEST_FIRST)

_MOST_WORDS = 100  # more than a deck or a hand's moves, so that an endless iterator is refused


def words_of(given: AnyCards, what: str = 'cards, like "7o 6o 1e"') -> tuple[str, ...]:
    """The items of a sequence, or the words of a string, with spaces or commas between them."""
    if isinstance(given, str):
        given = given.replace(",", " ").split(maxsplit=_MOST_WORDS)
    elif not isinstance(given, Iterable) or isinstance(given, Mapping | bytes):
        raise MalformedError(f"{quote(given)} is not a string or a sequence of {what}")
    words = tuple(islice(given, _MOST_WORDS + 1))
    if len(words) > _MOST_WORDS:
        raise MalformedError(f"there are too many {what}: over {_MOST_WORDS}")
    return words


def parse_cards(cards: AnyCards, *sizes: int) -> CardRow:
    """Cards from a string or any sequence. With `sizes`, there must be one of those many."""
    row = CardRow(cards)
    if sizes and len(row) not in sizes:
        needed = " or ".join(map(str, sizes))
        raise MalformedError(f"this takes {needed} cards, and {quote(str(row))} has {len(row)}")
    return row


def check_distinct(cards: Cards) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for index, card in enumerate(cards) if card in cards[:index])
        raise MalformedError(f"the deck has only one {twice}, and it is there twice")


def strength(card: Card) -> int:
    """A key for sorting cards from weakest to strongest."""
    return card.strength


def of_suit(suit: Suit) -> Cards:
    return tuple(card for card in DECK if card.suit is suit)
