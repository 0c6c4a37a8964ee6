"""A class list as rows of text: its limits, cleaning its cells, and telling what one holds."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from tutor.classroom.classes.model import MAX_STUDENTS
from tutor.text.messages import RefusedError, tr

_MAX_FILLED_ROWS = MAX_STUDENTS + 50  # with room for titles, headers and totals
_MAX_CELL = 1000  # characters
TOO_LONG = tr("The list has more than {limit} rows. Split it into classes.", limit=MAX_STUDENTS)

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


class SheetRow(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    """A workbook's sheet, or the whole of a text file."""

    rows: tuple[SheetRow, ...]  # only those with something in them
    title: str = ""

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)


def filled_rows(rows: Iterable[SheetRow]) -> tuple[SheetRow, ...]:
    """The rows with something in them, cleaned. Too many are refused without reading them all."""
    tidied = (SheetRow(line, tuple(map(clean_cell, cells))) for line, cells in rows if any(cells))
    kept = tuple(islice((row for row in tidied if any(row.cells)), _MAX_FILLED_ROWS + 1))
    if len(kept) > _MAX_FILLED_ROWS:
        raise RefusedError(TOO_LONG)
    return kept


def clean_cell(text: str) -> str:
    """A cell's text on one line. It is empty for a dash, "N/A" or a spreadsheet's error."""
    text = unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text.strip()[:_MAX_CELL]).split()))
    return "" if _NOTHING.fullmatch(text) else text


def most(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    """Whether more than half of the cells pass the test."""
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
    """Whether it looks like an id: mostly digits, and too many for a mark or a place in a list."""
    if is_wordy(text) or re.fullmatch(r"\d+[.,]\d\d?%?|\d+/\d+/\d+.*|\d{4}-\d\d-\d\d.*", text):
        return False
    digits = sum(map(str.isdigit, text))
    return 2 * digits > len(text) and (digits > 3 or (digits > 1 and text[0] not in "123456789"))


def is_wordy(text: str) -> bool:
    """Whether it looks like a name: more letters than digits, and no mere address."""
    name = take_details(text)[0]
    return sum(map(str.isalpha, name)) > sum(map(str.isdigit, name)) and not is_email(name)
