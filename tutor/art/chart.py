"""Small charts. They take their colours from the page's CSS."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

_PITCH, _BAR, _HEIGHT, _LABELS = 16, 13, 70, 16


def histogram_svg(counts: Mapping[int, int], marked: int) -> str:
    """A bar for each value in order, with a pointer over `marked` and a gap where values skip."""
    tallest, x = max(counts.values()), 0.0
    parts: list[str] = []
    for value in sorted(counts):
        if parts and value - 1 not in counts:
            x += _PITCH / 2
        height = max(1.5, (_HEIGHT - 10) * counts[value] / tallest)
        top, middle = _HEIGHT - height, x + _BAR / 2
        tone = "tt-at" if value == marked else "tt-below" if value < marked else "tt-above"
        pointer = f'<path d="M{middle - 4:g} {top - 9:.1f}h8l-4 7z"/>' if value == marked else ""
        parts.append(
            f'<g class="{tone}">{pointer}'
            f'<rect x="{x:g}" y="{top:.1f}" width="{_BAR}" height="{height:.1f}" rx="2"/>'
            f'<text x="{middle:g}" y="{_HEIGHT + 12}">{value}</text></g>'
        )
        x += _PITCH
    return f'<svg viewBox="0 0 {x:g} {_HEIGHT + _LABELS}" aria-hidden="true">{"".join(parts)}</svg>'


class Point(NamedTuple):
    """A point of a line chart."""

    x: float  # from 0 to 1, as is y
    y: float
    dot: str = ""  # the style of its dot, if it has one
    drop: str = ""  # the style of the stretch that leads to it, if that stands out


def _place(x: float, y: float) -> tuple[str, str]:
    """As shares of the box, so that a chart stretches while its dots and words keep their shape."""
    return f"{100 * x:.2f}%", f"{100 * (1 - y):.2f}%"


def _line(start: tuple[float, float], end: tuple[float, float], tone: str) -> str:
    (x1, y1), (x2, y2) = _place(*start), _place(*end)
    return f'<line class="tt-{tone}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>'


def _span(values: Sequence[float]) -> tuple[int, int]:
    """In percent: the tens on either side of these shares."""
    low, high = 10 * floor(10 * min(values)), 10 * ceil(10 * max(values))
    low = max(0, min(low, 90))
    return low, max(low + 10, min(high, 100))


def line_svg(points: Sequence[Point], rules: Sequence[float] = (), at: float | None = None) -> str:
    """A filled line of percentages, with upright `rules` and a cursor `at` one place."""
    low, high = _span([point.y for point in points])
    points = [point._replace(y=(100 * point.y - low) / (high - low)) for point in points]
    outline = " ".join(f"{100 * p.x:.2f},{100 * (1 - p.y):.2f}" for p in points)
    parts = [
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
        f'<polygon points="{100 * points[0].x:.2f},100 {outline} {100 * points[-1].x:.2f},100"/>'
        "</svg>",
        *(_line((x, 0), (x, 1), "rule") for x in rules),
    ]
    for share in (low, (low + high) // 2, high):
        level = (share - low) / (high - low)
        parts.append(_line((0, level), (1, level), "rule"))
        parts.append(f'<text x="-6" y="{_place(0, level)[1]}" dy="4">{share}%</text>')
    if at is not None:
        parts.append(_line((at, 0), (at, 1), "cursor"))
    parts += [_line(a[:2], b[:2], b.drop or "course") for a, b in pairwise(points)]
    for point in points:
        if point.dot:
            x, y = _place(point.x, point.y)
            parts.append(f'<circle class="tt-{point.dot}" cx="{x}" cy="{y}" r="4"/>')
    return f'<svg aria-hidden="true">{"".join(parts)}</svg>'
