"""Judging the hands that a learner's own page left unjudged, away from any request."""

import logging
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

# The coach would import these when first asked, and several threads may ask at once.
import tutor.coach.heads_up.analysis
import tutor.coach.teams.analysis  # noqa: F401
from tutor.classroom.assignments.service.attempts import AttemptJudging
from tutor.classroom.assignments.service.gradebook import Unjudged
from tutor.coach.adviser import SolvedCoach
from tutor.home.uncounted_hands import CatchingUp
from tutor.learners.school import School
from tutor.review.service.stored_reviews import Judging

_REST_S = 0.05  # after each decision, so that the pages and the kernels get their turn
_Work = Unjudged | str  # an attempt, or a learner


@contextmanager
def _logged() -> Iterator[None]:
    try:
        yield
    except Exception:
        logging.getLogger(__name__).exception("a hand could not be judged")


class HandJudging:
    """A queue with one thread. Work that it drops is asked for again by the next page."""

    def __init__(self, school: School) -> None:
        self._school, self._queue = school, ThreadPoolExecutor(1, "judging")
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self._waiting: set[_Work] = set()  # the one in hand included

    def take(self, work: Iterable[_Work]) -> None:
        with self._lock:
            for each in work:
                if each not in self._waiting and not self._stopping.is_set():
                    self._waiting.add(each)
                    self._queue.submit(self._judge, each)

    def count(self, learner: str) -> None:
        self.take([learner])

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
        self._queue.shutdown(cancel_futures=True)

    def _judging(self, work: _Work) -> Judging:
        if isinstance(work, str):
            return CatchingUp(self._school.learner(work), SolvedCoach())
        student, assignment, number = work
        return AttemptJudging(self._school.learner(student), SolvedCoach(), assignment, number)

    def _judge(self, work: _Work) -> None:
        with _logged():
            judging = self._judging(work)
            while judging.left and not self._stopping.is_set():
                with _logged():
                    judging.advance()
                self._stopping.wait(_REST_S)
        self._waiting.discard(work)
