"""Runs each teacher's notebook when it is saved, to ask it for its language and quizzes."""

import asyncio
import math
import threading
import time
from collections.abc import Iterable, Mapping
from concurrent import futures
from pathlib import Path

from tutor.classroom.assignments.service.exam_lock import Pass
from tutor.course.service.notebook_inputs import Stamps, inputs_of, stamps
from tutor.course.service.notebooks import with_last_cell
from tutor.learners.school import School, new_guest_id
from tutor.learners.ticket import Ticket
from tutor.server.kernels.pool import Pool
from tutor.server.kernels.runner import NotebookRunner
from tutor.ui.request import Notebook, Survey

_ASK = "from tutor.widgets.served_notebook import this_notebook\nthis_notebook()"
_AT_ONCE = 2  # so that one that hangs does not hold up the rest
_RETRY_S = 300  # if a failed cell may hide a quiz, as the fault may have been the computer's
_RERUNS = 2  # to see whether its own questions stay the same


def _own_questions(survey: Survey) -> list[object]:
    return [slot for quiz in survey.quizzes for slot in quiz["slots"] if slot["own"]]


class Surveys:
    """Keeps what each notebook last said. It is made on the loop, and asked from any thread."""

    def __init__(self, school: School, pool: Pool, runner: NotebookRunner) -> None:
        self._school, self._pool, self._runner = school, pool, runner
        self._loop, self._lock = asyncio.get_event_loop(), threading.Lock()
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._runs: dict[Path, tuple[int, futures.Future[float]]] = {}  # by when it was saved
        self._latest: dict[Path, Survey] = {}
        self._inputs: dict[Path, Stamps] = {}  # as they were for the latest

    def ask(self, notebooks: Iterable[Notebook], wait_s: float) -> Mapping[Path, Survey]:
        """Starts the runs that are needed, and waits that long at most for any but a retry."""
        notebooks = list(notebooks)
        if wait_s:  # a teacher is asking
            self._forget_outdated(notebooks)
        with self._lock:
            runs = [(each, self._run_of(each), self._latest.get(each.path)) for each in notebooks]
        new = [run for notebook, run, last in runs if not last or last.saved != notebook.saved]
        futures.wait(new, wait_s)
        return self._latest

    def _forget_outdated(self, notebooks: Iterable[Notebook]) -> None:
        """Of those whose modules or data have been edited."""
        for path in (notebook.path for notebook in notebooks):
            inputs = self._inputs.get(path, {})
            if stamps(inputs) != inputs:
                with self._lock:
                    if self._inputs.pop(path, None):
                        self._runs[path] = 0, self._runs[path][1]
                        self._latest[path] = self._latest[path]._replace(saved=0)

    def _run_of(self, notebook: Notebook) -> futures.Future[float]:
        saved, run = self._runs.get(notebook.path, (None, None))
        expired = run and run.done() and run.result() < time.monotonic()
        if run is None or expired or saved != notebook.saved:
            run = asyncio.run_coroutine_threadsafe(self._survey(notebook), self._loop)
            self._runs[notebook.path] = notebook.saved, run
        return run

    def _is_current(self, notebook: Notebook) -> bool:
        with self._lock:
            return self._runs[notebook.path][0] == notebook.saved

    async def _run(self, notebook: Notebook) -> Survey | None:
        """It has the limits of any reader's page."""
        reader, asking = new_guest_id(), with_last_cell(notebook, _ASK, shows=False)
        ticket = Ticket(self._school.learner(reader), custom_lesson="survey", teacher=True)
        slot = self._pool.take(Pass(reader), urgent=True)
        run = await self._runner.run(slot, asking, ticket, custom=True)
        self._pool.release(slot)
        if run is None:
            return None
        last = len(notebook.content["cells"])
        answers = [each.bundle["data"] for each in run.outputs if each.cell == last]
        made = answers[-1].get("application/json") if answers else None
        return Survey(notebook.saved, bool(run.failed) or run.caught or not made, **(made or {}))

    async def _checked_run(self, notebook: Notebook) -> Survey | None:
        """A question is stored once, but each student's page shows what its own run has drawn."""
        first = await self._run(notebook)
        if first and not first.failed and (asked := _own_questions(first)):
            for _ in range(_RERUNS):
                again = await self._run(notebook)
                if again is None or again.failed or again.problem:
                    return again
                if _own_questions(again) != asked:
                    return first._replace(unsteady=True)
        return first

    async def _survey(self, notebook: Notebook) -> float:
        """Returns until when its result holds."""
        async with self._turns:
            if not self._is_current(notebook):  # it was saved again as it waited
                return 0
            before = await asyncio.to_thread(lambda: stamps(inputs_of(notebook)))
            survey = await self._checked_run(notebook)
        after = await asyncio.to_thread(stamps, [*before, notebook.path.parent])
        if survey is None or not self._is_current(notebook):
            return 0
        self._latest[notebook.path], failed = survey, survey.failed
        # A file that changed meanwhile is one that it writes. If it failed, one may be missing.
        inputs = {path: stamp for path, stamp in before.items() if stamp == after[path]}
        folder = {notebook.path.parent: after[notebook.path.parent]} if failed else {}
        self._inputs[notebook.path] = inputs | folder
        return time.monotonic() + _RETRY_S if failed else math.inf
