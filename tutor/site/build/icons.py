"""The home screen's icons: the deck's coin on the felt, as the PNGs that phones ask for."""

import re
from cmath import rect
from importlib.resources import files
from math import tau
from xml.etree.ElementTree import Element, fromstring

from PIL import Image, ImageDraw

_FELT = "#17573b"
_INK = "#2a1e1a"
_PEN = 2.4
_COIN = 100  # across, in the drawing's own units
_CANVAS = 2048  # Pillow smooths no edge, so it draws large and shrinks


def icon(pixels: int, coin: float, rounded: bool = False) -> Image.Image:
    """A square, of whose side the coin takes that share."""
    picture = Image.new("RGBA", (_CANVAS, _CANVAS))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((0, 0, _CANVAS, _CANVAS), _CANVAS // 5 if rounded else 0, _FELT)
    emblems = fromstring((files("tutor.art") / "shapes" / "emblems.svg").read_bytes())
    for shape in emblems.findall("*[@id='tt-o']/*"):
        _paint(draw, shape, coin * _CANVAS / _COIN)
    return picture.resize((pixels, pixels), Image.Resampling.LANCZOS).quantize()


def _paint(draw: ImageDraw.ImageDraw, shape: Element, scale: float) -> None:
    """As much of SVG as the coin uses: a polygon, discs and a ring of dots."""

    def placed(point: complex) -> tuple[float, float]:
        return _CANVAS / 2 + scale * point.real, _CANVAS / 2 + scale * point.imag

    def disc(centre: complex, radius: float, colour: str) -> None:
        corner = complex(radius, radius)
        draw.ellipse((placed(centre - corner), placed(centre + corner)), colour)

    if outline := shape.get("d"):
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", outline)]
        corners = map(complex, numbers[::2], numbers[1::2])
        draw.polygon([placed(corner) for corner in corners], shape.attrib["fill"])
        return
    radius, ink = float(shape.attrib["r"]), shape.get("stroke", _INK)
    half_pen = float(shape.get("stroke-width", _PEN)) / 2
    if dashes := shape.get("stroke-dasharray"):
        dots = round(tau * radius / float(dashes.split()[1]))
        for dot in range(dots):
            disc(rect(radius, tau * dot / dots), half_pen, ink)
    else:
        disc(0, radius + half_pen, ink)
        disc(0, radius - half_pen, shape.attrib["fill"])
