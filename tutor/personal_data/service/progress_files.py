"""Saving a learner's progress as a file, and adding a file's to theirs.

Left out are a class's work, a teacher's own questions, chips, and matches at the tables with their
reviews, which hold the rivals' cards. The days spent on those go, and what table hands showed of
mastery, and which of their mistakes are learnt.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import filterfalse, groupby, islice
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Text, cast, func, select

from tutor.learners import event_log
from tutor.learners.event_log import START
from tutor.learners.learner import Learner
from tutor.match.model.events import HAND_OVER
from tutor.personal_data.model.events import Event, Round
from tutor.personal_data.model.file_format import (
    MOST_EVENTS,
    MOST_UNPACKED,
    FileWriter,
    damaged_at,
    read_rounds,
)
from tutor.personal_data.service.event_merging import EventMerge
from tutor.personal_data.service.event_rows import PendingRows, activities_of, stored_rounds
from tutor.personal_data.service.file_checks import is_ahead, is_sound
from tutor.questions.model.written import WRITTEN_KINDS
from tutor.questions.service import ANSWER
from tutor.review.service.stored_reviews import is_review, is_table_review
from tutor.store.errors import ConflictError
from tutor.store.models import EventRow, LearnerRow, SettingRow
from tutor.store.session import Session
from tutor.study.service.rush import TAP
from tutor.study.service.streak import LEARNING, STUDIED, TableDays, learning_days
from tutor.text.days import date_of, day_of, start_of
from tutor.text.messages import RefusedError, tr

ELSEWHERE = "elsewhere/"  # and a date
_ASSIGNED, _TEACHERS = "work/", "own-"
_TALLY, _REVIEWS_AT_ONCE = "tally", 500
_LOADED_TODAY = "loaded"  # a setting
_ROW_BYTES = 200  # about what an event takes in the store, besides its data and its name
_AHEAD = tr(
    "This file has work dated in the future, so nothing was loaded. Check the date on both devices."
)
_FULL = tr("There is too much progress here to add all this to it. Nothing was loaded.")
_FULL_TODAY = tr("This server has taken all the files that it can today. Try again tomorrow.")


class FileHost(NamedTuple):
    """What a server adds. The defaults are those of a learner's own device."""

    at_tables: TableDays = lambda *_: set()
    keep_pace: Callable[[], None] = lambda: None  # called between rounds, and may refuse to go on
    daily_bytes: int | None = None  # that all files together may add to the store


class SavedFile(NamedTuple):
    content: bytes
    events: int
    left_out: int  # events that loading would refuse, or that there was no room for


class Added(NamedTuple):
    """What a file had that was new."""

    events: int
    answers: int
    hands: int
    reviews: int


class _Saving:
    """Goes through a learner's activities. Reviews come last, as they can be judged again."""

    def __init__(self, learner: Learner, host: FileHost) -> None:
        self._learner, self._host, self._now = learner, host, learner.clock()
        self.file, self.left_out = FileWriter(), 0
        self._days: set[int] = set()  # of learning that stays behind

    def _rounds(self, activity: str) -> list[Round]:
        with self._learner.database.reading() as session:
            return stored_rounds(session, self._learner.id, activity)

    def _write(self, activity: str, events: Round) -> None:
        self._host.keep_pace()
        if not (is_sound(activity, events, self._now) and self.file.add(activity, events)):
            self.left_out += len(events)

    def _leave(self, events: Round) -> None:
        learnt = (event for event in events if event.kind in (*LEARNING, HAND_OVER))
        self._days.update(day_of(event.at, self._learner.zone) for event in learnt)

    def run(self) -> None:
        learner = self._learner
        with learner.database.reading() as session:
            names = activities_of(session, learner.id)
            self._days |= self._host.at_tables(session, learner, None, ())
            judged = event_log.latest(learner.id, [_TALLY])
            reviews = {name: None for name, _, _ in session.execute(judged) if is_review(name)}
        for activity in (name for name in names if name not in reviews):
            for events in self._rounds(activity):
                if _stays(activity, events):
                    self._leave(events)
                else:
                    self._write(activity, events)
        self._write_days(set(names))
        for name in filterfalse(is_table_review, reviews):  # the latest first
            self._write(name, self._rounds(name)[0])

    def _write_days(self, names: set[str]) -> None:
        for day in sorted(self._days):
            noon = start_of(day, self._learner.zone) + timedelta(hours=12)
            if (name := f"{ELSEWHERE}{date_of(day)}") not in names:
                self._write(name, [Event(START, "{}", noon), Event(STUDIED, "{}", noon)])


def _stays(activity: str, events: Round) -> bool:
    """Whether it is a class's work, or has a teacher's own questions."""
    if activity.startswith(_TEACHERS):
        return not WRITTEN_KINDS.keys().isdisjoint(events[0].data["kinds"])
    return activity.startswith(_ASSIGNED)


def save_file(learner: Learner, host: FileHost) -> SavedFile:
    """A file that `load_file` takes, since it holds only what passes the same checks."""
    saving = _Saving(learner, host)
    saving.run()
    return SavedFile(saving.file.finish(), saving.file.events, saving.left_out)


def _checked(content: bytes, now: datetime, host: FileHost) -> Iterator[tuple[str, list[Round]]]:
    """Each activity in a file, with its rounds."""
    seen = set[str]()
    for activity, found in groupby(read_rounds(content), key=itemgetter(0)):
        rounds: list[Round] = []
        for _, line, events in found:
            host.keep_pace()
            if is_ahead(events, now):
                raise RefusedError(_AHEAD)
            repeated = activity in seen or (rounds and is_review(activity))
            if repeated or not is_sound(activity, events, now):
                raise damaged_at(line)
            rounds.append(events)
        seen.add(activity)
        yield activity, rounds


def _count(session: Session, learner: str) -> int:
    return session.execute(select(func.count()).where(EventRow.learner_id == learner)).scalar_one()


def _check_room(session: Session, learner: str, events: int, size: int) -> None:
    """Files may not make one learner much larger than a file, as their pages would be slow."""
    length = func.coalesce(func.sum(func.length(cast(EventRow.data, Text))), 0)
    count, held = session.execute(select(func.count(), length).filter_by(learner_id=learner)).one()
    if count + events > 2 * MOST_EVENTS or held + size > 2 * MOST_UNPACKED:
        raise RefusedError(_FULL)


def _spend(session: Session, size: int, most: int, today: date) -> None:
    """Guests cost nothing to make, so only a limit for the whole store keeps its disk."""
    session.upsert(SettingRow(name=_LOADED_TODAY, value="{}"))
    row = session.lock(SettingRow, SettingRow.name == _LOADED_TODAY)
    assert row
    spent = json.loads(row.value).get(str(today), 0) + size
    if spent > most:
        raise RefusedError(_FULL_TODAY)
    row.value = json.dumps({str(today): spent})


class _Loading:
    """Checks a whole file and works out what is new in it, and only then writes."""

    def __init__(self, learner: Learner, content: bytes, host: FileHost) -> None:
        self._learner, self._content, self._host = learner, content, host
        self._database, self._now = learner.database, learner.clock()
        with self._database.reading() as session:
            self._expected = _count(session, learner.id)
            self._merge = EventMerge(session, learner.id, self._now)
            self._reviews = PendingRows(session, learner.id)
        self._new_reviews: set[str] = set()
        self._size = 0  # in the store
        self.kinds = Counter[str]()  # of the new events

    @cached_property
    def _counted_days(self) -> set[str]:
        with self._database.reading() as session:
            days = learning_days(session, self._learner, self._host.at_tables)
        return {f"{ELSEWHERE}{date_of(day)}" for day in days}

    def _take(self, activity: str, rounds: list[Round]) -> list[Event]:
        if activity.startswith(ELSEWHERE) and activity in self._counted_days:
            return []
        if rounds[-1][-1].kind == _TALLY and not self._merge.is_judged(activity):
            self._new_reviews.add(activity)
            return rounds[0]
        with self._database.reading() as session:
            return self._merge.add(session, activity, rounds)

    def read(self) -> None:
        for activity, rounds in _checked(self._content, self._now, self._host):
            new = self._take(activity, rounds)
            self.kinds.update(event.kind for event in new)
            self._size += sum(len(event.text) + 3 * len(activity) + _ROW_BYTES for event in new)

    def _write_reviews(self) -> None:
        """They are most of a file, so they are read again and go first, a few at a time.

        No page shows a review but through its game, which comes with the last transaction.
        """
        rounds = (one for one in read_rounds(self._content) if one[0] in self._new_reviews)
        while self._new_reviews and (some := [*islice(rounds, _REVIEWS_AT_ONCE)]):
            for activity, _, events in some:
                self._reviews.add(activity, enumerate(events))
                self._expected += len(events)
            with self._database.writing() as session:
                self._reviews.write(session)

    def write(self) -> None:
        learner = self._learner.id
        with self._database.reading() as session:
            _check_room(session, learner, self.kinds.total(), self._size)
        with self._database.writing() as session:
            if self._host.daily_bytes:
                _spend(session, self._size, self._host.daily_bytes, self._now.date())
            event_log.add_learner(session, learner, self._now)
        self._write_reviews()
        with self._database.writing() as session:
            session.lock(LearnerRow, LearnerRow.id == learner)
            if _count(session, learner) != self._expected:
                raise ConflictError(f"{self._database}: a page wrote while a file was being read")
            self._merge.write(session)


def load_file(learner: Learner, content: bytes, host: FileHost) -> Added:
    """Adds what is new in it, or raises `RefusedError` and stores nothing."""
    loading = _Loading(learner, content, host)
    loading.read()
    if kinds := loading.kinds:
        loading.write()
    return Added(kinds.total(), kinds[ANSWER] + kinds[TAP], kinds[HAND_OVER], kinds[_TALLY])
