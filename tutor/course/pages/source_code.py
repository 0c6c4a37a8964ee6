"""Code that is shown on a page, in colour: a cell's, or a fenced block of Markdown."""

from functools import lru_cache

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from tutor.ui.html import Markup, Node, el


@lru_cache(maxsize=500)
def draw_code(source: str, language: str = "python") -> Node:
    """Each line knows its indentation, so that on a phone it wraps without leaving its block."""
    try:
        lexer = get_lexer_by_name(language, tabsize=4)
    except ClassNotFound:
        return draw_code(source, "text")
    html = highlight(source, lexer, HtmlFormatter(nowrap=True))
    lines = [
        el("span", Markup(f"{line}\n"), style=f"--tt-indent:{_indent(line)}ch")
        for line in html.removesuffix("\n").split("\n")
    ]
    return el("pre.source", el("code", lines), translate="no")


def _indent(html: str) -> int:
    text = html.partition(">")[2] if html.startswith("<") else html
    return len(text) - len(text.lstrip(" "))
