"""The thread that keeps the tables' time. It sleeps until something is due or announced."""

import logging
import threading
import time
from collections import Counter
from contextlib import suppress

from tutor.learners import feeds
from tutor.learners.school import School
from tutor.multiplayer.play.service.timekeeper import Timekeeper
from tutor.store.errors import StoreError

_LINGER_S = 3  # someone who reloads has not left
_RETRY_S, _LONGEST_S = 1, 30


class TableClock:
    """Runs the `Timekeeper`, and tells it which players have a page open here."""

    def __init__(self, school: School) -> None:
        self._school, self._keeper = school, Timekeeper(school)
        self._lock, self._wake, self._stopping = threading.Lock(), threading.Event(), False
        self._pages: Counter[str] = Counter()
        self._leaving: dict[str, float] = {}
        self._rooms: set[str] | None = None  # with news; None is any of them
        self._thread = threading.Thread(target=self._work, name="table clock", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        self._thread.join()

    def came(self, player: str) -> None:
        with self._lock:
            self._pages[player] += 1
        self._wake.set()

    def went(self, player: str) -> None:
        with self._lock:
            self._pages -= Counter([player])
            self._leaving[player] = time.monotonic() + _LINGER_S

    def hear(self, news: set[str] | None) -> None:
        if news is None or any(feed.startswith((feeds.ROOM, feeds.MATCH)) for feed in news):
            rooms = {t.removeprefix(feeds.ROOM) for t in news or () if t.startswith(feeds.ROOM)}
            with self._lock:
                self._rooms = None if news is None or self._rooms is None else self._rooms | rooms
            self._wake.set()

    def _tick(self) -> float:
        with self._lock:
            now = time.monotonic()
            self._leaving = {player: at for player, at in self._leaving.items() if at > now}
            here, rooms, self._rooms = {*self._pages, *self._leaving}, self._rooms, set()
        again = self._keeper.tick(here, rooms)
        return (again - self._school.clock()).total_seconds() if again else _LONGEST_S

    def _work(self) -> None:
        log, failing = logging.getLogger(__name__), False
        while not self._stopping:
            self._wake.clear()
            try:
                wait, failing = self._tick(), False
            except Exception as error:
                if not failing:
                    fault = not isinstance(error, StoreError)
                    log.warning("the tables' clocks are stopped: %s", error, exc_info=fault)
                wait, failing, self._rooms = _RETRY_S, True, None
            if not self._stopping:
                self._wake.wait(min(wait, _LONGEST_S))
        with suppress(StoreError):
            self._keeper.stop()
