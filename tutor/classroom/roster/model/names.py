"""Telling a given name from a surname, and a name from a title."""

import re
from typing import NamedTuple

from tutor.classroom.classes.model.names import (
    GIVEN_NAMES,
    SUFFIXES,
    SURNAMES,
    fold,
    name_parts,
    words,
)
from tutor.classroom.roster.model.vocabulary import TITLES

_COMMA = re.compile(r",(?![^()]*\))")  # not one between brackets
_NOTE = re.compile(r"^# |:( |$)|\d/\d\d?/\d\d|\d{4}-\d\d-\d\d|^\d\d?(\.?[°ºª]|[a-z]{2}\b| ?[A-Z]$)")


class Name(NamedTuple):
    given: str
    surname: str = ""
    sure: bool = True


def is_given(text: str) -> bool:
    found = words(text)
    return bool(found) and found[0] in GIVEN_NAMES


def has_common_name(text: str) -> bool:
    return any(word in GIVEN_NAMES or word in SURNAMES for word in words(text))


def is_title(text: str) -> bool:
    """Like a title, a note or a total. Ask only of text with no id, email or name beside it."""
    first, *_ = words(text) or [""]
    # Lista and Escola are surnames too.
    surname = re.match(r"\w+,", text) or (first in ("lista", "escola") and is_given(text[6:]))
    return bool(_NOTE.search(text) or (first in TITLES and not surname))


def split_name(text: str, surname_first: bool) -> Name:
    parts = [part.strip() for part in _COMMA.split(text) if part.strip()]
    suffixes = [part for part in parts[1:] if fold(part) in SUFFIXES]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        two_people = all(" " in part and is_given(part) for part in parts)
        return Name(parts[1], " ".join([parts[0], *suffixes]), not two_people)
    if len(parts) == 1 and not suffixes:
        return _after_surname(parts[0]) if surname_first else Name(parts[0])
    return Name(text, sure=len(parts) < 2 or text[0] == "=")


def _after_surname(text: str) -> Name:
    units = name_parts(text)
    if len(units) < 2:
        return Name(text)
    capitals = next((i for i, unit in enumerate(units) if not unit.split()[-1].isupper()), 0)
    if capitals:  # "SOSA LUNA Ana"
        return Name(" ".join(units[capitals:]), " ".join(units[:capitals]))
    # The first word is a surname and the last a given name; those between must be known.
    between = [fold(unit.split()[-1]) for unit in units[1:-1]]
    cut = 1 + next((i for i, word in enumerate(between) if word in GIVEN_NAMES), len(between))
    sure = cut == 1 or between[cut - 2] in SURNAMES
    return Name(" ".join(units[cut:]), " ".join(units[:cut]), sure)
