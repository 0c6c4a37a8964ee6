"""Linking the game's words in a piece of prose to the glossary."""

import re
from functools import cache

from tutor.course.model.glossary import TERMS, Term

_UNLINKED = ("a", "code", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "script", "style", "summary")


@cache
def _finder(lang: str, bold: bool) -> tuple[re.Pattern[str], dict[str, Term]]:
    terms = {
        form.removeprefix("*"): term
        for term in TERMS
        for form in term.forms(lang)
        if bold or not form.startswith("*")
    }
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])(?:{longest_first})(?![\w-])", re.IGNORECASE), terms


def link_terms(html: str, lang: str) -> str:
    """Only a term's first use and its bold ones, or a paragraph would be all links."""
    seen: set[str] = set()
    inside: list[str] = []

    def link(found: re.Match[str]) -> str:
        term = terms.get(found[0].lower())
        if term is None or (term.id in seen and "strong" not in inside):
            return found[0]
        seen.add(term.id)
        return f'<a class="tt-term" href="/glossary#{term.id}"><span>{found[0]}</span></a>'

    parts = re.split(r"(<[^>]*>)", html)
    for index, part in enumerate(parts):
        if tag := re.match(r"<(/?)(\w+)", part):
            if not tag[1]:
                inside.append(tag[2])
            elif tag[2] in inside:
                inside.remove(tag[2])
        elif not part.startswith("<") and not set(inside) & set(_UNLINKED):
            pattern, terms = _finder(lang, "strong" in inside)
            parts[index] = pattern.sub(link, part)
    return "".join(parts)
