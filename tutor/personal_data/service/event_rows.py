"""Reading and writing a learner's events by the thousand, with their data left as text."""

import json
import sys
from collections.abc import Callable, Iterable
from datetime import datetime

from sqlalchemy import Text, bindparam, cast, delete, select

from tutor.course.model.lessons import LESSONS
from tutor.learners.event_log import split_rounds
from tutor.match.model.events import LOADED
from tutor.personal_data.model.events import Event, Round
from tutor.questions.service import ANSWER
from tutor.store.models import EventRow, Instant
from tutor.store.session import Session
from tutor.study.service.progress import guided_name, quiz_name

_OF_LESSONS = {name(slug) for slug in LESSONS for name in (quiz_name, guided_name)}
_COLUMNS = select(EventRow.kind, cast(EventRow.data, Text), EventRow.at, EventRow.position)
_OWN = EventRow.learner_id == bindparam("learner"), EventRow.activity == bindparam("name")
_READ = _COLUMNS.where(*_OWN).order_by(EventRow.position)
_REMOVE = delete(EventRow).where(*_OWN, EventRow.position == bindparam("place"))
_INSERT = "INSERT INTO events (learner_id, activity, position, kind, data, at) VALUES ({})"


def _event(kind: str, text: str, at: datetime, position: int) -> Event:
    if f'"{LOADED}"' in text and (data := json.loads(text)).pop(LOADED, False):
        return Event(kind, json.dumps(data), at, True, position)
    return Event(kind, text, at, False, position)


def _text(activity: str, event: Event) -> str:
    """What came from a file says so for good, wherever the ledger of chips looks."""
    if event.loaded and (event.kind == ANSWER or activity in _OF_LESSONS):
        return json.dumps({**event.data, LOADED: True})
    return event.text


def activities_of(session: Session, learner: str) -> list[str]:
    named = select(EventRow.activity).distinct().filter_by(learner_id=learner)
    return sorted(session.scalars(named))


def stored_rounds(session: Session, learner: str, activity: str) -> list[Round]:
    rows = session.bare.execute(_READ, {"learner": learner, "name": activity})
    return split_rounds(_event(*row) for row in rows)


class PendingRows:
    """Changes to one learner's events, made ready for the driver so that the lock is short."""

    def __init__(self, session: Session, learner: str) -> None:
        dialect, self._learner = session.bare.dialect, learner
        as_sent = Instant().dialect_impl(dialect).bind_processor(dialect)
        self._time: Callable[[datetime], object] = as_sent or (lambda at: at)
        self._removed: list[dict[str, object]] = []
        self._added: list[tuple[object, ...]] = []

    def remove(self, activity: str, positions: Iterable[int]) -> None:
        whose = {"learner": self._learner, "name": activity}
        self._removed += ({**whose, "place": position} for position in positions)

    def add(self, activity: str, placed: Iterable[tuple[int, Event]]) -> None:
        self._added += (
            (self._learner, activity, at, sys.intern(e.kind), _text(activity, e), self._time(e.at))
            for at, e in placed
        )

    def write(self, session: Session) -> None:
        if self._removed:
            session.bare.execute(_REMOVE, self._removed)
        if self._added:
            blanks = ", ".join(["?" if session.is_sqlite else "%s"] * 6)
            session.bare.exec_driver_sql(_INSERT.format(blanks), self._added)
        self._removed, self._added = [], []
