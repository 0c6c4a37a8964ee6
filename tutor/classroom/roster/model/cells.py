"""A table of text: cleaning its cells, comparing them, and telling what one holds."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from tutor.classroom.roster.model.errors import RosterError
from tutor.classroom.roster.model.limits import MAX_CELL, MAX_FILLED_ROWS, TOO_LONG

EMAIL = re.compile(r"[\w.+'%-]{1,64}@[\w-]+(?:\.[\w-]+)+")
# What cannot be seen or stored. Emoji and some scripts are spelt with joiners, so theirs stay.
_UNSEEN = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u2800\u3164\ud800-\uf8ff\ufe00-\ufe0f\ufeff\uffa0\ufffe\uffff]"
    "|(?<![\u0600-\U0010ffff])[\u200c\u200d]"
)
_ADDRESS = re.compile(rf"[ <(]({EMAIL.pattern})[>)]?[,;]?$")
_NUMBER = r"(\d{6,12}|\d{1,3}\.\d{3}\.\d{3})"
_ID = re.compile(rf"^{_NUMBER} | \(?(?:DNI:? )?{_NUMBER}\)?$")
_NOTHING = re.compile(r"(?i)[-–—.?_ ]*|n/a|s/[dn]|(?-i:NA|null|NULL)|#(n/[ad]|[¡¿]?[\w/]+[!?])")


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: tuple[Row, ...]  # only those with something in them
    title: str = ""

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)


def filled_rows(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Tidied. A list that is too long is refused without reading it all."""
    tidied = (Row(row.line, tuple(map(tidy, row.cells))) for row in rows if any(row.cells))
    kept = tuple(islice((row for row in tidied if any(row.cells)), MAX_FILLED_ROWS + 1))
    if len(kept) > MAX_FILLED_ROWS:
        raise RosterError(TOO_LONG)
    return kept


def tidy(text: str) -> str:
    """Empty for a dash, "N/A" or a spreadsheet's error."""
    text = unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text.strip()[:MAX_CELL]).split()))
    return "" if _NOTHING.fullmatch(text) else text


def most(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def take_details(text: str) -> tuple[str, str, str]:
    """The name, email and id in a line such as "Ana Luna 40123456 <ana@example.org>"."""
    email = number = ""
    if "@" in text and (found := _ADDRESS.search(text)):
        text, email = text[: found.start()].strip('" ,;:–-'), found[1]
    if (found := _ID.search(text)) and text[0] not in "=+":
        text, number = _ID.sub("", text, count=1).strip(" ,;:–-"), found[1] or found[2]
    return text, email, number


def is_email(text: str) -> bool:
    return EMAIL.fullmatch(text) is not None


def is_code(text: str) -> bool:
    """Like an id: mostly digits, and too many of them for a mark or a place in the list."""
    if is_wordy(text) or re.fullmatch(r"\d+[.,]\d\d?%?|\d+/\d+/\d+.*|\d{4}-\d\d-\d\d.*", text):
        return False
    digits = sum(map(str.isdigit, text))
    return 2 * digits > len(text) and (digits > 3 or (digits > 1 and text[0] not in "123456789"))


def is_wordy(text: str) -> bool:
    """Like a name: more letters than digits, and no mere address."""
    name = take_details(text)[0]
    return sum(map(str.isalpha, name)) > sum(map(str.isdigit, name)) and not is_email(name)
