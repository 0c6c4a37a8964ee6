"""Limits on wrong codes and passwords."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping

WINDOW_S = 60


class GuessLimit:
    """Counts the last minute's wrong guesses, by whatever keys a page names."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._recent: deque[tuple[float, list[str]]] = deque()
        self._counts: Counter[str] = Counter()

    def spend(self, allowances: Mapping[str, int]) -> str | None:
        """Count one guess against every key, or else return the first whose allowance is used up.

        It counts at once, so that parallel guesses cannot slip by: `refund` a right one. A guess
        that is turned down counts for nothing, so one person cannot use up what others share.
        """
        with self._lock:
            now = self._clock()
            while self._recent and self._recent[0][0] < now - WINDOW_S:
                self._forget(self._recent[0])
            for key, most in allowances.items():
                if self._counts[key] >= most:
                    return key
            self._recent.append((now, list(allowances)))
            self._counts.update(allowances.keys())
            return None

    def refund(self, allowances: Mapping[str, int]) -> None:
        with self._lock:
            if guess := next((g for g in reversed(self._recent) if g[1] == list(allowances)), None):
                self._forget(guess)

    def _forget(self, guess: tuple[float, list[str]]) -> None:
        self._recent.remove(guess)
        for key in guess[1]:
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]
