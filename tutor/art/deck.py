"""The Spanish deck as one SVG sprite, and the small references that show a card from it.

A page holds `sprite()` once; each `card_svg` and `suit_svg` on it then costs under 100 bytes.
"""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from xml.etree.ElementTree import fromstring, tostring

from tutor.engine.cards import DECK, NUMBERS, Card, Suit

CARD_WIDTH = 200
CARD_HEIGHT = 310
CARD_PITCH = 220
BACK = "#9c1f2b"
FELT = "#0d3624"  # behind a drawing that must stand alone

_CARD_BOX = f"0 0 {CARD_WIDTH} {CARD_HEIGHT}"
_SUIT_BOX = "0 0 100 100"
_SHAPES = ("emblems", "digits", "aces", "figures", "rider", "back")
_INK = "#2a1e1a"
_OUTLINE = 2.4
_PEN = f'fill="none" stroke="{_INK}" stroke-linecap="round" stroke-linejoin="round"'
_BLANK = (
    '<rect x="1" y="1" width="198" height="308" rx="15"'
    ' fill="#fffaee" stroke="#ab9d80" stroke-width="2"/>'
)
_PAPER = _BLANK.replace("<rect", '<rect id="tt-paper"')
_EDGE = 22  # enough to see the frame, and not the number


class Pip(NamedTuple):
    """An emblem's centre on the card, and its clockwise turn in degrees."""

    x: float
    y: float
    turn: int = 0


class PipLayout(NamedTuple):
    scale: float
    spots: tuple[Pip, ...]


def _grid(xs: tuple[int, ...], ys: tuple[int, ...]) -> tuple[Pip, ...]:
    return tuple(Pip(x, y) for y in ys for x in xs)


def _facing(xs: tuple[int, ...], y: int) -> tuple[Pip, ...]:
    """A row at the top, and the same row turned over at the bottom."""
    return (*_grid(xs, (y,)), *(Pip(200 - x, 310 - y, 180) for x in xs))


_CENTRE = Pip(100, 155)

_COINS = {
    1: PipLayout(1.56, (_CENTRE,)),
    2: PipLayout(0.98, _grid((100,), (95, 215))),
    3: PipLayout(0.76, (Pip(134, 72), _CENTRE, Pip(66, 238))),
    4: PipLayout(0.7, _grid((59, 141), (105, 205))),
    5: PipLayout(0.62, (*_grid((56, 144), (98, 212)), _CENTRE)),
    6: PipLayout(0.6, _grid((64, 136), (90, 155, 220))),
    7: PipLayout(0.53, (*_grid((68, 132), (74, 178, 236)), Pip(100, 126))),
}

_CUPS = {
    1: PipLayout(1.62, (Pip(100, 162),)),
    2: PipLayout(1, _grid((100,), (91, 219))),
    3: PipLayout(0.82, (Pip(100, 88), *_grid((59, 141), (197,)))),
    4: PipLayout(0.72, _grid((62, 138), (108, 203))),
    5: PipLayout(0.6, (*_grid((47, 153), (102, 209)), _CENTRE)),
    6: PipLayout(0.58, _grid((72, 128), (81, 155, 229))),
    7: PipLayout(0.56, (*_grid((72, 128), (81, 229)), *_grid((46, 100, 154), (155,)))),
}

_SWORDS = {
    1: PipLayout(1.3, (_CENTRE,)),
    2: PipLayout(1.06, (Pip(70, 158), Pip(130, 152, 180))),
    3: PipLayout(0.88, (Pip(52, 156), Pip(100, 155, 180), Pip(148, 156))),
    4: PipLayout(0.62, _facing((70, 130), 88)),
    5: PipLayout(0.6, (*_facing((60, 140), 86), Pip(100, 126))),
    6: PipLayout(0.56, _facing((60, 104, 148), 92)),
    7: PipLayout(0.55, (*_facing((59, 103, 147), 79), Pip(100, 155, 90))),
}

_CLUBS = {
    **_SWORDS,
    2: PipLayout(1.06, (Pip(66, 168), Pip(134, 142, 180))),
    3: PipLayout(0.95, (Pip(88, 176, -36), Pip(112, 176, 36), Pip(100, 130))),
    4: PipLayout(0.62, _facing((72, 128), 89)),
    5: PipLayout(0.56, (*_facing((68, 132), 80), Pip(100, 155, 90))),
    6: PipLayout(0.58, _facing((64, 104, 144), 93)),
    7: PipLayout(0.55, (*_facing((63, 104, 145), 81), Pip(100, 155, 90))),
}

_LAYOUTS = {Suit.OROS: _COINS, Suit.COPAS: _CUPS, Suit.ESPADAS: _SWORDS, Suit.BASTOS: _CLUBS}


def pip_layout(card: Card) -> PipLayout:
    return _LAYOUTS[card.suit][card.number]


class _Look(NamedTuple):
    breaks: int  # la pinta
    clothes: tuple[str, str]
    horse: tuple[str, str]  # coat, mane
    held_scale: float
    held_rise: int  # from the hand up to the emblem's centre
    icon: str  # the transform that fits the emblem to a square


_RED, _BLUE, _GREEN = "#cf2e2a", "#2b66b8", "#358f48"
_LOOKS = {
    Suit.OROS: _Look(0, ("#7b3f9e", "#f0a028"), ("#f3efe6", "#8d8378"), 0.56, 32, "scale(.94)"),
    Suit.COPAS: _Look(1, (_RED, "#23878c"), ("#dfae6b", "#5a3218"), 0.66, 15, "scale(.84)"),
    Suit.ESPADAS: _Look(
        2, (_BLUE, _RED), ("#d3d8de", "#4a4f5c"), 0.62, 44, "rotate(45)scale(.78 .63)"
    ),
    Suit.BASTOS: _Look(
        3, (_GREEN, "#e0622a"), ("#b9733c", "#40291c"), 0.62, 42, "rotate(45)scale(.78 .58)"
    ),
}
_FIGURES = {10: ("page", Pip(154, 149)), 11: ("rider", Pip(158, 132)), 12: ("king", Pip(154, 150))}
_WREATHS = {Suit.ESPADAS: "#43a047", Suit.BASTOS: "#f2b632"}


@cache
def sprite() -> str:
    """Every card, the back and the four suits as symbols, in an element that takes no room."""
    parts = [*map(_load, _SHAPES), _PAPER, *map(_frame, Suit), *map(_corners, NUMBERS)]
    symbols = [
        *(_symbol(f"card-{card}", _CARD_BOX, _face(card)) for card in DECK),
        _symbol("card-back", _CARD_BOX, _use("paper") + _use("back")),
        *(_symbol(f"suit-{suit}", _SUIT_BOX, _icon(suit)) for suit in Suit),
    ]
    return (
        '<svg id="tt-deck" aria-hidden="true" width="0" height="0" style="position:absolute">'
        f"<defs>{''.join(parts)}</defs>{''.join(symbols)}</svg>"
    )


def card_svg(card: Card | None) -> str:
    """A card's face, or the back for None. It takes its size from the page's CSS."""
    return _reference(f"card-{card or 'back'}", _CARD_BOX)


def suit_svg(suit: Suit) -> str:
    """A suit's emblem in a square. It takes its size from the page's CSS."""
    return _reference(f"suit-{suit}", _SUIT_BOX)


def _reference(name: str, box: str) -> str:
    return f'<svg viewBox="{box}" aria-hidden="true">{_use(name)}</svg>'


def _symbol(name: str, box: str, body: str) -> str:
    return f'<symbol id="tt-{name}" viewBox="{box}">{body}</symbol>'


def _use(name: str, **attributes: object) -> str:
    rest = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f'<use href="#tt-{name}"{rest}/>'


def _load(name: str) -> str:
    """The elements of a file in shapes/, without its root, comments or indentation."""
    text = (files("tutor.art") / "shapes" / f"{name}.svg").read_text(encoding="utf-8")
    return re.sub(r"<!--.*?-->|</?svg[^>]*>|\n\s*", "", text, flags=re.DOTALL)


def pinta(suit: Suit) -> int:
    """How often the top and bottom lines of this suit's frame break."""
    return _LOOKS[suit].breaks


def _border(suit: Suit) -> str:
    breaks, gap, width = pinta(suit), 18, 178
    dash = (width - breaks * gap) / (breaks + 1)
    line = f"m{gap} 0".join([f"h{dash:g}"] * (breaks + 1))
    return f'<path stroke-width="2" d="M11 12{line}M11 298{line}M11 12V298M189 12V298"/>'


def _frame(suit: Suit) -> str:
    return f'<g id="tt-frame-{suit}">{_use("paper")}{_border(suit)}</g>'


def edges_picture(suits: Sequence[Suit]) -> str:
    """Cards squeezed one behind another, so that only their top edges show, as a file."""
    cards = [f"{_BLANK}<g {_PEN}>{_border(suit)}</g>" for suit in suits]
    cover = f'{_BLANK}<rect x="9" y="9" width="182" height="292" rx="9" fill="{BACK}"/>'
    layers = "".join(
        f'<g transform="translate(10 {10 + place * _EDGE})">{card}</g>'
        for place, card in enumerate((*cards, cover))
    )
    height = len(suits) * _EDGE + 50
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 220 {height}">'
        f'<rect width="220" height="{height + 9}" rx="9" fill="{FELT}"/>{layers}</svg>'
    )


def _corners(number: int) -> str:
    digits = "".join(
        _use(f"d{digit}", x=21 + 18 * place, y=24) for place, digit in enumerate(str(number))
    )
    return (
        f'<g id="tt-n{number}" stroke-width="7"><g id="tt-m{number}">{digits}</g>'
        f"{_use(f'm{number}', transform='rotate(180 100 155)')}</g>"
    )


def _face(card: Card) -> str:
    picture = _figure(card) if card.is_figure else _pips(card)
    return (
        f'<g {_PEN} stroke-width="{_OUTLINE}">'
        f"{_use(f'frame-{card.suit}')}{picture}{_use(f'n{card.number}')}</g>"
    )


def _emblems(suit: Suit, scale: float, *spots: Pip) -> str:
    """Emblems of one size, with the outline corrected so that scaling does not change it."""
    uses = []
    for spot in spots:
        x, y = round(spot.x / scale), round(spot.y / scale)
        if spot.turn:
            uses.append(_use(suit, transform=f"translate({x} {y})rotate({spot.turn})"))
        else:
            uses.append(_use(suit, x=x, y=y))
    return (
        f'<g transform="scale({scale})" stroke-width="{_OUTLINE / scale:.2g}">{"".join(uses)}</g>'
    )


def _pips(card: Card) -> str:
    scale, spots = pip_layout(card)
    pips = _emblems(card.suit, scale, *spots)
    if card.number > 1 or card.suit not in _WREATHS:
        return pips
    x, y, _ = spots[0]
    behind = _use("wreath", x=x, y=y, fill=_WREATHS[card.suit]) + _use("ribbon-behind", x=x, y=y)
    return behind + pips + _use("ribbon", x=x, y=y)


def _figure(card: Card) -> str:
    look = _LOOKS[card.suit]
    name, hand = _FIGURES[card.number]
    horse = _use("horse", fill=look.horse[0], color=look.horse[1]) if name == "rider" else ""
    person = _use(name, fill=look.clothes[0], color=look.clothes[1])
    held = _emblems(card.suit, look.held_scale, Pip(hand.x, hand.y - look.held_rise))
    return horse + person + held + _use("hand", x=hand.x, y=hand.y)


def _icon(suit: Suit) -> str:
    transform = f"translate(50 50){_LOOKS[suit].icon}"
    return f'<g {_PEN} stroke-width="4">{_use(suit, transform=transform)}</g>'


def suit_icon(suit: Suit) -> str:
    """A suit's emblem as a file of its own."""
    return _file(_SUIT_BOX, _icon(suit))


@cache
def card_picture(card: Card) -> str:
    """A card's face as a file of its own."""
    return _file(_CARD_BOX, _face(card))


def row_picture(cards: Sequence[Card | None]) -> str:
    """Cards side by side, `CARD_PITCH` apart, as one file. None is face down."""
    faces = (_face(card) if card else _use("paper") + _use("back") for card in cards)
    body = "".join(
        f'<g transform="translate({place * CARD_PITCH})">{face}</g>'
        for place, face in enumerate(faces)
    )
    return _file(f"0 0 {row_width(len(cards))} {CARD_HEIGHT}", body)


def row_width(cards: int) -> int:
    return (cards - 1) * CARD_PITCH + CARD_WIDTH


def data_url(svg: str) -> str:
    """A file as the `src` of an image: the only SVG that an untrusted notebook shows."""
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


@cache
def _holders() -> dict[str | None, str]:
    """By id, the shape that holds it."""
    return {
        inner.get("id"): tostring(shape, encoding="unicode")
        for shape in fromstring(sprite())[0]
        for inner in shape.iter()
    }


def _file(box: str, body: str) -> str:
    """With only the shapes that the body uses, and those that they use in turn."""
    holders, parts = _holders(), [body]
    for part in parts:
        used = dict.fromkeys(holders[name] for name in re.findall('href="#(.*?)"', part))
        parts.extend([shape for shape in used if shape not in parts])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">'
        f"<defs>{''.join(parts[1:])}</defs>{body}</svg>"
    )
