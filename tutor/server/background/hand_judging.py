"""Judging the assigned hands that a student's own page left unjudged, away from any request."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tutor.classroom.assignments.service.gradebook import Unjudged
from tutor.classroom.assignments.service.past_attempts import AttemptJudging
from tutor.coach.adviser import SolvedCoach
from tutor.learners.school import School

_REST_S = 0.05  # after each decision, so that the pages and the kernels get their turn


@contextmanager
def _logged() -> Iterator[None]:
    try:
        yield
    except Exception:
        logging.getLogger(__name__).exception("an assigned hand could not be judged")


class HandJudging:
    """A queue with one thread at most. Work that it drops is asked for again by the next page."""

    def __init__(self, school: School) -> None:
        self._school, self._lock = school, threading.Lock()
        self._waiting: dict[Unjudged, None] = {}  # in order, the one in hand included
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()

    def take(self, attempts: Iterable[tuple[str, str, int]]) -> None:
        with self._lock:
            idle = not self._waiting
            self._waiting.update(dict.fromkeys(map(Unjudged._make, attempts)))
            if idle and self._waiting:
                self._thread = threading.Thread(target=self._work, name="judges")
                self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _judge(self, attempt: Unjudged) -> None:
        learner = self._school.learner(attempt.student)
        judging = AttemptJudging(learner, SolvedCoach(), attempt.assignment, attempt.number)
        while judging.left and not self._stopping.is_set():
            with _logged():
                judging.advance()
            self._stopping.wait(_REST_S)

    def _work(self) -> None:
        while not self._stopping.is_set():
            with self._lock:
                attempt = next(iter(self._waiting))
            with _logged():
                self._judge(attempt)
            with self._lock:
                del self._waiting[attempt]
                if not self._waiting:
                    return
