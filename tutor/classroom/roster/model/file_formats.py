"""Reading a file or pasted text into sheets: CSV and its like, HTML, xlsx, xls and ods.

The format is told from the content, never from the file's name.
"""

import csv
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from html.parser import HTMLParser
from io import BytesIO
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

import chardet
from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from tutor.classroom.classes.model import MAX_BYTES, TOO_BIG
from tutor.classroom.roster.model import cells, columns
from tutor.classroom.roster.model.cells import Sheet, SheetRow, filled_rows, is_wordy
from tutor.classroom.roster.model.columns import Role, find_header, header_score, role_of
from tutor.classroom.roster.model.vocabulary import is_given
from tutor.text.messages import Message, RefusedError, tr

_MAX_COLUMNS = 256  # only marks lie further right
_MAX_UNPACKED = 50 * 2**20
_TOO_BIG_UNPACKED = tr("The workbook unpacks to more than 50 MB. Keep only the class list in it.")
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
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
_DAMAGED = tr(
    "This is not a spreadsheet, or it is damaged. Save it again as xlsx or CSV, or paste the names."
)

_SEPARATORS = "\t;,|"
_NONE = "\0"  # the separator of a list with one column
_GAP = re.compile(" {2,}")
_STRAY = re.compile(r'^\s*"?([^"]*)"?\s*$')  # quotes around a nickname stay
_SAMPLE = 100  # rows
_DECLARED = re.compile(r'\s*"?sep=(.)"?[\t;, ]*(?=\n)', re.IGNORECASE)


def read_sheets(data: bytes) -> list[Sheet]:
    """At least one sheet. The first is the likeliest to be the class."""
    if len(data) > MAX_BYTES:
        raise RefusedError(TOO_BIG)
    is_workbook = data.startswith((_ZIP, _OLE))
    found = _workbook_sheets(data) if is_workbook else [Sheet(_decoded_rows(data))]
    sheets = [Sheet(_unnumbered(_unwrapped(rows)), title) for rows, title in found if rows]
    if not sheets:
        raise RefusedError(tr("The list is empty."))
    return sorted(sheets, key=lambda sheet: not _names(sheet))


def other_classes(sheet: Sheet, others: list[Sheet]) -> Message | None:
    """A warning, if other sheets list people whom this one lacks."""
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
    named = [index for index, title in enumerate(titles) if role_of(title) in columns.NAME_ROLES]
    return {row.at(i) for row in sheet.rows[header + 1 :] for i in named if is_wordy(row.at(i))}


def _decoded_rows(data: bytes) -> tuple[SheetRow, ...]:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None or _OTHER_FORMAT.match(text := data.decode(encoding, "replace")):
        raise RefusedError(_NOT_A_LIST)
    if not _MARKUP.search(text):
        return filled_rows(_text_rows(text))
    with closing(_GridParser()) as grid:
        grid.feed(text)
    if rows := filled_rows(SheetRow(line, tuple(row)) for line, row in enumerate(grid.rows)):
        return rows
    raise RefusedError(_NOT_A_LIST)


def _unwrapped(rows: tuple[SheetRow, ...]) -> tuple[SheetRow, ...]:
    """Excel puts each line of a CSV in one cell when it expects another separator."""
    if len(rows) < 2 or any(any(row.cells[1:]) for row in rows):
        return rows
    inner = filled_rows(_text_rows("\n".join(row.cells[0] for row in rows)))
    if any(header_score(row) > 1 for row in inner[:20]):
        return tuple(SheetRow(rows[row.line - 1].line, row.cells) for row in inner)
    return rows


def _unnumbered(rows: tuple[SheetRow, ...]) -> tuple[SheetRow, ...]:
    """Drops the numbers or bullets of a list, when it is one."""
    marks = [_MARKER.match(row.cells[0]) for row in rows]
    marked = [mark[0] for mark in marks if mark]
    if 2 * len(marked) < len(rows) or marked == ["-"]:
        return rows
    return tuple(
        SheetRow(row.line, (row.cells[0][mark.end() :], *row.cells[1:])) if mark else row
        for row, mark in zip(rows, marks, strict=True)
    )


def _workbook_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets: of xlsx by openpyxl, which sees formats; of xls and ods by calamine."""
    try:
        xlsx = data.startswith(_ZIP) and "xl/workbook.xml" in _vetted(ZipFile(BytesIO(data)))
        return list(_xlsx_sheets(data) if xlsx else _other_sheets(data))
    except (RefusedError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise RefusedError(tr("The workbook has a password. Save it without one.")) from None
    except BaseException as error:  # a broken file raises anything, even a panic in Rust
        raise RefusedError(_DAMAGED) from error


def _vetted(archive: ZipFile) -> list[str]:
    """The names of its parts, if they are safe to read."""
    if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
        raise RefusedError(_TOO_BIG_UNPACKED)
    # Calamine would fill gigabytes with the empty cells above one at the foot of an ods.
    content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    for table in content.split(b"</table:table>"):
        if b"value-type" in b"".join(re.split(rb'rows-repeated="\d{5}', table, maxsplit=1)[1:]):
            raise RefusedError(cells.TOO_LONG)
    return archive.namelist()


def _other_sheets(data: bytes) -> Iterator[Sheet]:
    with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
                read = (SheetRow(n, tuple(map(_text, row[:_MAX_COLUMNS]))) for n, row in rows)
                yield Sheet(filled_rows(read), about.name)


def _xlsx_sheets(data: bytes) -> Iterator[Sheet]:
    from openpyxl import load_workbook  # slow to import, and most lists are text

    def load(results: bool) -> Any:
        return closing(load_workbook(BytesIO(data), read_only=True, data_only=results))

    with warnings.catch_warnings(action="ignore"), load(True) as book, load(False) as formulas:
        for sheet in sorted(book.worksheets, key=lambda one: one is not book.active):  # open first
            if sheet.sheet_state == "visible":
                yield Sheet(filled_rows(_xlsx_rows(sheet, formulas[sheet.title])), sheet.title)


def _xlsx_rows(results: Any, formulas: Any) -> Iterator[SheetRow]:
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs declare A1:A1, and others the whole sheet
    for line, (row, written) in enumerate(zip(results.rows, formulas.values, strict=True), 1):
        yield SheetRow(line, tuple(map(_shown, row[:_MAX_COLUMNS], written)))


def _shown(cell: Any, formula: object) -> str:
    if cell.value is None:  # a formula whose result was never saved stands for itself
        return formula if isinstance(formula, str) and cell.data_type != "str" else ""
    # A format such as 00000 is how a spreadsheet keeps an id's leading zeros.
    pattern, text = (cell.number_format or "").split(";")[0], _text(cell.value)
    padded = text.isdecimal() and re.fullmatch(r'(?!0\.0+$)0[0\\ "/.-]*', pattern)
    return text.zfill(pattern.count("0")) if padded else text.replace("_x000D_", " ")


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _text_rows(text: str) -> Iterator[SheetRow]:
    """The filled rows of CSV, TSV or pasted text, lazily, so that a long list is refused early."""
    text = "\n".join(text.replace("\0", "").replace("\r\r\n", "\n").splitlines())
    declared = _DECLARED.match(text)
    if declared:
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    # Lines of bare separators go now: a sheet may end in a million of them.
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip("\t;,| ")]
    if len(lines) == 1 and (names := _in_one_line(lines[0][1])):
        return (SheetRow(lines[0][0], (name,)) for name in names)
    top = [line.strip() for _, line in lines[:20] if not re.search("[\t;,|]", line)]
    if any(header_score(SheetRow(0, tuple(_GAP.split(line[:500])))) > 1 for line in top):
        lines = [(n, _GAP.sub("\t", line.strip())) for n, line in lines]  # lined up with spaces
    separator = declared[1] if declared and declared[1] != '"' else _separator(lines[:_SAMPLE])
    rows = _parse(lines, separator)
    return _rejoined(rows) if separator == "," else rows


def _in_one_line(line: str) -> list[str]:
    """Names run together, as an email's recipients are: "Ana Luna, Leo Paz, Eva Sosa"."""
    for separator, fewest in ((";", 2), (",", 3)):
        names = [name for name in line.split(separator) if name.strip()]
        sample = [name[:200] for name in names[:_SAMPLE]]
        addressed = all("<" in name and "@" in name for name in sample)
        if len(names) >= (2 if addressed else fewest) and "\t" not in line:
            whole = all(" " in name.strip() and is_wordy(name) for name in sample)
            return names if whole and not header_score(SheetRow(0, tuple(sample))) else []
    return []


def _separator(lines: list[tuple[int, str]]) -> str:
    split_by = {mark: list(_parse(lines, mark)) for mark in (*_SEPARATORS, _NONE)}
    headers = {m: rows[i] for m, rows in split_by.items() if (i := find_header(rows)) is not None}
    split = {mark: row for mark, row in headers.items() if len(row.cells) > 1}
    if split:
        return max(split, key=lambda mark: (header_score(split[mark]), mark != ","))
    for mark in _SEPARATORS:
        # A stray tab or a final comma makes no columns.
        wide = [row for row in split_by[mark] if len(row.filled) > 1]
        if wide and 2 * len(wide) >= len(split_by[mark]):
            return mark if mark != "," or _commas_separate(wide, lines, bool(headers)) else _NONE
    padded = (mark for mark in ";|" if all(mark in line for _, line in lines))
    return next(padded, _NONE)


def _commas_separate(rows: list[SheetRow], lines: list[tuple[int, str]], headed: bool) -> bool:
    """Whether the commas end cells, or stand in "Surname, Name"."""
    if all(row.filled[0].count("(") > row.filled[0].count(")") for row in rows):
        return False
    if any(not is_wordy(cell) for row in rows for cell in row.filled):
        return True
    tight = sum(bool(re.search(r",\S", line)) for _, line in lines)
    return not headed and 2 * tight > len(rows)


def _parse(lines: list[tuple[int, str]], separator: str) -> Iterator[SheetRow]:
    """A record at a time, so that a stray quote swallows no other line."""
    padded, start = re.compile(rf'"[ \xa0]+(?={re.escape(separator)}|$)'), 0
    while start < len(lines):
        number, line = lines[start]
        following = (padded.sub('"', text) + "\n" for _, text in lines[start : start + 50])
        reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            texts, start = next(reader), start + reader.line_num
        except csv.Error:
            texts, start = [_STRAY.sub(r"\1", cell) for cell in line.split(separator)], start + 1
        if any(tidied := tuple(map(cells.clean_cell, texts[:_MAX_COLUMNS]))):
            yield SheetRow(number, tidied)


def _rejoined(rows: Iterator[SheetRow]) -> Iterator[SheetRow]:
    """Mends "Surname, Name" typed without quotes under the header of a single column."""
    top = list(islice(rows, _SAMPLE))
    index = find_header(top)
    roles = [] if index is None else list(map(role_of, top[index].cells))
    whole = Role.FULL_NAME in roles and Role.SURNAME not in roles
    at = roles.index(Role.FULL_NAME) if whole else 0
    for row in chain(top, rows):
        texts, given = row.cells, row.at(at + 1)
        spilt = whole and len(texts) == len(roles) + 1 and "," not in texts[at]
        if spilt and texts[-1] and is_wordy(given) and not cells.EMAIL.search(given):
            texts = (*texts[:at], f"{texts[at]}, {given}", *texts[at + 2 :])
        yield SheetRow(row.line, texts)


class _GridParser(HTMLParser):
    """The cells of a web page, which is what many schools' systems save under the name .xls."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._column: int | None = None  # of the cell that is open
        self._spans: dict[int, int] = {}  # for a merged column, the row that it runs down to

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("table", "tr"):  # a table leaves an empty row, which parts it from the last
            self.rows.append([])
            self._column = None
        elif tag in ("td", "th") and self.rows and len(row := self.rows[-1]) < _MAX_COLUMNS:
            while self._spans.get(len(row), 0) >= len(self.rows):
                row.append("")
            sizes = {name: int(n[:2]) for name, n in attrs if n and n.isdecimal()}
            self._column = len(row)
            for _ in range(sizes.get("colspan") or 1):
                self._spans[len(row)] = len(self.rows) + sizes.get("rowspan", 1) - 1
                row.append("")
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._column = None

    def handle_data(self, data: str) -> None:
        if self._column is not None and not self.cdata_elem:
            self.rows[-1][self._column] += data
