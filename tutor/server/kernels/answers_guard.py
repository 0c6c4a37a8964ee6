"""Keeps a teacher's served notebook from reading a file of her students' answers or marks.

She studies them in the folder that she serves, where any notebook is a page that they can open.
This stops an oversight, not code that means to get round it.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any, BinaryIO

from tutor.classroom.assignments.model.answer_row import COLUMNS
from tutor.course.model.cell_tags import PRIVATE
from tutor.text.messages import LANGUAGES, say, tr

_TELLING = {*COLUMNS[:3]}  # without the names, a copy may be shown
_STUDENT = tr("Student")  # the title of the names in every file of marks
_HEADER = 4096  # bytes


class _Looking(str):
    """The path in the guard's own `open`, which is audited like any other."""


def _first_row(file: BinaryIO) -> str:
    """Of a workbook, as a line of CSV."""
    from openpyxl import load_workbook  # slow to import, and few notebooks read one

    rows = load_workbook(file, read_only=True).worksheets[0].values
    return ",".join(map(str, next(iter(rows), ())))


def _header(path: str) -> str:
    try:
        with open(_Looking(path), "rb") as file:  # noqa: PTH123
            if path.lower().endswith(".xlsx"):
                return _first_row(file)
            return file.readline(_HEADER).decode("utf-8-sig", "replace")
    except Exception:  # a broken workbook raises anything; the notebook's own attempt will say why
        return ""


def _names_students(header: str) -> bool:
    """A spreadsheet may have changed the separator."""
    titles = {title.strip('"') for title in re.split(r"[,;\t\r\n]", header)}
    has_marks = any(say(_STUDENT, lang) in titles for lang in LANGUAGES)
    return has_marks or {*re.findall(r"\w+", header, re.ASCII)} >= _TELLING


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(args[0], int | _Looking):
        path = os.fsdecode(args[0])
        is_table = path.lower().endswith((".csv", ".tsv", ".txt", ".xlsx"))
        if is_table and _names_students(_header(path)):
            raise PermissionError(
                f"students could see the names in {Path(path).name[:45]!r}. Drop or retitle that "
                f"column, or keep this notebook to yourself: tag any of its cells {PRIVATE!r}"
            )


def guard_answers() -> None:
    """For the rest of this process's life."""
    sys.addaudithook(_audit)
