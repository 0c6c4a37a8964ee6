"""Titles, totals and other text that stands where a name could."""

import re

from tutor.school.roster.cells import words
from tutor.school.roster.names import is_given
from tutor.school.roster.vocabulary import LABEL_COMPANY, LABELS, PUPILS, TITLES
from tutor.text.messages import tr

TITLE = tr("a title, a note or a total")
_NOTE = re.compile(r"^# |:( |$)|\d/\d\d?/\d\d|\d{4}-\d\d-\d\d|^\d\d?(\.?[°ºª]|[a-z]{2}\b| ?[A-Z]$)")


def is_label(text: str) -> bool:
    """Made of nothing but the words of a label: "Points Possible", "Média da turma"."""
    found = {word for word in words(text) if not word[0].isdigit()}
    counted = text[:1].isdigit() and {word.removesuffix("s") for word in found} & PUPILS
    return bool(found & LABELS or counted) and found <= LABELS | LABEL_COMPANY


def is_title(text: str) -> bool:
    """Like a title or a note. Ask only of text with no id, email or other name beside it."""
    first, *_ = words(text) or [""]
    # Lista and Escola are surnames too.
    surname = re.match(r"\w+,", text) or (first in ("lista", "escola") and is_given(text[6:]))
    return bool(_NOTE.search(text) or (first in TITLES and not surname))
