"""Where the pips go on the cards from 1 to 7."""

from typing import NamedTuple

from tutor.engine.cards import Card, Suit


class Spot(NamedTuple):
    """An emblem's centre on the card, and its clockwise turn in degrees."""

    x: float
    y: float
    turn: int = 0


class Layout(NamedTuple):
    scale: float
    spots: tuple[Spot, ...]


def _grid(xs: tuple[int, ...], ys: tuple[int, ...]) -> tuple[Spot, ...]:
    return tuple(Spot(x, y) for y in ys for x in xs)


def _facing(xs: tuple[int, ...], y: int) -> tuple[Spot, ...]:
    """A row at the top, and the same row turned over at the bottom."""
    return (*_grid(xs, (y,)), *(Spot(200 - x, 310 - y, 180) for x in xs))


_CENTRE = Spot(100, 155)

_COINS = {
    1: Layout(1.56, (_CENTRE,)),
    2: Layout(0.98, _grid((100,), (95, 215))),
    3: Layout(0.76, (Spot(134, 72), _CENTRE, Spot(66, 238))),
    4: Layout(0.7, _grid((59, 141), (105, 205))),
    5: Layout(0.62, (*_grid((56, 144), (98, 212)), _CENTRE)),
    6: Layout(0.6, _grid((64, 136), (90, 155, 220))),
    7: Layout(0.53, (*_grid((68, 132), (74, 178, 236)), Spot(100, 126))),
}

_CUPS = {
    1: Layout(1.62, (Spot(100, 162),)),
    2: Layout(1, _grid((100,), (91, 219))),
    3: Layout(0.82, (Spot(100, 88), *_grid((59, 141), (197,)))),
    4: Layout(0.72, _grid((62, 138), (108, 203))),
    5: Layout(0.6, (*_grid((47, 153), (102, 209)), _CENTRE)),
    6: Layout(0.58, _grid((72, 128), (81, 155, 229))),
    7: Layout(0.56, (*_grid((72, 128), (81, 229)), *_grid((46, 100, 154), (155,)))),
}

_SWORDS = {
    1: Layout(1.3, (_CENTRE,)),
    2: Layout(1.06, (Spot(70, 158), Spot(130, 152, 180))),
    3: Layout(0.88, (Spot(52, 156), Spot(100, 155, 180), Spot(148, 156))),
    4: Layout(0.62, _facing((70, 130), 88)),
    5: Layout(0.6, (*_facing((60, 140), 86), Spot(100, 126))),
    6: Layout(0.56, _facing((60, 104, 148), 92)),
    7: Layout(0.55, (*_facing((59, 103, 147), 79), Spot(100, 155, 90))),
}

_CLUBS = {
    **_SWORDS,
    2: Layout(1.06, (Spot(66, 168), Spot(134, 142, 180))),
    3: Layout(0.95, (Spot(88, 176, -36), Spot(112, 176, 36), Spot(100, 130))),
    4: Layout(0.62, _facing((72, 128), 89)),
    5: Layout(0.56, (*_facing((68, 132), 80), Spot(100, 155, 90))),
    6: Layout(0.58, _facing((64, 104, 144), 93)),
    7: Layout(0.55, (*_facing((63, 104, 145), 81), Spot(100, 155, 90))),
}

_LAYOUTS = {Suit.OROS: _COINS, Suit.COPAS: _CUPS, Suit.ESPADAS: _SWORDS, Suit.BASTOS: _CLUBS}


def layout(card: Card) -> Layout:
    return _LAYOUTS[card.suit][card.number]
