"""A small HTML tree. Text is always escaped, and takes its language only when rendered."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from html import escape

from tutor.text.messages import say
from tutor.ui.presses import Press

_OWN_ADDRESS = re.compile(
    r"""(<\w[^<>]*?\s(?:href|src|action|formaction|data-(?:root|watch|source))=["'])(?=/(?!/))"""
)
_VOID = ("img", "input", "link", "meta")


class Markup(str):
    """Our own SVG or HTML, which is not escaped."""


@dataclass(frozen=True, slots=True)
class Node:
    """An element: its tag, attributes and children, and what pressing it does."""

    tag: str
    attrs: Mapping[str, object]
    children: tuple[object, ...]
    press: Press | None = None

    def __str__(self) -> str:
        raise TypeError("a tree was taken for words: pass children to `el` alone or in a list")

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            if isinstance(child, Node):
                yield from child.walk()

    def presses(self) -> list[Press]:
        """What the enabled controls in this tree do."""
        return [node.press for node in self.walk() if node.press and "disabled" not in node.attrs]


def el(selector: str, /, *children: object, on: object = None, **attrs: object) -> Node:
    """`el("p.note.big", ...)` is a paragraph with the classes tt-note and tt-big.

    None and False are left out, lists are flattened, and data_key becomes data-key.
    `on=bind(...)` makes the element a control.
    """
    tag, *classes = selector.split(".")
    named: dict[str, object] = {"class": " ".join(f"tt-{c}" for c in classes if c) or None}
    for name, value in attrs.items():
        spelled = name.startswith("aria_") and isinstance(value, bool)
        named[name.replace("_", "-")] = str(value).lower() if spelled else value
    assert isinstance(on, Press | None)
    if on:
        named |= {"data-act": on.act, "data-value": on.value}
    flat = [item for child in children for item in (child if isinstance(child, list) else [child])]
    return Node(
        tag or "div",
        {name: value for name, value in named.items() if value is not None and value is not False},
        tuple(child for child in flat if child is not None and child is not False),
        on,
    )


def instant(time: datetime) -> str:
    """A time as panel.js reads it: milliseconds, as text, so that no language groups the digits."""
    return str(round(time.timestamp() * 1000))


def _value(value: object, lang: str) -> str:
    text = str(value) if isinstance(value, int) else say(value, lang)  # a script reads no 1,000
    return escape(text)


def to_html(item: object, lang: str) -> str:
    """A tree, or any of its leaves, as HTML in one language."""
    if isinstance(item, Markup):
        return item
    if not isinstance(item, Node):
        return escape(say(item, lang))
    attrs = "".join(
        f" {name}" if value is True else f' {name}="{_value(value, lang)}"'
        for name, value in item.attrs.items()
    )
    if item.tag in _VOID:
        return f"<{item.tag}{attrs}>"
    inside = "".join(to_html(child, lang) for child in item.children)
    return f"<{item.tag}{attrs}>{inside}</{item.tag}>"


def under_prefix(html: str, prefix: str) -> str:
    """Moves the app's own addresses under the path at which a proxy serves it.

    Code writes its paths as if there were no prefix, and whoever sends the HTML calls this once.
    """
    return _OWN_ADDRESS.sub(lambda found: found[1] + prefix, html) if prefix else html
