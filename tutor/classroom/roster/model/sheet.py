"""A file or pasted text as tables, whatever its format."""

import re
from dataclasses import replace

import chardet

from tutor.classroom.classes.model.classes import MAX_BYTES, TOO_BIG
from tutor.classroom.roster.model.cells import Row, Sheet, filled_rows, is_wordy
from tutor.classroom.roster.model.delimited import text_rows
from tutor.classroom.roster.model.errors import RosterError
from tutor.classroom.roster.model.headers import NAME_ROLES, find_header, header_score, role_of
from tutor.classroom.roster.model.html_tables import html_rows
from tutor.classroom.roster.model.names import is_given
from tutor.classroom.roster.model.workbook import OLE, ZIP, workbook_sheets
from tutor.text.messages import Message, tr

# Unicode, and Excel's plain, "Macintosh" and "MS-DOS" CSV.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac_roman", "cp850"),
)
_MARKER = re.compile(r"(?:\d{1,4}(?: ?[.)°º:–-]+ ?| )|[-*•·◦▪●○‣–—] ?)(?=[^\W\d])")
_MARKUP = re.compile(r"(?im)(^|>)[ \t]*<(\?xml|!doctype|html|body|table|tr|meta|ul|ol)\b")
_OTHER_FORMAT = re.compile(r'\s*(\{\\rtf|[\[{][\s\[{]*"|MIME-Version:|BEGIN:VCARD)')
_NOT_A_LIST = tr(
    "This file is not a spreadsheet or a list in plain text. Copy the names from it and paste them."
)


def read_sheets(data: bytes) -> list[Sheet]:
    """At least one. The first is the likeliest to be the class."""
    if len(data) > MAX_BYTES:
        raise RosterError(TOO_BIG)
    found = workbook_sheets(data) if data.startswith((ZIP, OLE)) else [Sheet(_text_table(data))]
    sheets = [replace(s, rows=_unnumbered(_unwrapped(s.rows))) for s in found if s.rows]
    if not sheets:
        raise RosterError(tr("The list is empty."))
    return sorted(sheets, key=lambda sheet: not _names(sheet))


def other_classes(sheet: Sheet, others: list[Sheet]) -> Message | None:
    """A doubt, if other sheets list people whom this one lacks."""
    titles = tuple(other.title for other in others if _names(other) - _names(sheet))
    doubt = tr(
        "The workbook has more than one list: this is the sheet “{title}”, and not {others}."
    )
    return doubt.given(title=sheet.title, others=titles[:5]) if titles else None


def _names(sheet: Sheet) -> set[str]:
    """Enough of a sheet's names to tell a class from a cover page, or from the same class."""
    header = find_header(sheet.rows)
    if header is None:
        return {cell for row in sheet.rows for cell in row.cells[:5] if is_given(cell)}
    titles = sheet.rows[header].cells
    columns = [index for index, title in enumerate(titles) if role_of(title) in NAME_ROLES]
    return {row.at(i) for row in sheet.rows[header + 1 :] for i in columns if is_wordy(row.at(i))}


def _text_table(data: bytes) -> tuple[Row, ...]:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None or _OTHER_FORMAT.match(text := data.decode(encoding, "replace")):
        raise RosterError(_NOT_A_LIST)
    if not _MARKUP.search(text):
        return filled_rows(text_rows(text))
    if rows := filled_rows(html_rows(text)):
        return rows
    raise RosterError(_NOT_A_LIST)


def _unwrapped(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Excel puts each line of a CSV in one cell when it expects another separator."""
    if len(rows) < 2 or any(any(row.cells[1:]) for row in rows):
        return rows
    inner = filled_rows(text_rows("\n".join(row.cells[0] for row in rows)))
    if any(header_score(row) > 1 for row in inner[:20]):
        return tuple(Row(rows[row.line - 1].line, row.cells) for row in inner)
    return rows


def _unnumbered(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Drop the numbers or bullets of a list, when it is one."""
    marks = [_MARKER.match(row.cells[0]) for row in rows]
    marked = [mark[0] for mark in marks if mark]
    if 2 * len(marked) < len(rows) or marked == ["-"]:
        return rows
    return tuple(
        Row(row.line, (row.cells[0][mark.end() :], *row.cells[1:])) if mark else row
        for row, mark in zip(rows, marks, strict=True)
    )
