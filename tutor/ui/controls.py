"""Buttons, fields and timers, each bound to the method that it calls."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from tutor.art.deck import card_svg, suit_svg
from tutor.engine.cards import Card, Suit
from tutor.text.cards import card_label
from tutor.text.messages import Message, capital, tr
from tutor.ui.html import Markup, Node, el
from tutor.ui.presses import Args, Spoken, bind, bind_input

T = TypeVar("T")


def button(
    label: object,
    method: Callable[[*Args], Spoken],
    *args: *Args,
    style: str = "",
    detail: object = None,
    **attrs: object,
) -> Node:
    """A button that calls `method(*args)`. `detail` is a smaller line under its label."""
    press = bind(method, *args)
    small = [el("span.hidden", " · "), el("small", detail)] if detail else None
    key = f"{press.act}:{press.value}"
    words = el("span", label), small
    return el(f"button.button.{style}", *words, type="button", data_key=key, on=press, **attrs)


def card_button(
    face: Card,
    method: Callable[[Card], Spoken],
    style: str = "",
    badge: object = None,
    **attrs: object,
) -> Node:
    """A card that calls `method(face)`."""
    return el(
        f"button.card.{style}",
        Markup(card_svg(face)),
        None if badge is None else el("span.badge", badge, aria_hidden=True),
        type="button",
        aria_label=card_label(face),
        data_key=str(face),
        on=bind(method, face),
        **attrs,
    )


def switch(
    label: object,
    method: Callable[[T], Spoken],
    options: Iterable[tuple[T, object]],
    chosen: T | None,
    style: str = "",
) -> Node:
    """A button for each (value, label) in `options`, with the `chosen` one shown as pressed."""
    buttons = [button(text, method, value, aria_pressed=value == chosen) for value, text in options]
    return el(f".switch.{style}", buttons, role="group", aria_label=label)


def confirmation(
    question: Message, yes: Node, back: Message, go_back: Callable[[], Spoken], key: str
) -> Node:
    """An "are you sure?". The way back is on the right, where the finger has just been."""
    tools = el(".tools", yes, button(back, go_back, style="primary", data_focus=True))
    return el(".warning", el("p", question), tools, data_key=key, data_reveal=True)


def slider(
    method: Callable[[int], Spoken], most: int, at: int, style: str = "", **attrs: object
) -> Node:
    """A slider that calls `method` with a number from 0 to `most`."""
    press = bind_input(method, lambda number: 0 <= number <= most)
    return el(f"input.{style}", type="range", min=0, max=most, value=at, on=press, **attrs)


def timer(method: Callable[[], Spoken], after_ms: int = 0) -> Node:
    """Has the page call `method` once it has shown this for `after_ms`."""
    return el("span", on=bind(method), data_after=after_ms)


def suit_switch(method: Callable[[Suit], Spoken], chosen: Suit) -> Node:
    """A button for each suit, with its emblem."""
    options = [(suit, [Markup(suit_svg(suit)), capital(suit)]) for suit in Suit]
    return switch(tr("Suit"), method, options, chosen, "suits")
