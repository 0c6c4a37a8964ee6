"""A notebook's cells as HTML: its Markdown with pictures inside it and the game's words linked."""

import mimetypes
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import mistune

from tutor.course.model.chapter import Term
from tutor.course.model.lessons import TERMS
from tutor.ui.request import Notebook

MAX_PICTURE_BYTES = 2 * 2**20
# Where terms matter or are not linked: by mistune's name for it, or by a tag written as HTML.
_BOLD = "strong"
_UNLINKED = (
    *("link", "image", "heading"),
    *("a", "code", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "script", "style", "summary"),
)
_SOURCE = re.compile(r"""(<img\b[^>]*?\bsrc=)(["'])(.*?)\2""")


@cache
def _finder(lang: str, bold: bool) -> tuple[re.Pattern[str], dict[str, Term]]:
    """A form that begins with * is an everyday word too, and so counts only in bold."""
    terms = {
        form.removeprefix("*"): term
        for term in TERMS
        for form in term.forms(lang)
        if bold or not form.startswith("*")
    }
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])(?:{longest_first})(?![\w-])", re.IGNORECASE), terms


def link_terms(text: str, lang: str, seen: set[str], bold: bool = False) -> str:
    """Links a term only at its first use and in bold, or a paragraph would be all links."""
    pattern, terms = _finder(lang, bold)

    def link(found: re.Match[str]) -> str:
        term = terms.get(found[0].lower())
        if term is None or (term.id in seen and not bold):
            return found[0]
        seen.add(term.id)
        return f'<a class="tt-term" href="/glossary#{term.id}"><span>{found[0]}</span></a>'

    return pattern.sub(link, text)


class _ProseRenderer(mistune.HTMLRenderer):
    """Renders one cell. `picture` gives a picture's data by its name, if it has any."""

    def __init__(self, lang: str, picture: Callable[[str], str | None]) -> None:
        super().__init__(escape=False)
        self._lang, self._picture = lang, picture
        self._seen: set[str] = set()
        self._inside: Counter[str] = Counter()

    def _linked(self, text: str) -> str:
        if any(self._inside[name] for name in _UNLINKED):
            return text
        return link_terms(text, self._lang, self._seen, bool(self._inside[_BOLD]))

    def render_token(self, token: dict[str, Any], state: mistune.BlockState) -> str:
        self._inside[token["type"]] += 1
        html = super().render_token(token, state)
        self._inside -= Counter([token["type"]])
        return html

    def text(self, text: str) -> str:
        return self._linked(super().text(text))

    def image(self, text: str, url: str, title: str | None = None) -> str:
        # mistune takes that scheme, and the data of most kinds of picture, for harmful.
        return self.inline_html(super().image(text, url.removeprefix("attachment:"), title))

    def inline_html(self, html: str) -> str:
        """One tag."""
        if source := _SOURCE.match(html):
            data = self._picture(unquote(unescape(source[3])))
            return f'{source[1]}"{data}"{html[source.end() :]}' if data else html
        if tag := re.match(r"<(/?)(\w+)", html):
            self._inside[tag[2]] = max(0, self._inside[tag[2]] + (-1 if tag[1] else 1))
        return html

    def block_html(self, html: str) -> str:
        parts = re.split(r"(<[^>]*>)", html)
        drawn = (self.inline_html(p) if p.startswith("<") else self._linked(p) for p in parts)
        return super().block_html("".join(drawn))


def _render(source: str, lang: str, picture: Callable[[str], str | None]) -> str:
    renderer, plugins = _ProseRenderer(lang, picture), ("strikethrough", "footnotes", "table")
    return str(mistune.create_markdown(renderer=renderer, plugins=plugins)(source))


@lru_cache(maxsize=2000)
def markdown_html(source: str, lang: str) -> str:
    """Markdown that has no picture to put inside it."""
    return _render(source, lang, lambda _name: None)


def _picture(cell: dict[str, Any], folder: Path, name: str) -> str | None:
    """One pasted into the cell, or a file under the notebook's folder, which no route serves."""
    for kind, data in cell.get("attachments", {}).get(name.removeprefix("attachment:"), {}).items():
        if re.fullmatch(r"image/[\w.+-]+", kind):
            return f"data:{kind};base64," + re.sub(r"[^\w+/=]", "", "".join(data))
    with suppress(OSError, ValueError):
        path = (folder / name).resolve()
        kind = mimetypes.guess_type(path)[0] or ""
        inside = path.is_relative_to(folder.resolve())
        if inside and kind.startswith("image/") and path.stat().st_size <= MAX_PICTURE_BYTES:
            return f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
    return None


def prose_html(cell: dict[str, Any], notebook: Notebook) -> str:
    """A Markdown cell. One with pictures is not cached, since their files may change."""
    source = cell["source"]
    if "![" in source or "<img" in source:
        return _render(source, notebook.lang, partial(_picture, cell, notebook.path.parent))
    return markdown_html(source, notebook.lang)
