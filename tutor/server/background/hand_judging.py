"""Judging the assigned hands that a student's own page left unjudged, away from any request."""

import logging
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tutor.classroom.assignments.service.attempts import AttemptJudging
from tutor.classroom.assignments.service.gradebook import Unjudged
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
    """A queue with one thread. Work that it drops is asked for again by the next page."""

    def __init__(self, school: School) -> None:
        self._school, self._queue = school, ThreadPoolExecutor(1, "judging")
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self._waiting: set[Unjudged] = set()  # the one in hand included

    def take(self, attempts: Iterable[Unjudged]) -> None:
        with self._lock:
            for attempt in attempts:
                if attempt not in self._waiting and not self._stopping.is_set():
                    self._waiting.add(attempt)
                    self._queue.submit(self._judge, attempt)

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
        self._queue.shutdown(cancel_futures=True)

    def _judge(self, attempt: Unjudged) -> None:
        student, assignment, number = attempt
        with _logged():
            learner = self._school.learner(student)
            judging = AttemptJudging(learner, SolvedCoach(), assignment, number)
            while judging.left and not self._stopping.is_set():
                with _logged():
                    judging.advance()
                self._stopping.wait(_REST_S)
        self._waiting.discard(attempt)
