"""A notebook's Markdown and HTML on its page: formulas drawn, files found, and terms linked."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from functools import cache, lru_cache
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tutor.course.model.chapter import Term
from tutor.course.model.lessons import TERMS
from tutor.course.pages.markdown import FORMULA_MARK, Parsed, parse_markdown
from tutor.course.service.links import Links, is_relative
from tutor.course.service.notebooks import read_notebook
from tutor.text.messages import tr
from tutor.ui.formulas import Typesetter, split_formulas
from tutor.ui.html import Node, el, to_html
from tutor.ui.request import Notebook

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CODE = ("code", "math", "option", "pre", "script", "style", "svg", "textarea")
_UNLINKED = ("a", "summary", *_HEADINGS)
_EMBEDS = ("audio", "embed", "iframe", "img", "source", "video")
_ELSEWHERE = re.compile(r"(?:https?:)?//([^/]+)", re.IGNORECASE)
_NEEDS_NOTEBOOK = re.compile(r"[$\\]|\b(?:src|href)\s*=", re.IGNORECASE)
_UNSERVED = el("small.unserved", " ", tr("(not available on this page)"))
_Attributes = dict[str, str | None]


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


def _plain_name(name: str) -> str:
    return unicodedata.normalize("NFC", unquote(name))


def _pasted(cell: dict[str, Any]) -> dict[str, str]:
    """The data of each picture that was pasted into a cell, by its name."""
    return {
        _plain_name(name): f"data:{kind};base64," + re.sub(r"[^\w+/=]", "", "".join(data))
        for name, forms in (cell.get("attachments") or {}).items()
        for kind, data in forms.items()
        if re.fullmatch(r"(?:image|audio|video)/[\w.+-]+", kind)
    }


class _Rewriter(HTMLParser):
    """Copies HTML, drawing its formulas and giving each file that it names an address."""

    def __init__(self, prose: "Prose") -> None:
        super().__init__()
        self._prose, self._lang = prose, prose.notebook.lang
        self._written: list[str] = []
        self._inside: Counter[str] = Counter()
        self._dead_link = False

    def rewrite(self, html: str) -> str:
        self.feed(html)
        self.close()
        return "".join(self._written)

    def _within(self, *tags: str) -> bool:
        return any(self._inside[tag] for tag in tags)

    def _address(self, written: str) -> str | None:
        return self._prose.links.address(written) if is_relative(written) else written

    def _text(self, text: str) -> str:
        return "".join(map(self._draw, self._prose.typesetter.draw(split_formulas(text))))

    def _draw(self, part: str | Node) -> str:
        return to_html(part, self._lang)

    def _embedded(self, tag: str, source: str, label: str | None) -> str | None:
        """Its address, or else words in its place. A page fetches nothing from another host."""
        if host := _ELSEWHERE.match(source):
            words = label or host[1]
            if tag != "source" or not self._within("video", "audio"):
                way = el("a", words, href=source, target="_blank", rel="noreferrer")
                self._written.append(self._draw(words if self._within("a") else way))
            return None
        address = self._address(source)
        if address is None:
            name = label or unquote(source).removeprefix("attachment:").rpartition("/")[2]
            self._written.append(self._draw(el("span", name, _UNSERVED)))
        return address

    def _mend(self, tag: str, attrs: _Attributes) -> None:
        if tag == "a" and (href := attrs.get("href")):
            attrs["href"] = self._address(href.strip())
            self._dead_link = attrs["href"] is None
        if tag in _EMBEDS and (source := attrs.get("src")):
            attrs["src"] = self._embedded(
                tag, source.strip(), attrs.get("alt") or attrs.get("title")
            )
            if attrs["src"] is None:
                attrs["style"] = "display:none"
        if tag == "link" and _ELSEWHERE.match(attrs.get("href") or ""):
            attrs["href"] = None
        if poster := attrs.get("poster"):
            attrs["poster"] = self._address(poster)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_startendtag(tag, attrs)
        self._inside[tag] += 1

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given: _Attributes = {name: value or "" for name, value in attrs}
        mended = dict(given)
        self._mend(tag, mended)
        if mended == given:
            self._written.append(self.get_starttag_text() or "")
        else:
            kept = (f' {name}="{escape(to)}"' for name, to in mended.items() if to is not None)
            self._written.append(f"<{tag}{''.join(kept)}>")

    def handle_endtag(self, tag: str) -> None:
        self._inside[tag] = max(0, self._inside[tag] - 1)
        self._written.append(f"</{tag}>")
        if tag == "a" and self._dead_link:
            self._written.append(self._draw(_UNSERVED))
            self._dead_link = False

    def handle_data(self, data: str) -> None:
        if self._within("script", "style"):
            self._written.append(data)
        else:
            self._written.append(escape(data, False) if self._within(*_CODE) else self._text(data))


class _MarkdownRewriter(_Rewriter):
    """For Markdown, whose formulas are already found. Its headings get JupyterLab's anchors."""

    def __init__(self, prose: "Prose", cell: dict[str, Any], glossary: bool) -> None:
        super().__init__(prose)
        self._parsed: Parsed = parse_markdown(cell["source"])
        self._pasted, self._glossary, self._seen = _pasted(cell), glossary, set[str]()
        self._heading: int | None = None  # where the one that is open was written
        self._anchor = ""

    def html(self) -> str:
        return self.rewrite(self._parsed.html)

    def _as_written(self, text: str) -> str:
        return FORMULA_MARK.sub(lambda mark: self._parsed.formulas[int(mark[1])].source, text)

    def _address(self, written: str) -> str | None:
        if written.startswith("attachment:"):
            return self._pasted.get(_plain_name(written.removeprefix("attachment:")))
        return super()._address(written)

    def _mend(self, tag: str, attrs: _Attributes) -> None:
        attrs.update({name: self._as_written(value or "") for name, value in attrs.items()})
        super()._mend(tag, attrs)
        if tag != "img" and (
            "color" in attrs or re.search("color|background", attrs.get("style") or "")
        ):
            attrs["class"] = f"{attrs.get('class', '')} tt-tinted"
        if tag in _HEADINGS and "id" not in attrs:
            self._heading, self._anchor = len(self._written), ""

    def _words(self, text: str) -> str:
        html = escape(text, False)
        if not self._glossary or self._within(*_UNLINKED):
            return html
        return link_terms(html, self._lang, self._seen, self._within("strong"))

    def _text(self, text: str) -> str:
        pieces, formulas = enumerate(FORMULA_MARK.split(text)), self._parsed.formulas
        drawn = self._prose.typesetter.draw(formulas[int(p)] if n % 2 else p for n, p in pieces)
        return "".join(self._words(p) if isinstance(p, str) else self._draw(p) for p in drawn)

    def handle_data(self, data: str) -> None:
        if self._heading is not None:
            self._anchor += self._as_written(data).replace(" ", "-")
        super().handle_data(self._as_written(data) if self._within(*_CODE) else data)

    def handle_endtag(self, tag: str) -> None:
        if tag in _HEADINGS and self._heading is not None:
            opening = self._written[self._heading].removesuffix(">")
            self._written[self._heading] = f'{opening} id="{escape(self._anchor)}">'
            self._heading = None
        super().handle_endtag(tag)


class Prose:
    """Draws a notebook's Markdown cells, in order, since a formula may define a macro."""

    def __init__(self, notebook: Notebook, typesetter: Typesetter | None = None) -> None:
        self.notebook, self.links = notebook, Links(notebook)
        self.typesetter = typesetter or Typesetter(macros=True)

    def html(self, cell: dict[str, Any]) -> str:
        parsed = parse_markdown(cell["source"])
        if parsed.formulas or _NEEDS_NOTEBOOK.search(parsed.html):
            return _MarkdownRewriter(self, cell, glossary=True).html()
        return markdown_html(cell["source"], self.notebook.lang)


@lru_cache(maxsize=2000)
def markdown_html(source: str, lang: str) -> str:
    """Markdown that needs nothing from the rest of its notebook, or from its folder."""
    alone = Prose(Notebook(Path(), {}, lang, saved=0))
    return _MarkdownRewriter(alone, {"source": source}, glossary=True).html()


@cache
def _typesetter_of(path: Path) -> Typesetter:
    """A kernel's, which knows the macros of its notebook's Markdown."""
    typesetter = Typesetter(macros=True)
    with suppress(OSError, ValueError):  # it is being saved
        for cell in read_notebook(path).content["cells"]:
            if cell["cell_type"] == "markdown":
                typesetter.learn(split_formulas(cell["source"], markdown=True))
    return typesetter


def markdown_output(source: str, notebook: Notebook) -> str:
    """What a cell shows with `Markdown(...)`."""
    prose = Prose(notebook, _typesetter_of(notebook.path))
    return _MarkdownRewriter(prose, {"source": source}, glossary=False).html()


def html_output(html: str, notebook: Notebook) -> str:
    """What a cell shows as HTML, with its formulas drawn and its files found."""
    if not _NEEDS_NOTEBOOK.search(html):
        return html
    return _Rewriter(Prose(notebook, _typesetter_of(notebook.path))).rewrite(html)
