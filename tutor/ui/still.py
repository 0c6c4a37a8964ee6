"""A widget as a still picture, which a notebook is saved with and shows where no widget is live.

An untrusted notebook shows no style sheet, SVG or control. So a component's tree is flattened into
text and images, with a few inline styles, and without whatever is only there to be pressed.
"""

import re
from itertools import groupby
from xml.etree.ElementTree import fromstring

from tutor.art.deck import CARD_WIDTH, data_url, row_picture, row_width
from tutor.engine.cards import Card
from tutor.text.cards import card_label
from tutor.text.messages import joined, tr
from tutor.ui.formulas.plain_text import words
from tutor.ui.html import Markup, Node, el, to_html

_CARD = re.compile(r'href="#tt-card-(\w+)"')
_STRIP = 5  # cards in one image: they share their shapes, and fit a phone
_CARD_PX, _SMALL_CARD_PX = 54, 30
_EDGE = "1px solid rgba(128,128,128,0.5)"
_STACK = "display:grid;gap:8px"
_ROW = "display:flex;flex-wrap:wrap;align-items:center;gap:8px"
_CENTRED = f"{_ROW};justify-content:center;text-align:center"
_CHIP = f"display:inline-block;padding:3px 10px;border-radius:10px;border:{_EDGE}"
_CHART = (
    "<style>g{fill:#9a8c72;font:10px sans-serif;text-anchor:middle}.tt-at{fill:#2f9e68}</style>"
)
_LOOKS = {
    name: look
    for names, look in {
        "felt": f"{_STACK};padding:10px;border-radius:12px;background-color:#17573b;color:#f6f1e2",
        "cards score pictures peeks tricks ring weighing": _CENTRED,
        "switch calls answers stats sums other-tables reply player pile": _ROW,
        "suit": f"{_CENTRED};gap:3px",
        "rung": f"{_ROW};justify-content:space-between;padding:2px 0;border-top:{_EDGE}",
        "both-hands": f"{_CENTRED};gap:24px",
        "words": "flex:1",
        "worked held-up": "display:flex;align-items:center;gap:12px",
        "stack examples scene tens box game moments customs": _STACK,
        "button stat chip other-table chair": _CHIP,
        "pill mano pie": "font-style:italic",
        "captioned": "display:grid;justify-items:center;align-self:flex-start",
        "coach": "padding:4px 10px;border-left:4px solid #f3c445",
        "eyebrow ask plot-title": "font-weight:bold",
        "fine label caption": "font-size:12px",
        "big": "font-size:22px;color:#f3c445",
        "bubble": "padding:3px 9px;border-radius:12px;background-color:#fffdf8;color:#26211a",
        "plot-area": "display:flex;gap:2px",
        "plot-column": "flex:1;min-width:0;display:grid;justify-items:center;font-size:11px",
        "plot-bar": "display:flex;align-items:flex-end;width:100%;height:90px",
        "plot-fill": "width:100%;background-color:#2f9e68",
    }.items()
    for name in names.split()
}
_LEFT_OUT = {"hidden", "tools", "slider", "suits", "gallery", "badge", "order", "thirds", "halves"}
_LEFT_OUT |= {"plot-scale", "plot-key", "plot-dot", "ten-discs"}
_CHOICES = {"switch", "calls", "answers"}  # their buttons say what there is to choose from
_KEPT_TAGS = {"b", "small", "code", "br", "table", "thead", "tbody", "tr", "th", "td"}


def still_html(tree: Node | None, lang: str) -> str:
    """The picture of `tree`, over a line that says how to get the widget itself."""
    note = el("small", el("i", "▶ ", tr("Run this cell to try it.")))
    look = f"max-width:620px;padding:10px;border-radius:14px;border:{_EDGE};{_STACK}"
    return to_html(el("", tree and _flat(tree, _CARD_PX), note, style=look), lang)


def _classes(node: Node) -> list[str]:
    return [name.removeprefix("tt-") for name in str(node.attrs.get("class", "")).split()]


def _flat(node: Node, card_px: int) -> Node | None:
    classes = _classes(node)
    if node.tag in ("details", "form", "input") or _LEFT_OUT.intersection(classes):
        return None
    if node.tag == "img" or (not classes and "style" in node.attrs):  # it is a picture already
        return node
    if "picture" in classes:
        return _image(str(node.children[0]), node.attrs["aria-label"], node.attrs["style"])
    card_px = _SMALL_CARD_PX if {"rung", "plot-column", "pile"}.intersection(classes) else card_px
    lists_choices = not _CHOICES.isdisjoint(classes)
    shown = [child for child in node.children if lists_choices or not _is_command(child)]
    children: list[object] = []
    for are_cards, run in groupby(shown, lambda child: bool(_faces(child))):
        if are_cards:
            children += _strips([face for child in run for face in _faces(child)], card_px)
        else:
            children += [_leaf(child, card_px) for child in run]
    children = [child for child in children if child is not None and child != ""]
    if not children and node.tag not in _KEPT_TAGS and "plot-fill" not in classes:
        return None
    # A solved chart's decimals are not the same on every computer.
    own = re.sub(r"\.\d%", "%", str(node.attrs.get("style", "")))
    looks = [*map(_LOOKS.get, classes), own]
    if node.attrs.get("aria-pressed") == "true" and "button" in classes:
        looks.append("background-color:#17603f;color:#fff")
    tag = node.tag if node.tag in _KEPT_TAGS else "span" if node.tag == "span" else "div"
    # Style sheets set these apart; here a space does.
    spaced = [part for child in children for part in _spaced(child)]
    return el(tag, spaced, style=";".join(filter(None, looks)) or None)


def _is_command(child: object) -> bool:
    classes = _classes(child) if isinstance(child, Node) else []
    return "button" in classes and "fold" not in classes


def _spaced(child: object) -> list[object]:
    apart = isinstance(child, Node) and child.tag in ("b", "small", "span")
    return [" ", child, " "] if apart else [child]


def _faces(child: object) -> list[Card | None]:
    """The cards that a child is, if it is nothing else. None is face down."""
    if isinstance(child, Node) and "card" in _classes(child):
        child = child.children[0]
    names = _CARD.findall(child) if isinstance(child, Markup) else []
    return [None if name == "back" else Card(name) for name in names]


def _strips(faces: list[Card | None], card_px: int) -> list[Node]:
    images = []
    for start in range(0, len(faces), _STRIP):
        strip = faces[start : start + _STRIP]
        names = (card_label(face) if face else tr("face-down card") for face in strip)
        width = round(card_px * row_width(len(strip)) / CARD_WIDTH)
        images.append(_image(row_picture(strip), joined(*names, by=", "), f"width:{width}px"))
    return images


def _leaf(child: object, card_px: int) -> object:
    if isinstance(child, Node):
        return _flat(child, card_px)
    if not isinstance(child, Markup):
        return child
    if child.startswith("<math"):
        return " ".join(words(fromstring(child)).split())
    svg = child.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    is_chart = 'class="tt-at"' in svg
    svg = svg.replace(">", f">{_CHART}", 1) if is_chart else svg
    return _image(svg, "", f"width:{480 if is_chart else 200}px")


def _image(svg: str, alt: object, size: object) -> Node:
    look = f"{size};max-width:100%;margin:0;vertical-align:middle"
    return el("img", src=data_url(svg), alt=alt, style=look)
