"""Señas: the faces that tell a partner what you hold."""

from enum import StrEnum

from tutor.engine.cards import DECK, AnyCards, Card, Cards, parse_cards


class Sign(StrEnum):
    """Named for what it means, strongest first."""

    ESPADA = "espada"  # raise the eyebrows
    BASTO = "basto"  # wink
    SEVEN_ESPADAS = "seven_espadas"  # mouth to the right
    SEVEN_OROS = "seven_oros"  # mouth to the left
    THREE = "three"  # bite the lower lip
    TWO = "two"  # blow a kiss
    FALSE_ACE = "false_ace"  # open the mouth
    NOTHING = "nothing"  # close the eyes

    __repr__ = str.__repr__

    @property
    def cards(self) -> Cards:
        """The cards that it stands for; for `NOTHING`, all those without a seña of their own."""
        return tuple(card for card in DECK if (sign_of(card) or Sign.NOTHING) is self)


Signs = tuple[Sign, ...]

_SIGNS = {
    card: sign
    for sign, cards in {
        Sign.ESPADA: "1e",
        Sign.BASTO: "1b",
        Sign.SEVEN_ESPADAS: "7e",
        Sign.SEVEN_OROS: "7o",
        Sign.THREE: "3e 3b 3o 3c",
        Sign.TWO: "2e 2b 2o 2c",
        Sign.FALSE_ACE: "1o 1c",
    }.items()
    for card in parse_cards(cards)
}


def sign_of(card: Card) -> Sign | None:
    return _SIGNS.get(card)


def signs_for(cards: AnyCards) -> Signs:
    """What an honest player sends: a seña for each card that has one, strongest first.

    >>> signs_for("3o 1b 3c")
    ('basto', 'three', 'three')
    """
    ordered = sorted(parse_cards(cards), key=lambda card: -card.strength)
    return tuple(_SIGNS[card] for card in ordered if card in _SIGNS) or (Sign.NOTHING,)
