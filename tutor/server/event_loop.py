"""An event loop for Windows, where one `select` fails past 512 sockets and ends the server."""

import asyncio
import select
import selectors
import time

_AT_ONCE = 500
_PAUSE_S = 0.002


class BatchSelector(selectors.SelectSelector):
    """With too many sockets to wait for at once, it asks of them a batch at a time."""

    def __init__(self, at_once: int = _AT_ONCE) -> None:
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


def use_batch_loop() -> None:
    asyncio.set_event_loop(asyncio.SelectorEventLoop(BatchSelector()))
