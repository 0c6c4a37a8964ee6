"""Markdown as JupyterLab reads it: its formulas are set aside first, and its HTML is cleaned."""

import re
from functools import lru_cache
from secrets import token_hex
from typing import NamedTuple

import mistune
import nh3

from tutor.course.pages.markdown_rules import SITE, jupyter_rules
from tutor.course.pages.source_code import draw_code
from tutor.ui.formulas import Formula, split_formulas
from tutor.ui.html import to_html

_MARK = f"@@{token_hex(6)}"  # which no text holds
FORMULA_MARK = re.compile(rf"{_MARK}-(\d+)@@")
_PLUGINS = ("strikethrough", "footnotes", jupyter_rules, "task_lists")
# Markdown wants %20 for a space, but older notebooks, and most teachers, do not write it.
_SPACED_NAME = re.compile(
    r"\]\(([^\s<>()\"']+ [^\n<>()\"']*\.(?:ipynb|png|jpe?g|gif|svg|webp|pdf)(?:#[^\s()]*)?)\)", re.I
)
_MEDIA = {"src", "controls", "loop", "muted", "poster", "preload", "type", "width", "height"}
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS
    | {"audio", "big", "font", "iframe", "input", "section", "source", "tfoot", "video"},
    attributes={
        **nh3.ALLOWED_ATTRIBUTES,
        "*": {
            "align",
            "class",
            "dir",
            "hidden",
            "id",
            "lang",
            "style",
            "title",
            "translate",
            "width",
        },
        "a": {"href", "name", "target"},
        "details": {"open"},
        "font": {"color", "face", "size"},
        "input": {"checked", "disabled", "type"},
        "ol": {"start", "type"},
        **dict.fromkeys(("audio", "iframe", "source", "video"), _MEDIA),
    },
    url_schemes=nh3.ALLOWED_URL_SCHEMES | {"attachment", "data"},
    link_rel=None,
)


class Parsed(NamedTuple):
    """HTML whose tags are all closed, with a numbered `FORMULA_MARK` for each formula."""

    html: str
    formulas: tuple[Formula, ...]


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return to_html(draw_code(code, (info or "text").split()[0]), "en")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, f"http://{url}" if re.match(SITE, url) else url, title)


def _unquoted(formula: Formula, before: str) -> Formula:
    """In a quotation, each of its lines begins with >."""
    quoted = before.rpartition("\n")[2].lstrip().startswith(">")
    return formula._replace(tex=re.sub(r"\n[ >]*", "\n", formula.tex)) if quoted else formula


@lru_cache(maxsize=2000)
def parse_markdown(source: str) -> Parsed:
    text, formulas = "", list[Formula]()
    for part in split_formulas(source.replace("\r\n", "\n"), markdown=True):
        if isinstance(part, Formula):
            formulas.append(_unquoted(part, text))
        text += part if isinstance(part, str) else f"{_MARK}-{len(formulas) - 1}@@"
    text = _SPACED_NAME.sub(r"](<\1>)", text)
    renderer = _Renderer(escape=False, allow_harmful_protocols=True)  # the cleaner judges them
    html = mistune.create_markdown(renderer=renderer, plugins=_PLUGINS)(text)
    return Parsed(_CLEANER.clean(str(html)), tuple(formulas))
