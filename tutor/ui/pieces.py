"""Small parts that many widgets draw: cards, pictures, grids and names."""

from collections.abc import Iterable, Sequence

from tutor.art.deck import card_svg
from tutor.art.qr import qr_svg
from tutor.art.scene import Picture
from tutor.engine.cards import Card, Cards
from tutor.text.cards import card_label
from tutor.text.messages import Message, parts, percent, tr
from tutor.text.names import split_number
from tutor.ui.html import Markup, Node, el


def card(face: Card | None, style: str = "", badge: object = None) -> Node:
    """A card to look at; None is face down."""
    return el(
        f"span.card.{style}",
        Markup(card_svg(face)),
        None if badge is None else el("span.badge", badge),
        role="img",
        aria_label=card_label(face) if face else tr("face-down card"),
        data_key=face and str(face),
    )


def card_row(cards: Cards, marked: Cards = ()) -> Node:
    """Cards side by side. If some are `marked`, the others step back."""
    styles = {face: "marked" if face in marked else "faded" if marked else "" for face in cards}
    return el(".cards", [card(face, style) for face, style in styles.items()])


def picture(shown: Picture) -> Node:
    """A drawing at its own width, or less if there is no room."""
    style = f"display:inline-block;line-height:0;max-width:100%;width:{shown.width}px"
    return el("span.picture", Markup(shown.svg), role="img", aria_label=shown.alt, style=style)


def grid(
    head: Sequence[object], rows: Iterable[Sequence[object]], current: int = -1, style: str = "grid"
) -> Node:
    """An HTML table whose first column heads its rows."""
    body = [
        el(
            "tr",
            el("th", row[0], scope="row"),
            [el("td", cell) for cell in row[1:]],
            aria_current=True if index == current else None,
        )
        for index, row in enumerate(rows)
    ]
    header = el("tr", [el("th", cell, scope="col") for cell in head])
    return el(f"table.{style}", el("thead", header), el("tbody", body))


def meter(label: object, part: int, whole: int) -> Node:
    """A bar that shows `part` of `whole`."""
    figure = tr("{part} of {whole}", part=part, whole=whole)
    return el(
        ".meter",
        el("span", label),
        el("span.figure", el("b", percent(part, whole)), " ", el("small", figure)),
        el("span.bar", el("span", style=f"width:{100 * part / whole:.1f}%")),
    )


def fitted_name(name: object, before: str | None = None) -> list[object]:
    """A name that the page may cut short. A namesake's number is never cut."""
    *start, last = parts(name) if isinstance(name, Message) and name.params else [name]
    words, number = split_number(last) if isinstance(last, str) and not start else (name, "")
    return [el("span.namesake", el("span", before, words), number)] if number else [before, name]


def qr_picture(text: str) -> Node:
    """A QR code, for beside the text that it holds."""
    return el("span.qr", Markup(qr_svg(text)), aria_hidden=True)


def beside(main: object, *side: object, style: str = "") -> Node:
    """A box with a stack of things beside its main part, or under it on a phone."""
    return el(".box", el(".game", main, el(f".stack.{style}", *side)))
