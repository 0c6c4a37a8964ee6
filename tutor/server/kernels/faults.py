"""The faults of teachers' notebooks: telling the teachers, and sparing the next readers."""

import asyncio
import logging
import time
from pathlib import Path

from tutor.course.service.faults import Fault, FaultCause, add_fault
from tutor.learners.school import School
from tutor.store.errors import StoreError
from tutor.ui.request import Notebook

_SKIPPED_S = 300  # and no longer, as the fault may have been the computer's or the network's
_log = logging.getLogger(__name__)


class Faults:
    def __init__(self, school: School) -> None:
        self._school = school
        self._seen: dict[tuple[Path, int, int | None], tuple[FaultCause, float]] = {}

    def _lately(self, notebook: Notebook, cell: int | None) -> FaultCause | None:
        cause, at = self._seen.get((notebook.path, notebook.saved, cell), (None, 0))
        return cause if time.monotonic() - at < _SKIPPED_S else None

    def skips(self, notebook: Notebook, cell: int) -> FaultCause | None:
        """Why a cell is not to be run just now. One that only raises an error does no harm."""
        cause = self._lately(notebook, cell)
        return None if cause is FaultCause.ERROR else cause

    def add(self, notebook: Notebook, fault: Fault) -> None:
        if self._lately(notebook, fault.cell) is fault.cause:
            return
        self._seen[notebook.path, notebook.saved, fault.cell] = fault.cause, time.monotonic()
        if fault.cause is not FaultCause.ERROR:  # whose traceback is logged
            where = "once open" if fault.cell is None else f"in cell {fault.cell + 1}"
            _log.warning("%s was stopped %s: %s", notebook.path.name, where, fault.cause)
        asyncio.get_running_loop().run_in_executor(None, self._store, notebook, fault)

    def _store(self, notebook: Notebook, fault: Fault) -> None:
        try:
            add_fault(self._school, notebook.path, notebook.saved, fault)
        except StoreError as error:
            _log.warning("the teachers could not be told: %s", error)
