"""Small parts that many widgets draw: cards, buttons, tables and feedback."""

from collections.abc import Iterable, Sequence

from tutor.art.deck import card_svg, suit_svg
from tutor.art.qr import qr_svg
from tutor.art.scene import Picture
from tutor.engine.cards import Card, Cards, Suit
from tutor.text.cards import card_label
from tutor.text.messages import Message, capital, parts, percent, tr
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


def card_button(
    face: Card, act: str, style: str = "", badge: object = None, **attrs: object
) -> Node:
    return el(
        f"button.card.{style}",
        Markup(card_svg(face)),
        None if badge is None else el("span.badge", badge, aria_hidden=True),
        type="button",
        aria_label=card_label(face),
        data_key=str(face),
        data_act=act,
        data_value=str(face),
        **attrs,
    )


def card_row(cards: Cards, marked: Cards = ()) -> Node:
    """Cards side by side. If some are `marked`, the others step back."""
    styles = {face: "marked" if face in marked else "faded" if marked else "" for face in cards}
    return el(".cards", [card(face, style) for face, style in styles.items()])


def picture(shown: Picture) -> Node:
    """A drawing at its own width, or less if there is no room."""
    style = f"display:inline-block;line-height:0;max-width:100%;width:{shown.width}px"
    return el("span.picture", Markup(shown.svg), role="img", aria_label=shown.alt, style=style)


def button(
    label: object,
    act: str,
    value: str = "",
    style: str = "",
    detail: object = None,
    **attrs: object,
) -> Node:
    small = [el("span.hidden", " · "), el("small", detail)] if detail else None
    return el(
        f"button.button.{style}",
        el("span", label),
        small,
        type="button",
        data_key=f"{act}:{value}",
        data_act=act,
        data_value=str(value),
        **attrs,
    )


def switch(
    label: object, act: str, options: Iterable[tuple[str, object]], chosen: str, style: str = ""
) -> Node:
    """Buttons of which one is pressed."""
    buttons = [button(text, act, value, aria_pressed=value == chosen) for value, text in options]
    return el(f".switch.{style}", buttons, role="group", aria_label=label)


def confirmation(question: Message, yes: Node, back: Message, act: str, key: str) -> Node:
    """The way `back` sends `act`. It is on the right, where the finger has just been."""
    tools = el(".tools", yes, button(back, act, style="primary", data_focus=True))
    return el(".warning", el("p", question), tools, data_key=key, data_reveal=True)


def grid(head: Sequence[object], rows: Iterable[Sequence[object]], current: int = -1) -> Node:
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
    return el("table.grid", el("thead", header), el("tbody", body))


def meter(label: object, part: int, whole: int) -> Node:
    """A bar that shows `part` of `whole`."""
    figure = tr("{part} of {whole}", part=part, whole=whole)
    return el(
        ".meter",
        el("span", label),
        el("span.figure", el("b", percent(part, whole)), " ", el("small", figure)),
        el("span.bar", el("span", style=f"width:{100 * part / whole:.1f}%")),
    )


def suit_switch(chosen: Suit) -> Node:
    options = [(suit, [Markup(suit_svg(suit)), capital(suit)]) for suit in Suit]
    return switch(tr("Suit"), "suit", options, chosen, "suits")


def fitted_name(name: object, before: str | None = None) -> list[object]:
    """A name that the page may cut short. A namesake's number is never cut."""
    *start, last = parts(name) if isinstance(name, Message) and name.params else [name]
    words, number = split_number(last) if isinstance(last, str) and not start else (name, "")
    return [el("span.namesake", el("span", before, words), number)] if number else [before, name]


def qr_picture(text: str) -> Node:
    """A QR code, for beside the text that it holds."""
    return el("span.qr", Markup(qr_svg(text)), aria_hidden=True)
