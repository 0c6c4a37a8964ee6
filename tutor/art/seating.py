"""A table seen from above, for showing how the deal goes round.

Chair 0 is at the bottom, and each next chair is on the right of the one before.
"""

from collections.abc import Mapping, Sequence
from html import escape
from math import cos, radians, sin
from typing import NamedTuple

from tutor.art.deck import BACK, FELT

_CHAIR, _HELD, _PILE = 112, 62, 56  # from the centre
_GOLD, _CREAM, _INK = "#f3c445", "#fffaee", "#26211a"
_CARD = f'width="18" height="27" rx="2.5" fill="{BACK}" stroke="{_CREAM}" stroke-width="1.5"'
_ARMS = "M-27 78Q-40 118 0 120Q40 118 27 78"
_DEAL_SECONDS = 2.4


class SeatingPlan(NamedTuple):
    """Who sits where, and how far the deal has gone."""

    names: Sequence[str]  # by chair
    deck: int  # the chair that has it, or that has left it on its right
    dealt: bool = False
    put_down: bool = False
    cut: bool = False
    lit: int | None = None
    tags: Mapping[int, str] = {}


def seating_svg(table: SeatingPlan) -> str:
    """A file of its own. In a page, its classes let the deck and the cards move."""
    chairs = len(table.names)
    turn = 360 / chairs
    deck = table.deck * turn + table.put_down * min(turn, 90) / 2
    parts = [
        f'<rect x="-145" y="-145" width="290" height="290" rx="14" fill="{FELT}"/>',
        '<circle r="90" fill="#1d6b48" stroke="#7a4d28" stroke-width="6"/>',
        *(_player(table, chair, chair * turn) for chair in range(chairs)),
        f"<g>{_cards(table.deck, chairs) if table.dealt else ''}</g>",
        f'<g class="tt-pile" transform="rotate({-deck:g})">{_pile(table.cut)}</g>',
    ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-145 -145 290 290" font-weight="700"'
        f' font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _player(table: SeatingPlan, chair: int, angle: float) -> str:
    """With both arms on the table, so that it is plain which way they face."""
    x, y = round(_CHAIR * sin(radians(angle))), round(_CHAIR * cos(radians(angle)))
    colour = _GOLD if chair == table.lit else "#e9e2cf"
    tag = table.tags.get(chair)
    label = (
        f'<text x="{x}" y="{y + 13}" font-size="11" font-weight="400">{escape(tag or "")}</text>'
    )
    return (
        f'<g fill="{_INK}"><path transform="rotate({-angle:g})" d="{_ARMS}"'
        f' fill="none" stroke="{colour}" stroke-width="9" stroke-linecap="round"/>'
        f'<circle cx="{x}" cy="{y}" r="24" fill="{colour}" stroke="{FELT}" stroke-width="2"/>'
        f'<text x="{x}" y="{y + (0 if tag else 5)}" font-size="14">'
        f"{escape(table.names[chair])}</text>{label if tag else ''}</g>"
    )


def _cards(dealer: int, chairs: int) -> str:
    """One at a time, from the dealer's right."""
    cards = []
    for index in range(3 * chairs):
        angle = (dealer + 1 + index) % chairs * 360 / chairs
        delay = _DEAL_SECONDS * index / (3 * chairs)
        fan = f"rotate({-angle:g})translate(0 {_HELD + 26})rotate({(index // chairs - 1) * 16})"
        cards.append(
            f'<g transform="{fan}"><rect class="tt-dealt" style="animation-delay:{delay:.2f}s"'
            f' x="-9" y="-34" {_CARD}/></g>'
        )
    return "".join(cards)


def _pile(cut: bool) -> str:
    spots = [(-13, 0), (-13, 3), (13, 0), (13, 3)] if cut else [(0, rise) for rise in (0, 2, 4, 6)]
    return "".join(f'<rect x="{x - 9}" y="{_PILE - rise}" {_CARD}/>' for x, rise in spots)
