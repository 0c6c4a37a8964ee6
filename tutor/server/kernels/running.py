"""Running a notebook in a seat's kernel, with Voilà's executor and within its limits."""

import asyncio
import logging
import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError
from voila.execute import VoilaExecutor

from tutor.course.service.faults import Fault, FaultCause
from tutor.server.kernels.faults import Faults
from tutor.server.kernels.manager import KernelError
from tutor.server.kernels.pool import Rank, Seat, Seats
from tutor.server.kernels.session import flood_mark
from tutor.server.kernels.supply import Supply, Taken
from tutor.server.kernels.watchdog import Watchdog
from tutor.server.settings import Limits
from tutor.ui.request import Notebook

_WIDGET = "application/vnd.jupyter.widget-view+json"
_LOOK_S = 0.1  # between looks at a cell that is running
_SHIPPED_S = 120  # for a cell of ours, which is slow only when the computer is
_OWN_AT_ONCE = 4  # of one teacher's notebook
_log = logging.getLogger(__name__)
_SILENT = logging.Logger(__name__, logging.CRITICAL)  # the executor takes each stop for a failure


@dataclass(frozen=True, slots=True)
class Output:
    cell: int
    bundle: dict[str, Any]  # as Jupyter stores it
    panel: dict[str, Any] | None  # if it is one of our own widgets: its comm and first frame


@dataclass(frozen=True, slots=True)
class Run:
    outputs: list[Output] = field(default_factory=list)
    failed: dict[int, FaultCause] = field(default_factory=dict)  # by cell


class Runner:
    def __init__(self, seats: Seats, supply: Supply, faults: Faults, limits: Limits) -> None:
        self._seats, self._supply, self._faults, self._limits = seats, supply, faults, limits
        # A burst starts a few at a time, so those who are already answering keep their turn.
        # Nobody queues behind a lower rank, or behind a teacher's notebook that they did not open.
        self._queues = {rank: asyncio.Semaphore(4 * (os.cpu_count() or 1)) for rank in Rank}
        self._own_queues: defaultdict[object, asyncio.Semaphore] = defaultdict(
            partial(asyncio.Semaphore, _OWN_AT_ONCE)
        )

    async def run(
        self, seat: Seat, notebook: Notebook, env: Callable[[], dict[str, str]], own: bool
    ) -> Run | None:
        """Nothing if the seat is given up meanwhile. Raises `KernelError`.

        When a cell of a teacher's `own` notebook is stopped, it all runs again without that cell.
        """
        queue = self._own_queues[notebook.path, seat.rank] if own else self._queues[seat.rank]
        stopped: dict[int, FaultCause] = {}
        async with queue:
            while seat in self._seats:
                async with self._supply.take(notebook.path.parent, env) as kernel:
                    seat.kernel_id = kernel.kernel_id
                    outcome = await self._run_cells(seat, kernel, notebook, own, stopped)
                if isinstance(outcome, Run):
                    return outcome if seat in self._seats else None
                self._seats.kernels.discard(kernel.kernel_id)
                if outcome and seat in self._seats and not self._supply.closed:
                    if not own:
                        raise KernelError(f"a cell was stopped: {outcome.cause}")
                    assert outcome.cell is not None
                    stopped[outcome.cell] = outcome.cause
                    self._faults.add(notebook, outcome)
        return None

    async def _run_cells(
        self, seat: Seat, kernel: Taken, source: Notebook, own: bool, stopped: dict[int, FaultCause]
    ) -> Run | Fault | None:
        if seat not in self._seats:
            return None
        notebook, run = nbformat.from_dict(source.content), Run()
        manager = self._seats.kernels.get_kernel(kernel.kernel_id)
        executor = VoilaExecutor(
            notebook, km=manager, iopub_timeout=60, record_timing=False, log=_SILENT
        )
        executor.kc = kernel.client
        watchdog = Watchdog(
            kernel.pid,
            flood_mark(manager.connection_file),
            self._limits if own else replace(self._limits, cell_s=_SHIPPED_S),
            lambda cause: self._faults.add(source, Fault(None, cause)),
        )
        grown: dict[int, float] = {}  # by each cell: the last straw may be an innocent quiz
        for index, cell in enumerate(notebook.cells):
            if cell.cell_type != "code":
                continue
            if cause := stopped.get(index) or self._faults.skips(source, index):
                run.failed[index] = cause
                continue
            before = watchdog.grown_mb
            try:
                cause = await _run_cell(executor, index, watchdog)
            except CellExecutionError as error:
                _log.exception("cell %d of %s failed", index + 1, source.path.name)
                run.failed[index] = FaultCause.ERROR
                if own:
                    text = f"{error.ename}: {error.evalue}"
                    self._faults.add(source, Fault(index, FaultCause.ERROR, text[:200]))
                continue
            finally:
                grown[index] = watchdog.grown_mb - before
            if cause:
                largest = max(grown, key=grown.__getitem__)
                return Fault(largest if cause is FaultCause.MEMORY else index, cause)
            for bundle in cell.get("outputs", []):
                if "data" in bundle:  # printed text and warnings are not for learners
                    run.outputs.append(Output(index, bundle, _panel(executor, bundle)))
        watchdog.set_busy(False)
        seat.watchdog = watchdog if own else None
        return run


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


def _panel(executor: VoilaExecutor, bundle: dict[str, Any]) -> dict[str, Any] | None:
    comm = bundle["data"].get(_WIDGET, {}).get("model_id")
    state = executor.widget_state.get(comm, {})
    if not state.get("_anywidget_id", "").startswith("tutor."):
        return None
    return {"comm": comm, "frame": state["frame"]}
