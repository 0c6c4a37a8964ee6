"""QR codes, for a page and for a terminal."""

import io
import sys

import segno

from tutor.art.qr import qr_svg
from tutor.ui.html import Markup, Node, el


def qr_picture(text: str) -> Node:
    return el("span.qr", Markup(qr_svg(text)), aria_hidden=True)


def terminal_qr(text: str) -> str:
    blocks, drawn = (sys.stdout.encoding or "").lower().startswith("utf"), io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=blocks)
    # The blocks are its light squares, so a light terminal would show it inverted.
    line = "\033[97;40m{}\033[0m" if blocks and sys.stdout.isatty() else "{}"
    return "\n".join(map(line.format, drawn.getvalue().splitlines()))
