"""Marks for a person to read, as xlsx and as CSV, in which users' text stays text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from io import BytesIO, StringIO
from textwrap import wrap
from typing import NamedTuple

from babel.numbers import get_decimal_symbol
from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from tutor.classroom.assignments.model.marks import Mark, MarkSheet
from tutor.classroom.classes.model.classes import MarkScale
from tutor.text.messages import Message, joined, say, tr, trn

STUDENT = tr("Student")
# Fields of `Person`, in the words of Moodle's import form.
IDENTIFIERS = {"id": tr("ID number"), "login": tr("Username"), "email": tr("Email address")}

# What XML forbids, what UTF-8 cannot encode, and what would break a row in two.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
# After either separator too: an Excel of another language would start a new cell there.
_FORMULA_START = re.compile(r'(?:^|(?<=[,;]))(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])')


def one_line(value: object, lang: str) -> str:
    """The value in words, with a space for each line break or control character."""
    return _UNWRITABLE.sub(" ", say(value, lang)).strip()


def defused(text: str) -> str:
    """The text with an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA_START.sub("'", text)


def csv_file(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """CSV in UTF-8 with a byte order mark, without which Excel misreads the accents."""
    out = StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode("utf-8-sig")


_ABSENT, _UNDER_WAY = tr("Absent"), tr("In progress")
_DETAILS = {**IDENTIFIERS, "section": tr("Section")}
_NOTES = {"late": tr("late"), "by_hand": tr("set by hand")}

# Excel would rewrite 007, 3-1, 1E5 or sixteen digits as a number or a date; 1234 is safe.
_REWRITTEN = re.compile(r"(?![1-9][0-9]{0,10}$)[0-9][0-9 .,:/%eE-]*")

_BOLD = Font(name="Calibri", size=11, bold=True)
_RIGHT = Alignment(horizontal="right")
_HEADER_FILL, _NOTE_FILL = (PatternFill("solid", fgColor=rgb) for rgb in ("E2F2E4", "FDF1CC"))
_NARROWEST, _WIDEST, _WIDEST_TITLE = 10, 45, 20  # in characters
_LINE_HEIGHT = 15  # in points


class _Figure(NamedTuple):
    number: Decimal | int
    note: Message | None = None


_Value = str | _Figure
_Reader = Callable[[Mark, MarkScale, str], _Value]


def _mark(mark: Mark, scale: MarkScale, lang: str) -> _Value:
    if mark.final is None:
        return say(_UNDER_WAY if mark.unfinished else _ABSENT if mark.absent else "", lang)
    notes = [note for flag, note in _NOTES.items() if getattr(mark, flag)]
    if mark.hints:
        notes.append(trn("{n} hint", "{n} hints", mark.hints))
    return _Figure(scale.figure(mark.final), joined(*notes, by=", ") if notes else None)


def _hints(mark: Mark, scale: MarkScale, lang: str) -> _Value:
    return _mark(mark, scale, lang) if mark.final is None else _Figure(mark.hints)


def _rows(marks: MarkSheet, read: _Reader, lang: str) -> Iterator[list[_Value]]:
    """The header, then each person. A detail that nobody has gets no column."""
    fields = [name for name in _DETAILS if any(getattr(p, name) for p in marks.people)]
    titles = [STUDENT, *map(_DETAILS.get, fields), *(column.title for column in marks.columns)]
    yield [one_line(title, lang) for title in titles]
    for index, person in enumerate(marks.people):
        details = [one_line(getattr(person, name), lang) for name in ("listed", *fields)]
        figures = (read(column.marks[index], marks.scale, lang) for column in marks.columns)
        yield [*details, *figures]


def _csv(marks: MarkSheet, read: _Reader, lang: str) -> bytes:
    """A file to open with a double click, in an Excel set up for this language."""
    point = get_decimal_symbol(lang)

    def written(value: _Value) -> str:
        if isinstance(value, _Figure):
            return str(value.number).replace(".", point)
        # Quotes alone do not keep a cell text; a formula that is one constant does.
        constant = _REWRITTEN.fullmatch(value) and defused(value) == value
        return f'="{value}"' if constant else defused(value)

    rows = ([written(value) for value in row] for row in _rows(marks, read, lang))
    return csv_file(rows, ";" if point == "," else ",")


def marks_csv(marks: MarkSheet, lang: str) -> bytes:
    """The marks, with words for absent and unfinished work."""
    return _csv(marks, _mark, lang)


def hints_csv(marks: MarkSheet, lang: str) -> bytes:
    """How many hints each student took, in place of their marks."""
    return _csv(marks, _hints, lang)


def marks_xlsx(by_assignment: MarkSheet, by_skill: MarkSheet, lang: str) -> bytes:
    """A workbook of three sheets: marks by assignment, marks by skill, and hints taken."""
    book, out = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for title, marks, read in (
        (tr("By assignment"), by_assignment, _mark),
        (tr("By skill"), by_skill, _mark),
        (tr("Hints"), by_assignment, _hints),
    ):
        _fill(book.create_sheet(say(title, lang)), marks, read, lang)
    book.save(out)
    return out.getvalue()


def _fill(sheet: Worksheet, marks: MarkSheet, read: _Reader, lang: str) -> None:
    rows = [[_cell(sheet, value, lang) for value in row] for row in _rows(marks, read, lang)]
    for row in rows:
        sheet.append(row)
    header_lines = 1
    for index, (head, *cells) in enumerate(zip(*rows, strict=True), 1):
        title = str(head.value or "")
        width = min(_WIDEST, max(_NARROWEST, min(len(title), _WIDEST_TITLE), *map(_length, cells)))
        sheet.column_dimensions[get_column_letter(index)].width = width + 3
        header_lines = max(header_lines, len(wrap(title, width)))
        side = "right" if index > len(rows[0]) - len(marks.columns) else "left"
        head.alignment = Alignment(horizontal=side, vertical="center", wrap_text=True)
        head.font, head.fill = _BOLD, _HEADER_FILL
        for cell in cells:
            if side == "right" and cell.data_type == "s":
                cell.alignment = _RIGHT
    sheet.row_dimensions[1].height = _LINE_HEIGHT * header_lines + 6
    sheet.freeze_panes = "B2"
    sheet.print_title_rows, sheet.print_title_cols = "1:1", "A:A"
    sheet.page_setup.orientation = "landscape"


def _cell(sheet: Worksheet, value: _Value, lang: str) -> Cell:
    cell = WriteOnlyCell(sheet)
    if isinstance(value, str):
        cell.number_format = "@"  # so that it is still text after an edit
        if value:
            cell.value = value
            cell.data_type = "s"  # openpyxl takes "=1+1" for a formula and "#N/A" for an error
        return cell
    cell.value = float(value.number)
    cell.number_format = "0.0" if isinstance(value.number, Decimal) else "0"
    if value.note:
        # In the format, so that the cell is still a number to sum and to sort.
        cell.number_format = f'"({say(value.note, lang)}) "{cell.number_format}'
        cell.fill = _NOTE_FILL
    return cell


def _length(cell: Cell) -> int:
    """No less than it shows: a number in too narrow a column turns into ####."""
    return len(f"{cell.value}{cell.number_format}")
