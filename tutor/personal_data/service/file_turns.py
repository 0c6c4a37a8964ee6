"""Limiting the time that a server gives to progress files, which any guest may send."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tutor.text.messages import RefusedError, tr

LONGEST_S = 300  # for one file
SHARE = 0.25  # of the server's time, in the long run
_WAIT_S = 1  # which lets a class's small files queue, and holds no thread for long
_BUSY = tr("The server is busy with other files. Try again in a few minutes.")


class BusyError(RefusedError):
    """Nothing is wrong with the file, as far as is known."""


class FileTurns:
    """One file at a time, which bounds their memory too, and a rest after much work."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._rested_at = 0.0  # when all the work so far will have been within its share

    @contextmanager
    def turn(self) -> Iterator[Callable[[], None]]:
        """Gives a function to call now and then, which raises once the turn has run out."""
        if not self._lock.acquire(timeout=_WAIT_S):
            raise BusyError(_BUSY)
        try:
            began = self._clock()
            if self._rested_at - began > LONGEST_S / SHARE / 2:
                raise BusyError(_BUSY)

            def keep_pace() -> None:
                if self._clock() - began > LONGEST_S:
                    raise BusyError(_BUSY)

            try:
                yield keep_pace
            finally:
                self._rested_at = max(self._rested_at, began) + (self._clock() - began) / SHARE
        finally:
            self._lock.release()
