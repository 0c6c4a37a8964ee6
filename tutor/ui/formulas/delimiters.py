"""Finds the formulas in a text by JupyterLab's delimiters, but leaves prices alone."""

import re
from typing import NamedTuple

MAX_FORMULA = 10_000  # characters
_MOST_NESTED = 40  # delimiters inside its braces
_ENVIRONMENT = r"\\begin\{[a-zA-Z]+\*?\}"
_IN_TEXT = re.compile(rf"\\\$|(?P<opens>\$\$?|{_ENVIRONMENT}|\\[(\[])")
# In Markdown, \( is only a bracket, and code holds no formula.
_IN_MARKDOWN = re.compile(
    r"(?P<code>^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ >]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?:.|\n(?!\s*\n))+?(?<!`)(?P=ticks)(?!`))"
    rf"|\\\\?\$|\\`|(?P<opens>\$\$?|{_ENVIRONMENT}|\\\\[(\[])",
    re.MULTILINE,
)
_CURRENCY = re.compile(r"(?<=\bR)\$ ?\d|(?<=\b(?:US|AR))\$ ?\d|(?<=\b[Uu])\$[SsDd]\b|(?<=\d)\$\W")
_AMOUNT = re.compile(r" ?\d(?:[^\\^{]|\\+\$)*")


class Formula(NamedTuple):
    """Its TeX, whether it has a line of its own, and how it was written, delimiters and all."""

    tex: str
    display: bool
    source: str


def _closer(opener: str) -> str:
    return opener.replace("begin", "end").replace("(", ")").replace("[", "]")


def _end(text: str, start: int, closer: str) -> int | None:
    """Where the closer is, outside any braces if it can be. No formula outlasts its paragraph."""
    marks = re.compile(rf"({re.escape(closer)})|(\n\s*\n)|\\.|[{{}}]")
    depth, in_braces = 0, list[int]()
    if text.find(closer, start, start + MAX_FORMULA) < 0:
        return None
    for mark in marks.finditer(text, start, start + MAX_FORMULA):
        if mark[2] or len(in_braces) > _MOST_NESTED:
            break
        if mark[1] and not depth:
            return mark.start()
        if mark[1]:
            in_braces.append(mark.start())
        depth = max(0, depth + (mark[0] == "{") - (mark[0] == "}"))
    return min(in_braces, default=None)


def _is_price(inside: str, after: str) -> bool:
    """As in "$500 y $300", or "$500 con probabilidad $p$": the second $ opens something."""
    if not _AMOUNT.fullmatch(inside):
        return False
    opens = re.match(r" ?\d|[\w\\]", after) or re.search(r"[^\W\d]{3}", inside)
    return after[:1].isdigit() or bool(opens and re.search(r"[\s(*]\Z", inside))


def _formula(text: str, opener: re.Match[str]) -> Formula | None:
    closer = _closer(opener[0])
    end = _end(text, opener.end(), closer)
    if end is None:
        return None
    tex, stop = text[opener.end() : end], end + len(closer)
    if closer == "$" and (
        _CURRENCY.match(text, opener.start()) or _is_price(tex, text[stop : stop + 2])
    ):
        return None
    source = text[opener.start() : stop]
    if closer.endswith("}"):
        return Formula(source, True, source)
    return Formula(tex, closer[-1] == "]" or closer == "$$", source) if tex.strip() else None


def split_formulas(text: str, markdown: bool = False) -> list[str | Formula]:
    r"""The text between the formulas, where `\$` has become a plain $, and the formulas."""
    marks = _IN_MARKDOWN if markdown else _IN_TEXT
    parts: list[str | Formula] = []
    words: list[str] = []
    at = 0
    while mark := marks.search(text, at):
        words.append(text[at : mark.start()])
        if formula := mark["opens"] and _formula(text, mark):
            parts += ["".join(words), formula]
            words, at = [], mark.start() + len(formula.source)
        else:
            words.append("$" if re.fullmatch(r"\\+\$", mark[0]) else mark[0])
            at = mark.end()
    return [part for part in (*parts, "".join(words) + text[at:]) if part]
