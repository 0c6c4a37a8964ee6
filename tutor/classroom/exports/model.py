"""Marks as files, in which users' text stays text: xlsx, CSV, and Moodle's and Canvas's layouts.

Those two have no word for absent. They follow Moodle's grade/import/csv/classes/load_data.php and
Canvas's lib/gradebook_importer.rb.
"""

import csv
import re
from collections import Counter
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

from tutor.classroom.accounts.model import Person
from tutor.classroom.assignments.model.marks import Mark, MarkSheet
from tutor.classroom.classes.model import MarkScale
from tutor.text.messages import Message, joined, say, tr, trn

_STUDENT = tr("Student")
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
    titles = [_STUDENT, *map(_DETAILS.get, fields), *(column.title for column in marks.columns)]
    yield [one_line(title, lang) for title in titles]
    for index, person in enumerate(marks.people):
        details = [one_line(getattr(person, name), lang) for name in ("listed", *fields)]
        figures = (read(column.marks[index], marks.scale, lang) for column in marks.columns)
        yield [*details, *figures]


def marks_csv(marks: MarkSheet, lang: str, read: _Reader = _mark) -> bytes:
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


def hints_csv(marks: MarkSheet, lang: str) -> bytes:
    """How many hints each student took, in place of their marks."""
    return marks_csv(marks, lang, _hints)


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
        # No less than a cell shows: a number in too narrow a column turns into ####.
        lengths = (len(f"{cell.value}{cell.number_format}") for cell in cells)
        width = min(_WIDEST, max(_NARROWEST, min(len(title), _WIDEST_TITLE), *lengths))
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


# Canvas wants these in English and in this order, whatever the language of the course.
_CANVAS_HEADER = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_RESERVED = (*_CANVAS_HEADER, "LastName", "FirstName", "Integration ID", "Root Account")
# Canvas drops a column, or takes a student for the points row, on finding one of these in it.
_CANVAS_PHRASE = re.compile(
    r"(?:Current|Final|Override) (?:Score|Points|Grade|Status)|Points Possible"
)
# It reads "Quiz (2)" as its own assignment 2, and tidies "1,5" as a number.
_CANVAS_MISREAD = re.compile(r".*\s\([0-9]+\)|[0-9.,]*%?")
_CANVAS_MANGLED_ID = re.compile(r"(?=.*,|.*\..*\.)[0-9.,]+")
_NAMES_SHOWN = 5


def _percentages(marks: MarkSheet, index: int, unmarked: str, sign: str = "") -> list[str]:
    """Of the marks as they are shown, so that 6.7 out of 10 comes back as 6.7.

    With a decimal point in every language: Moodle takes no other for a new grade item.
    """
    scale, fractions = marks.scale, (column.marks[index].final for column in marks.columns)
    times = 100 // scale.top
    return [unmarked if f is None else f"{scale.figure(f) * times}{sign}" for f in fractions]


def _identifiers(*people: Person) -> list[str]:
    return [field for field in IDENTIFIERS if any(getattr(p, field) for p in people)]


def moodle_csv(marks: MarkSheet, lang: str) -> bytes:
    """Marks out of 100, like a new grade item, for the students whom Moodle can match.

    It matches by one identifier, never by name, and stops at a value that it cannot find.
    """

    def text(value: object) -> str:
        # To PHP, a backslash escapes the quote after it. Moodle trims the space again.
        return re.sub(r'\\(?="|$)', r"\\ ", defused(one_line(value, lang)))

    known = _identifiers(*marks.people)
    fields = known or ["id"]  # a list of bare names gets a column to fill in
    titles = [_STUDENT, *map(IDENTIFIERS.get, fields), *(column.title for column in marks.columns)]
    rows = [list(map(text, titles))]
    for index, person in enumerate(marks.people):
        if _identifiers(person) or not known:
            # Given a blank, Moodle would put these marks on the student of the row above.
            missing = tr("missing for {name}", name=person.shown)
            details = [person.listed, *(getattr(person, field) or missing for field in fields)]
            rows.append([*map(text, details), *_percentages(marks, index, "-")])
    return csv_file(rows)


def _canvas_text(value: object, lang: str) -> str:
    text = defused(one_line(value, lang))
    return _CANVAS_PHRASE.sub(lambda phrase: phrase[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def canvas_csv(marks: MarkSheet, lang: str) -> bytes:
    """Marks in percent, which Canvas takes of whatever points the assignment has there.

    It matches by ID, SIS User ID, SIS Login ID and then name, so every student is listed.
    """
    titles: list[str] = []
    for column in marks.columns:
        title = _canvas_text(column.title, lang)
        # Canvas finds a column by its title, so a repeat would get the first one's marks.
        while title in (*_CANVAS_RESERVED, *titles) or _CANVAS_MISREAD.fullmatch(title):
            title = f"{title} (Truco)".strip()
        titles.append(title)
    rows = [
        [*_CANVAS_HEADER, *titles],
        ["Points Possible", *[""] * len(_CANVAS_HEADER[1:]), *[str(marks.scale.top)] * len(titles)],
    ]
    for index, person in enumerate(marks.people):
        login = person.login or person.email
        details = (person.listed, person.canvas_id, person.id, login, person.section)
        figures = _percentages(marks, index, "", "%")
        rows.append([*(_canvas_text(detail, lang) for detail in details), *figures])
    return csv_file(rows)


def _names(people: Sequence[Person]) -> Message:
    names, more = [person.shown for person in people[:_NAMES_SHOWN]], len(people) - _NAMES_SHOWN
    rest = [trn("{n} other", "{n} others", more)] if more > 0 else []
    return joined((*names, *rest))


def import_warnings(people: Sequence[Person]) -> list[Message]:
    """What in this class list would make an import fail, or pass someone over."""
    known = [person for person in people if _identifiers(person)]
    if people and not known:
        bare = tr(
            "The class list has no ID numbers, usernames or email addresses. Moodle needs one of "
            "them: fill in that column before you import. Canvas will try the names."
        )
        return [bare]
    unknown = tr(
        "No ID number, username or email address for {names}. The Moodle file leaves them out, "
        "and Canvas may have only the name to go by."
    )
    missing = tr("“{field}” is empty for {names}. In Moodle, match students by another column.")
    repeated = tr("“{field}” is the same for {names}, so marks could go to the wrong student.")
    formula = tr(
        "“{field}” looks like a formula for {names}. It is exported with an apostrophe, so it "
        "will not match."
    )
    mangled = tr(
        "Canvas reads an ID number with dots or commas as a decimal, so it may have to match "
        "{names} by login or by name."
    )
    found = [(unknown, [person for person in people if not _identifiers(person)])]
    for field in _identifiers(*known):
        values = [(person, getattr(person, field)) for person in known]
        uses = Counter(value.casefold() for _, value in values if value)
        for text, affected in (
            (missing, [person for person, value in values if not value]),
            (repeated, [person for person, value in values if uses[value.casefold()] > 1]),
            (formula, [person for person, value in values if defused(value) != value]),
        ):
            found.append((text.given(field=IDENTIFIERS[field]), affected))
    dotted = [p for p in known if not p.canvas_id and _CANVAS_MANGLED_ID.fullmatch(p.id)]
    found.append((mangled, dotted))
    return [text.given(names=_names(affected)) for text, affected in found if affected]
