"""How cards rank in two other games called Truco, which we explain and do not play.

The sources are in docs/rules.md. Paulista's French cards are held as our own 40: bastos
stand for clubs, copas for hearts, oros for diamonds, and 10, 11 and 12 for Q, J and K.
"""

from tutor.art.french import french_svg
from tutor.art.scene import Picture
from tutor.engine.cards import LEVELS, Card, Cards, Suit
from tutor.text.messages import Message, joined, tr

Ladder = tuple[Cards, ...]  # strongest first; the cards on one step tie

PAULISTA_RANKS = (3, 2, 1, 12, 11, 10, 7, 6, 5, 4)
_MANILHA_SUITS = (Suit.BASTOS, Suit.COPAS, Suit.ESPADAS, Suit.OROS)
_LETTERS = {1: "A", 10: "Q", 11: "J", 12: "K"}
_FRENCH_NAMES = {
    Suit.BASTOS: tr("{rank} of clubs"),
    Suit.COPAS: tr("{rank} of hearts"),
    Suit.ESPADAS: tr("{rank} of spades"),
    Suit.OROS: tr("{rank} of diamonds"),
}

PIEZA_COUNTS = {2: 30, 4: 29, 5: 28, 11: 27, 10: 27}  # strongest first, with what each counts
_STAND_IN = 12


def french_rank(number: int) -> str:
    return _LETTERS.get(number, str(number))


def french_name(card: Card) -> Message:
    rank = tr("Ace") if card.number == 1 else french_rank(card.number)
    return _FRENCH_NAMES[card.suit].given(rank=rank)


def french_picture(cards: Cards, label: Message | None = None) -> Picture:
    svg = french_svg([(french_rank(card.number), card.suit) for card in cards])
    return Picture(svg, joined(tuple(map(french_name, cards))), 67 * len(cards) - 7, label)


def manilhas(vira: Card) -> Cards:
    """The four of the next rank up, strongest first. After the top rank comes the bottom one."""
    number = PAULISTA_RANKS[PAULISTA_RANKS.index(vira.number) - 1]
    return tuple(Card(f"{number}{suit}") for suit in _MANILHA_SUITS)


def piezas(muestra: Card) -> Cards:
    """Strongest first. If the muestra is one of them, its suit's rey takes that place."""
    numbers = (_STAND_IN if number == muestra.number else number for number in PIEZA_COUNTS)
    return tuple(Card(f"{number}{muestra.suit}") for number in numbers)


def _promote(top: Cards, turned: Card, ladder: Ladder) -> Ladder:
    rest = (tuple(card for card in step if card not in (*top, turned)) for step in ladder)
    return (*((card,) for card in top), *(step for step in rest if step))


def paulista_ladder(vira: Card) -> Ladder:
    plain = tuple(tuple(Card(f"{n}{suit}") for suit in _MANILHA_SUITS) for n in PAULISTA_RANKS)
    return _promote(manilhas(vira), vira, plain)


def uruguayan_ladder(muestra: Card) -> Ladder:
    return _promote(piezas(muestra), muestra, LEVELS)


def strongest(ladder: Ladder, cards: Cards) -> Cards:
    """More than one if they tie."""
    return next(found for step in ladder if (found := tuple(c for c in cards if c in step)))


def explain_vira(vira: Card) -> Message:
    if vira.number == PAULISTA_RANKS[0]:
        text = tr("Nothing ranks above {turned}, so it starts again: each {rank} is a manilha.")
    else:
        text = tr("The rank just above {turned} is {rank}, so each {rank} is a manilha.")
    return text.given(turned=french_rank(vira.number), rank=french_rank(manilhas(vira)[0].number))


def explain_muestra(muestra: Card) -> Message:
    if muestra.number in PIEZA_COUNTS:
        text = tr(
            "The {card} would be a pieza, but it is the muestra, so the rey of its suit takes its "
            "place. The piezas, strongest first: {numbers} of {suit}."
        )
    else:
        text = tr("The muestra is the {card}. The piezas, strongest first: {numbers} of {suit}.")
    numbers = tuple(card.number for card in piezas(muestra))
    return text.given(card=muestra, numbers=numbers, suit=muestra.suit)
