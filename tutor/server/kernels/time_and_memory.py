"""The limits on kernels: their defaults, which follow from the memory, and their watchdog."""

import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tutor.course.service.faults import FaultCause
from tutor.server.address import is_this_computer
from tutor.server.kernels.process import can_fork

MB = 2**20
MOST_PAGES = 100
_FOR_THE_REST = 2048 * MB  # the system, the server and the teacher's browser
_FORKED, _WHOLE = 50 * MB, 130 * MB  # a page's kernel, with the coach at work
_FEWEST_PAGES = 8
_FOR_A_CLASS, _FOR_ONE = 32, 2  # spare kernels
_LONGEST_GAP_S = 0.5  # between looks; any more was the server's delay, or a closed laptop's
_GREEDY_S = 3  # of CPU at a stretch, after which other pages go first
# Thirty readers, each within the limit, could still fill the memory.
_SHORT_MB, _WHEN_SHORT_MB = 500, 150
if sys.platform == "win32":
    _LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 10


@dataclass(frozen=True, slots=True)
class Limits:
    """How many kernels there may be, and what each may use."""

    kernels: int
    per_person: int
    idle_s: float
    cell_s: float  # for a notebook's cell, or a tap on its widgets
    notebook_mb: int  # that it may add to its kernel
    spares: int  # kernels kept ready where there is no fork


def pages_that_fit(total: int) -> int:
    """In `total` bytes. Without fork, that is 15 on a 4 GB laptop and 47 on an 8 GB one."""
    room = total - _FOR_THE_REST
    return max(_FEWEST_PAGES, min(MOST_PAGES, room // (_FORKED if can_fork() else _WHOLE)))


def default_pages() -> int:
    """As many as fit in this computer's memory."""
    return pages_that_fit(psutil.virtual_memory().total)


def spares_for(host: str, proxied: bool) -> int:
    """How many kernels to keep ready. Someone who learns alone should not give up gigabytes."""
    alone = host not in ("0.0.0.0", "::") and is_this_computer(host) and not proxied
    return _FOR_ONE if alone else _FOR_A_CLASS


def available_mb() -> float:
    return psutil.virtual_memory().available / MB


class Watchdog:
    """Measures a kernel's time, memory and output from outside, beyond its notebook's reach."""

    def __init__(
        self,
        pid: int,
        flood_mark: Path,
        limits: Limits,
        report: Callable[[FaultCause], Awaitable[None]],
    ) -> None:
        self._process, self._flood_mark, self._limits = psutil.Process(pid), flood_mark, limits
        self.report = report  # to the notebook's teacher
        self._memory_before = self._process.memory_info().rss
        self._cpu_before = self._cpu_s()
        self._busy, self._busy_s, self._looked_at = False, 0.0, 0.0
        self.grown_mb = 0.0  # at the last look

    def _cpu_s(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def rewind(self) -> None:
        """Its reader has asked for something, so the CPU that it uses is counted afresh."""
        with suppress(psutil.Error):
            self._cpu_before = self._cpu_s()

    def set_busy(self, busy: bool) -> None:
        self._busy, self._busy_s, self._looked_at = busy, 0.0, time.monotonic()

    def overrun(self) -> FaultCause | None:
        """The limit that it has passed. An idle kernel's threads count for their CPU."""
        with suppress(OSError):
            self._flood_mark.unlink()
            return FaultCause.OUTPUT
        with suppress(psutil.Error):  # it has exited
            self.grown_mb = grown = (self._process.memory_info().rss - self._memory_before) / MB
            crowding = grown > _WHEN_SHORT_MB and available_mb() < _SHORT_MB
            if crowding or grown > self._limits.notebook_mb:
                return FaultCause.MEMORY
            cpu_s, now = self._cpu_s() - self._cpu_before, time.monotonic()
            self._busy_s += self._busy * min(now - self._looked_at, _LONGEST_GAP_S)
            self._looked_at = now
            if max(cpu_s, self._busy_s) > self._limits.cell_s:
                return FaultCause.TIME
            if cpu_s > _GREEDY_S:
                self._process.nice(_LOW_PRIORITY)
        return None
