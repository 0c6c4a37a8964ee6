"""Running a notebook in a slot's kernel, with Voilà's executor and within its limits.

A cell of a teacher's notebook that fails or is stopped shows a notice, and the rest still run.
"""

import asyncio
import logging
import os
import time
from asyncio import Semaphore
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_notebook
from voila.execute import VoilaExecutor

from tutor.course.pages.cells import code_cells
from tutor.course.service.faults import Fault, FaultCause, add_fault
from tutor.learners.school import School
from tutor.learners.ticket import Ticket
from tutor.server.kernels import plotting
from tutor.server.kernels.manager import KernelError
from tutor.server.kernels.output_limit import flood_mark
from tutor.server.kernels.pool import KernelSlot, Pool, Rank
from tutor.server.kernels.supply import FreshKernel, KernelSupply
from tutor.server.kernels.time_and_memory import Limits, Watchdog
from tutor.store.errors import StoreError
from tutor.ui.request import Notebook

_SKIPPED_S = 300  # a stopped cell, and no longer: the fault may have been the computer's
_LOOK_S = 0.1  # between looks at a cell that is running
_SHIPPED_S = 120  # for a cell of ours, which is slow only when the computer is
_MOST_ERROR = 200  # characters
_CUSTOM_AT_ONCE = 4  # of one teacher's notebook
_log = logging.getLogger(__name__)
_SILENT = logging.Logger(__name__, logging.CRITICAL)  # the executor takes each stop for a failure


class _FaultLog:
    """Tells the teachers of their notebooks' faults, and spares the next readers."""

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

    async def add_errors(
        self, notebook: Notebook, custom: bool, errors: Iterable[tuple[int, str, str]]
    ) -> None:
        """Those that a kernel has met, each as its cell, its cause and its traceback."""
        for cell, cause, traceback in errors:
            fault = Fault(cell if cell >= 0 else None, FaultCause.ERROR, cause[:_MOST_ERROR])
            if self._lately(notebook, fault.cell) is not FaultCause.ERROR:
                where = f"cell {cell + 1}" if cell >= 0 else "a task"
                _log.error("%s of %s failed\n%s", where, notebook.path.name, traceback)
            if custom:
                await self.add(notebook, fault)

    async def add(self, notebook: Notebook, fault: Fault) -> None:
        if self._lately(notebook, fault.cell) is fault.cause:
            return
        self._seen[notebook.path, notebook.saved, fault.cell] = fault.cause, time.monotonic()
        if fault.cause is not FaultCause.ERROR:  # whose traceback is logged
            where = "once open" if fault.cell is None else f"in cell {fault.cell + 1}"
            _log.warning("%s was stopped %s: %s", notebook.path.name, where, fault.cause)
        try:
            await asyncio.to_thread(add_fault, self._school, notebook.path, notebook.saved, fault)
        except StoreError as error:
            _log.warning("the teachers could not be told: %s", error)


class _Value(NamedTuple):
    cell: int
    bundle: dict[str, Any]  # as Jupyter stores it


class Run(NamedTuple):
    """What a notebook showed, and which of its cells failed."""

    outputs: list[_Value]  # of the cells whose value has a JSON form
    failed: dict[int, FaultCause]  # by cell
    shown: dict[str, Any]  # every output, as its page takes them
    frames: dict[str, object]  # of each of our own widgets, by its comm
    caught: bool  # whether an `interact` or an `Output` kept an error from failing its cell


class NotebookRunner:
    """Gives each slot a kernel in its turn, and runs the notebook's cells there."""

    def __init__(self, school: School, pool: Pool, supply: KernelSupply, limits: Limits) -> None:
        self._pool, self._supply, self._limits = pool, supply, limits
        self._faults = _FaultLog(school)
        # A burst starts a few at a time, so those who are already answering keep their turn.
        # Nobody queues behind a lower rank, or behind a teacher's notebook that they did not open.
        self._queues = {rank: Semaphore(4 * (os.cpu_count() or 1)) for rank in Rank}
        self._custom_queues = defaultdict[object, Semaphore](lambda: Semaphore(_CUSTOM_AT_ONCE))
        self._plotting: set[Path] = set()  # as their last runs showed: a module may do the import

    async def run(
        self, slot: KernelSlot, notebook: Notebook, ticket: Ticket, custom: bool
    ) -> Run | None:
        """Nothing if the slot is given up meanwhile, or if no kernel can run it."""
        try:
            return await self._run(slot, notebook, ticket, custom)
        except Exception as error:
            _log.error("%s could not be run: %r", notebook.path.name, error)
            return None

    async def _run(
        self, slot: KernelSlot, notebook: Notebook, ticket: Ticket, custom: bool
    ) -> Run | None:
        """When a cell of a teacher's notebook is stopped, it all runs again without that cell."""
        queue = self._custom_queues[notebook.path, slot.rank] if custom else self._queues[slot.rank]
        stopped: dict[int, FaultCause] = {}
        folder, code = notebook.path.parent, code_cells(notebook).values()
        plots = notebook.path in self._plotting or any(map(plotting.IMPORTED.search, code))
        async with queue:
            while slot in self._pool:
                async with self._supply.take(folder, ticket.as_environment, plots) as kernel:
                    slot.kernel_id = kernel.kernel_id
                    outcome = await self._run_cells(slot, kernel, notebook, ticket, custom, stopped)
                if isinstance(outcome, Run):
                    return outcome if slot in self._pool else None
                self._pool.kernels.discard(kernel.kernel_id)
                if outcome and slot in self._pool and not self._supply.closed:
                    if not custom:
                        raise KernelError(f"a cell was stopped: {outcome.cause}")
                    assert outcome.cell is not None
                    stopped[outcome.cell] = outcome.cause
                    await self._faults.add(notebook, outcome)
        return None

    async def _run_cells(
        self,
        slot: KernelSlot,
        kernel: FreshKernel,
        source: Notebook,
        ticket: Ticket,
        custom: bool,
        stopped: dict[int, FaultCause],
    ) -> Run | Fault | None:
        if slot not in self._pool:
            return None
        code, ending = code_cells(source), dict[str, Any]()
        skipped = {index: stopped.get(index) or self._faults.skips(source, index) for index in code}
        failed = {index: cause for index, cause in skipped.items() if cause}
        cells = {index: _cell(text) for index, text in code.items() if index not in failed}
        manager = self._pool.kernels.get_kernel(kernel.kernel_id)
        executor = VoilaExecutor(
            new_notebook(), km=manager, iopub_timeout=60, record_timing=False, log=_SILENT
        )
        executor.kc, executor.nb.cells = kernel.client, [*cells.values()]
        executor.comm_open_handlers = {}  # it would capture for each `Output`, as the kernel does
        executor.on_cell_executed = lambda execute_reply, **_: ending.update(
            execute_reply["content"].get("ending", {})
        )
        page = {"path": str(source.path), "lang": source.lang, "prefix": ticket.prefix}
        page["root"] = str(source.root or "")
        watchdog = Watchdog(
            kernel.pid,
            flood_mark(manager.connection_file),
            self._limits if custom else replace(self._limits, cell_s=_SHIPPED_S),
            lambda cause: self._faults.add(source, Fault(None, cause)),
        )
        grown: dict[int, float] = {}  # by each cell: the last straw may be an innocent quiz
        report = partial(self._faults.add_errors, source, custom)
        for turn, index in enumerate(cells, 1):
            before = watchdog.grown_mb
            kernel.client.session.metadata = {"cell": index, "page": turn == len(cells) and page}
            try:
                cause = await _run_cell(executor, turn - 1, watchdog)
            except CellExecutionError as error:
                failed[index] = FaultCause.ERROR
                await report([(index, f"{error.ename}: {error.evalue}", error.traceback)])
                continue
            finally:
                grown[index] = watchdog.grown_mb - before
            if cause:
                largest = max(grown, key=grown.__getitem__)
                return Fault(largest if cause is FaultCause.MEMORY else index, cause)
        watchdog.set_busy(False)
        slot.watchdog, slot.on_errors = watchdog if custom else None, report
        await report(ending.get("errors", ()))
        if ending.get("plots"):
            self._plotting.add(source.path)
        values = [_Value(index, value) for index, cell in cells.items() for value in cell.outputs]
        shown = ending.get("outputs", {"since": 0, "version": 0, "areas": {}})
        return Run(values, failed, shown, ending.get("frames", {}), bool(ending.get("errors")))


def _cell(code: str) -> NotebookNode:
    """nbformat's own maker validates every cell against a schema, which is slow."""
    return NotebookNode(
        cell_type="code", source=code, metadata={}, outputs=[], execution_count=None
    )


async def _run_cell(executor: VoilaExecutor, index: int, watchdog: Watchdog) -> FaultCause | None:
    """Why its kernel must be stopped, if it must."""
    watchdog.rewind()
    watchdog.set_busy(True)
    cell = executor.nb.cells[index]
    running = asyncio.ensure_future(executor.execute_cell(cell, None, index, store_history=False))
    while not running.done():
        await asyncio.wait([running], timeout=_LOOK_S)
        if cause := watchdog.overrun():
            running.cancel()
            with suppress(Exception, asyncio.CancelledError):
                await running
            return cause
    try:
        running.result()
    except DeadKernelError:
        return FaultCause.CRASH
    return None
