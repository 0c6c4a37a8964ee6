"""What the servers' benchmarks share."""

import statistics
from contextlib import suppress

import psutil

from tests.support.app.serving import Server


def _processes(server: Server) -> list[psutil.Process]:
    return [psutil.Process(server.process.pid), *server.family()]


def memory_mb(server: Server) -> float:
    return sum(process.memory_full_info().pss for process in _processes(server)) / 1e6


def cpu_s(server: Server) -> float:
    """Children that have exited count only if their parent waited for them."""
    total = 0.0
    for process in _processes(server):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def percentile(values: list[float], rank: int) -> float:
    return statistics.quantiles(values, n=100)[rank - 1]
