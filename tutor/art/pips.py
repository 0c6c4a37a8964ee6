"""Where the pips go on the cards from 1 to 7."""

from typing import NamedTuple

from tutor.engine.cards import Card, Suit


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
