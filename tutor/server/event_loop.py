"""Two repairs to the event loop: for Windows' limit on sockets, and for a clock that is set."""

import select
import selectors
import time

from tornado.ioloop import IOLoop

_PAUSE_S = 0.002


class BatchSelector(selectors.SelectSelector):
    """Asks of sockets a batch at a time, since on Windows one `select` fails past 512."""

    def __init__(self, at_once: int = 500) -> None:
        super().__init__()
        self._at_once = at_once

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if len(self.get_map()) <= self._at_once:
            return super().select(timeout)
        keys = list(self.get_map().values())
        batches = (keys[at : at + self._at_once] for at in range(0, len(keys), self._at_once))
        ready = [each for batch in batches for each in _ready(batch)]
        if not ready and (timeout is None or timeout > 0):
            time.sleep(_PAUSE_S)  # the loop asks again when it wakes with nothing to do
        return ready


def _ready(keys: list[selectors.SelectorKey]) -> list[tuple[selectors.SelectorKey, int]]:
    reading = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writing = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    readable, writable, failed = map(set, select.select(reading, writing, writing, 0))
    writable |= failed  # as Windows reports a connection that could not be made
    events = (
        selectors.EVENT_READ * (key.fd in readable) | selectors.EVENT_WRITE * (key.fd in writable)
        for key in keys
    )
    return [(key, event) for key, event in zip(keys, events, strict=True) if event]


def use_monotonic_time(loop: IOLoop) -> None:
    """By the wall clock, an hour set back would stop every sweep and every ping for an hour."""
    loop.time = time.monotonic  # type: ignore[method-assign]
