"""What the servers' benchmarks share."""

import statistics
from collections.abc import Callable
from contextlib import suppress

import psutil

from tests.support.app.serving import Server


def _total(server: Server, measure: Callable[[psutil.Process], float]) -> float:
    """Over the server and its descendants, any of which may exit meanwhile."""
    total = 0.0
    for process in (psutil.Process(server.process.pid), *server.family()):
        with suppress(psutil.NoSuchProcess):
            total += measure(process)
    return total


def memory_mb(server: Server) -> float:
    return _total(server, lambda process: process.memory_full_info().pss / 1e6)


def cpu_s(server: Server) -> float:
    """Children that have exited count only if their parent waited for them."""
    return _total(server, lambda process: sum(process.cpu_times()[:4]))


def percentile(values: list[float], rank: int) -> float:
    return statistics.quantiles(values, n=100)[rank - 1]
