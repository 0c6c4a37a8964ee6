"""Small charts. They take their colours from the page's CSS."""

from collections.abc import Mapping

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
