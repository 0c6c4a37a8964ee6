"""A side's score as it is kept at the table: in squares of matchsticks."""

from math import ceil
from typing import NamedTuple

_HEIGHT = 30
_PITCH = 34  # from one square to the next
_DIVIDE = 6  # the extra room between malas and buenas


class _Stick(NamedTuple):
    """From the foot at (x, y) to the head at (x + dx, y + dy)."""

    x: int
    y: int
    dx: int
    dy: int


# Each head points at the next match's foot, so no two heads meet.
_SQUARE = (
    _Stick(6, 24, 0, -17),
    _Stick(8, 4, 17, 0),
    _Stick(28, 6, 0, 17),
    _Stick(26, 26, -17, 0),
    _Stick(11, 21, 11, -11),
)


def tally_svg(points: int, target: int) -> str:
    """The malas, a divider and the buenas, for a dark background.

    Matches not yet earned are ghosts, so the size depends on the target alone. Points past
    the target are not drawn.
    """
    malas = ceil(target / 2)
    divider = _span(malas) + _DIVIDE // 2
    start = _span(malas) + _DIVIDE
    sticks = _sticks(malas, 0) + _sticks(target - malas, start)
    count = max(points, 0)
    earned, ghosts = sticks[:count], sticks[count:]
    heads = "".join(f"M{stick.x + stick.dx} {stick.y + stick.dy}h.1" for stick in earned)
    return (
        f'<svg viewBox="0 0 {start + _span(target - malas)} {_HEIGHT}" aria-hidden="true">'
        '<g fill="none" stroke-linecap="round">'
        f'<path stroke="#fff" stroke-opacity=".55" stroke-width="1.3" d="M{divider} 1V29"/>'
        f'<path stroke="#fff" stroke-opacity=".17" stroke-width="2" d="{_lines(ghosts)}"/>'
        f'<path stroke="#f5dca4" stroke-width="2.7" d="{_lines(earned)}"/>'
        f'<path stroke="#ff5240" stroke-width="4.8" d="{heads}"/>'
        "</g></svg>"
    )


def _span(count: int) -> int:
    return ceil(count / len(_SQUARE)) * _PITCH


def _sticks(count: int, left: int) -> list[_Stick]:
    sticks = []
    for index in range(count):
        square, side = divmod(index, len(_SQUARE))
        stick = _SQUARE[side]
        sticks.append(stick._replace(x=left + square * _PITCH + stick.x))
    return sticks


def _lines(sticks: list[_Stick]) -> str:
    return "".join(f"M{x} {y}l{dx} {dy}" for x, y, dx, dy in sticks)
