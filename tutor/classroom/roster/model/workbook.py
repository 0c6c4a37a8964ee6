"""The sheets of a workbook: xlsx by openpyxl, which sees formats, and xls and ods by calamine."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from tutor.classroom.roster.model.cells import Row, Sheet, filled_rows
from tutor.classroom.roster.model.errors import RosterError
from tutor.classroom.roster.model.limits import (
    MAX_COLUMNS,
    MAX_UNPACKED,
    TOO_BIG_UNPACKED,
    TOO_LONG,
)
from tutor.text.messages import tr

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def workbook_sheets(data: bytes) -> list[Sheet]:
    """The visible ones, with the one that was left open first."""
    try:
        xlsx = data.startswith(ZIP) and "xl/workbook.xml" in _vetted(ZipFile(BytesIO(data)))
        return list(_xlsx_sheets(data) if xlsx else _other_sheets(data))
    except (RosterError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise RosterError(tr("The workbook has a password. Save it without one.")) from None
    except BaseException as error:  # a broken file raises anything, even a panic in Rust
        raise RosterError(
            tr(
                "This is not a spreadsheet, or it is damaged. "
                "Save it again as xlsx or CSV, or paste the names."
            )
        ) from error


def _vetted(archive: ZipFile) -> list[str]:
    """The names of its parts, if they are safe to read."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise RosterError(TOO_BIG_UNPACKED)
    # Calamine would fill gigabytes with the empty cells above one at the foot of an ods.
    content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    for table in content.split(b"</table:table>"):
        if b"value-type" in b"".join(re.split(rb'rows-repeated="\d{5}', table, maxsplit=1)[1:]):
            raise RosterError(TOO_LONG)
    return archive.namelist()


def _other_sheets(data: bytes) -> Iterator[Sheet]:
    with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
                texts = (Row(n, tuple(map(_text, cells[:MAX_COLUMNS]))) for n, cells in rows)
                yield Sheet(filled_rows(texts), about.name)


def _xlsx_sheets(data: bytes) -> Iterator[Sheet]:
    from openpyxl import load_workbook  # slow to import, and most lists are text

    def load(results: bool) -> Any:
        return closing(load_workbook(BytesIO(data), read_only=True, data_only=results))

    with warnings.catch_warnings(action="ignore"), load(True) as book, load(False) as formulas:
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
            if sheet.sheet_state == "visible":
                yield Sheet(filled_rows(_xlsx_rows(sheet, formulas[sheet.title])), sheet.title)


def _xlsx_rows(results: Any, formulas: Any) -> Iterator[Row]:
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs declare A1:A1, and others the whole sheet
    for line, (cells, written) in enumerate(zip(results.rows, formulas.values, strict=True), 1):
        yield Row(line, tuple(map(_shown, cells[:MAX_COLUMNS], written)))


def _shown(cell: Any, formula: object) -> str:
    if cell.value is None:  # a formula whose result was never saved stands for itself
        return formula if isinstance(formula, str) and cell.data_type != "str" else ""
    # A format such as 00000 is how a spreadsheet keeps an id's leading zeros.
    pattern, text = (cell.number_format or "").split(";")[0], _text(cell.value)
    padded = text.isdecimal() and re.fullmatch(r'(?!0\.0+$)0[0\\ "/.-]*', pattern)
    return text.zfill(pattern.count("0")) if padded else text.replace("_x000D_", " ")


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
