"""Makes a browser slower, workers included, by stopping it for most of every few milliseconds.

Chromium's own CPU throttling holds back only a page's main thread.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event

import psutil

_RUN_S = 0.004


def _stutter(group: int, times: int, started: Event, ended: Event) -> None:
    started.set()
    try:
        while not ended.is_set() and multiprocessing.parent_process().is_alive():
            start = time.perf_counter()
            os.killpg(group, signal.SIGCONT)
            time.sleep(_RUN_S)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((times - 1) * (time.perf_counter() - start))
    finally:
        os.killpg(group, signal.SIGCONT)


@contextmanager
def slowed(browser: psutil.Process, times: int) -> Iterator[None]:
    """Playwright starts a browser in a group of its own, which its other processes join."""
    if times == 1:
        yield
        return
    group = os.getpgid(browser.pid)
    assert psutil.Process() in psutil.Process(group).parents(), "it is not ours to stop"
    processes = multiprocessing.get_context("spawn")
    started, ended = processes.Event(), processes.Event()
    helper = processes.Process(target=_stutter, args=(group, times, started, ended))
    helper.start()
    try:
        assert started.wait(60)
        yield
    finally:
        ended.set()
        helper.join()
