"""What went wrong as a teacher's notebook ran, kept for the teachers until it is saved again."""

import json
from collections.abc import Mapping
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from tutor.learners.school import School
from tutor.store.models import SettingRow


class FaultCause(StrEnum):
    """Why a cell failed, or was stopped."""

    ERROR = auto()
    TIME = auto()
    OUTPUT = auto()
    MEMORY = auto()
    CRASH = auto()


class Fault(NamedTuple):
    """What went wrong in a notebook, and where."""

    cell: int | None  # none once the page had opened
    cause: FaultCause
    error: str = ""


def _name(notebook: Path) -> str:
    return f"notebook/{notebook.parent.name}/{notebook.name}"


def _faults(value: str, saved: int) -> list[Fault]:
    record = json.loads(value)
    found = record["faults"] if record["saved"] == saved else []
    return [Fault(cell, FaultCause(cause), error) for cell, cause, error in found]


def add_fault(school: School, notebook: Path, saved: int, fault: Fault) -> None:
    """`saved` is when the notebook was. A cell has one fault, its latest."""
    with school.database.writing() as session:
        row = session.get(SettingRow, _name(notebook))
        others = [old for old in _faults(row.value, saved) if old.cell != fault.cell] if row else []
        value = json.dumps({"saved": saved, "faults": [*others, fault]})
        session.upsert(SettingRow(name=_name(notebook), value=value), SettingRow.value)


def read_faults(school: School, saved: Mapping[Path, int]) -> dict[Path, list[Fault]]:
    """The faults of each notebook since it was saved."""
    paths = {_name(path): path for path in saved}
    with school.database.reading() as session:
        found = session.find_all(SettingRow, SettingRow.name.in_(paths))
    return {paths[row.name]: _faults(row.value, saved[paths[row.name]]) for row in found}
