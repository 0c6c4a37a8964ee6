"""Printed text, as a terminal would leave it."""

import re

from tutor.ui.html import Node, el

MOST_CHARACTERS = 200_000  # of one run of text; past that, its middle is left out
_OVERWRITTEN = re.compile(r"^.*\r(?=[^\r\n])", re.MULTILINE)


def _settled(text: str) -> str:
    text = _OVERWRITTEN.sub("", text) if "\r" in text else text
    if "\x08" not in text:
        return text
    kept: list[str] = []
    for character in text:
        if character != "\x08":
            kept.append(character)
        elif kept and kept[-1] != "\n":
            kept.pop()
    return "".join(kept)


def shortened(text: str) -> str:
    """Its start and its end, with room to spare so that the next `print` need not cut it again."""
    if len(text) <= MOST_CHARACTERS or len(text := _settled(text)) <= MOST_CHARACTERS * 3 // 4:
        return text
    start, end = text[: MOST_CHARACTERS // 2], text[-MOST_CHARACTERS // 4 :]
    start, end = start.rpartition("\n")[0] or start, end.partition("\n")[2] or end
    return f"{start}\n⋮\n{end}"


def _coloured(text: str) -> list[Node]:
    """The page's style makes each colour legible on its theme."""
    from rich.console import Console
    from rich.text import Text

    spans = []
    for words, style, _ in Text.from_ansi(text, end="").render(Console(color_system=None)):
        rules = []
        if style and style.bgcolor and not style.bgcolor.is_default:
            red, green, blue = behind = style.bgcolor.get_truecolor()
            ink = "#000" if 0.3 * red + 0.59 * green + 0.11 * blue > 110 else "#fff"
            rules.append(f"background:{behind.hex};color:{ink}")
        elif style and style.color and not style.color.is_default:
            rules.append(f"--tt-ansi:{style.color.get_truecolor().hex}")
        if style:
            rules += ["font-weight:700"] if style.bold else []
            rules += ["font-style:italic"] if style.italic else []
            rules += ["text-decoration:underline"] if style.underline else []
        spans.append(el("span", words, style=";".join(rules) or None))
    return spans


def draw_text(text: str) -> Node:
    """Lines that are laid out in columns scroll sideways; any others wrap."""
    text = _settled(shortened(text)).replace("\r", "").rstrip("\n")
    columns = len(re.findall(r"^.*?\S(?:  +|\t| ?[|│] ?)\S", text, re.MULTILINE)) > 1
    inside = _coloured(text) if "\x1b" in text else text
    return el("pre.printed.columns" if columns else "pre.printed", el("samp", inside))
