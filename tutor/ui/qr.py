"""A QR code on a page."""

from tutor.art.qr import qr_svg
from tutor.ui.html import Markup, Node, el


def qr_picture(text: str) -> Node:
    return el("span.qr", Markup(qr_svg(text)), aria_hidden=True)
