"""Cards and calls on a patch of felt, which looks the same in a light theme and a dark one."""

from collections.abc import Sequence
from itertools import groupby

from tutor.art.deck import CARD_PITCH, CARD_WIDTH, data_url, row_picture, row_width
from tutor.engine.calls import Action
from tutor.engine.cards import Card
from tutor.text.cards import card_label
from tutor.text.messages import capital, joined, tr
from tutor.ui.html import Node, el

INK, CREAM, GOLD, GREEN = "#26211a", "#f6f1e2", "#f3c445", "#17573b"
_STRIP = 5  # cards in one image: they share their shapes, and fit a phone
_WIDE, _NARROW = 72, 54  # pixels


def felt(*children: object, width: int | None = None) -> Node:
    """As wide as what it holds, or else `width` pixels if there is room."""
    size = f"width:{width}px" if width else "display:inline-block"
    look = f"padding:10px;border-radius:12px;background-color:{GREEN};color:{CREAM}"
    return el("", *children, style=f"{size};max-width:100%;box-sizing:border-box;{look}")


def wrapped(*children: object, style: str = "") -> Node:
    """Things side by side, on as many lines as they need."""
    flow = "display:flex;flex-wrap:wrap;align-items:center;gap:6px"
    return el("", *children, style=f"{flow};{style}")


def cards_image(cards: Sequence[Card | None], width: int, style: str = "") -> Node:
    """One image of cards that are each `width` pixels wide. None is face down."""
    names = (card_label(card) if card else tr("face-down card") for card in cards)
    return el(
        "img",
        src=data_url(row_picture(cards)),
        alt=joined(*names, by=", "),
        width=round(width * row_width(len(cards)) / CARD_WIDTH),
        style=f"max-width:100%;margin:0;vertical-align:top;{style}",
    )


def _strips(cards: Sequence[Card], width: int) -> list[Node]:
    starts = range(0, len(cards), _STRIP)
    return [cards_image(cards[start : start + _STRIP], width) for start in starts]


def card_strips(cards: Sequence[Card]) -> Node:
    """Cards in order, ten to a line at most, so that the deck has a line for each suit."""
    width = _WIDE if len(cards) <= 3 else _NARROW
    line = 2 * _STRIP * width * CARD_PITCH // CARD_WIDTH + 6
    return wrapped(_strips(cards, width), style=f"max-width:{line}px")


def bubble(words: object, colour: str = "#fffdf8") -> Node:
    """Something that is said."""
    look = f"background-color:{colour};color:{INK};font-weight:bold;white-space:nowrap"
    return el("span", words, style=f"padding:3px 9px;border-radius:12px;{look}")


def move_row(moves: Sequence[Action]) -> Node:
    """Cards and calls, in the order given."""
    parts: list[object] = []
    for are_cards, run in groupby(moves, lambda move: isinstance(move, Card)):
        if are_cards:
            parts += _strips([*map(Card, run)], _NARROW)
        else:
            parts += [part for call in run for part in (bubble(capital(call)), " ")]
    return wrapped(parts)
