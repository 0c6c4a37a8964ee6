"""Keeps a teacher's served notebook from reading a file of her students' answers.

She studies them in the folder that she serves, where any notebook is a page that they can open.
This stops an oversight, not code that means to get round it.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any

from tutor.classroom.assignments.model.answer_row import COLUMNS
from tutor.course.model.cell_tags import PRIVATE

_TELLING = {name.encode() for name in COLUMNS[:3]}  # without the names, a copy may be shown
_HEADER = 4096  # bytes


class _Looking(str):
    """The path in the guard's own `open`, which is audited like any other."""


def _holds_answers(path: str) -> bool:
    try:
        with open(_Looking(path), "rb") as file:  # noqa: PTH123
            header = file.readline(_HEADER)
    except OSError:  # the notebook's own attempt will say why
        return False
    return {*re.findall(rb"\w+", header)} >= _TELLING  # a spreadsheet may change the separator


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(args[0], int | _Looking):
        path = os.fsdecode(args[0])
        if path.lower().endswith((".csv", ".tsv", ".txt")) and _holds_answers(path):
            raise PermissionError(
                f"students could see the answers in {Path(path).name[:60]!r}. "
                f"To keep this notebook to yourself, tag any of its cells {PRIVATE!r}"
            )


def guard_answers() -> None:
    """For the rest of this process's life."""
    sys.addaudithook(_audit)
