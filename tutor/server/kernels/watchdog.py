"""Measuring a kernel's time and memory from outside, where its notebook cannot get in the way."""

import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import psutil

from tutor.course.service.faults import FaultCause
from tutor.server.kernels.limits import MB, Limits, available_mb

_LONGEST_GAP_S = 0.5  # between looks; any more was the server's delay, or a closed laptop's
_GREEDY_S = 3  # of CPU at a stretch, after which other pages go first
# Thirty readers, each within the limit, could still fill the memory.
_SHORT_MB, _WHEN_SHORT_MB = 500, 150
if sys.platform == "win32":
    _LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 10


class Watchdog:
    """Says when one kernel has passed its limit of time, memory or output."""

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

    def _count_time(self) -> None:
        now = time.monotonic()
        self._busy_s += self._busy * min(now - self._looked_at, _LONGEST_GAP_S)
        self._looked_at = now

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
            cpu_s = self._cpu_s() - self._cpu_before
            self._count_time()
            if max(cpu_s, self._busy_s) > self._limits.cell_s:
                return FaultCause.TIME
            if cpu_s > _GREEDY_S:
                self._process.nice(_LOW_PRIORITY)
        return None
