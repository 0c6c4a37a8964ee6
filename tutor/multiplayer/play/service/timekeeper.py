"""What a server does for the tables when its time comes: deals, bots' moves and timeouts.

Any number of servers may try the same thing. Under the match's lock only the first finds it due.
A person's time runs out only once every server has been heard from since the deadline: were one
down, they might have been cut off with it, and the clocks are paused instead.
"""

import logging
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import select

from tutor.classroom.assignments.service.exam_lock import exam_being_sat
from tutor.coach.bots import OPPONENTS, stand_in_move
from tutor.learners.school import School
from tutor.match.model.events import CallOff, Leave, MatchEvent, Play
from tutor.match.model.log import MatchLog
from tutor.multiplayer.tables.model import GUESTS, SharedTable, TableStatus
from tutor.multiplayer.tables.service import match_log, presence
from tutor.multiplayer.tables.service.seating import lock_room
from tutor.multiplayer.tables.service.storage import lock_table, read_table
from tutor.multiplayer.tournaments import service as tournaments
from tutor.store.errors import NotFoundError, StoreError
from tutor.store.models import MatchRow, ServerRow
from tutor.text.messages import RefusedError

_BATCH, _REMEMBERED = 20, 500  # tables in one tick, and logs kept in memory
_SOON, _AFTER_FAULT = timedelta(seconds=0.25), timedelta(seconds=30)
_EXAM_WAIT = timedelta(minutes=1)
_DUE = select(MatchRow.id, MatchRow.due_at).where(MatchRow.due_at.is_not(None))


def _due_events(table: SharedTable, log: MatchLog) -> list[MatchEvent]:
    """The next deal, a bot's move, or what becomes of a person whose time has run out."""
    chair = log.to_act
    if chair is None:
        return match_log.dealing(table, log)
    if bot := table.chairs[chair].bot:
        return [Play(OPPONENTS[bot].move(log.view(chair), match_log.dice(log)))]
    if log.missed.get(chair, 0) + 1 < table.options.most_missed:
        return [Play(stand_in_move(log.view(chair)), timed_out=True)]
    rivals = [c.number for c in table.chairs if c.person and (c.number - chair) % 2]
    if rivals and all(log.missed.get(rival) for rival in rivals):
        return [CallOff(timed_out=True)]  # more likely the Wi-Fi than a leaver
    return [Leave(chair, timed_out=True)]


class Timekeeper:
    """One server's. It keeps nothing that another could not work out from the store."""

    def __init__(self, school: School) -> None:
        self._clock, self._database, self._id = school.clock, school.database, secrets.token_hex(8)
        self._here: set[str] = set()
        self._visited = False
        self._beat_at: datetime | None = None
        self._ticked_at = school.clock()
        self._come: dict[str, set[str]] = {}  # by room, the people who have just come
        self._rooms: dict[str, datetime] | None = None  # when to look at each one's tournament
        self._put_off: dict[str, datetime] = {}
        self._logs: dict[str, MatchLog] = {}  # so that only a match's new events are read

    def tick(self, here: set[str], changed: Iterable[str] | None = ()) -> datetime | None:
        """Do all that is due. Returns when to come back, if nothing is announced before.

        `here` are the people online through this server, and `changed` the rooms with news, or
        None if that is not known.
        """
        now = self._clock()
        if now < self._ticked_at:  # the clock was set back, so what it had planned is too far off
            self._put_off, self._rooms = {}, None
        self._ticked_at = now
        if changed is None or self._rooms is None:
            self._rooms = dict.fromkeys(tournaments.running_rooms(self._database), now)
        self._rooms.update(dict.fromkeys(changed or (), now))
        self._put_off = {key: at for key, at in self._put_off.items() if at > now}
        with self._database.reading() as session:
            soonest = _DUE.order_by(MatchRow.due_at).limit(_BATCH + len(self._put_off))
            due = [(table, at) for table, at in session.execute(soonest) if at]
            busy = bool(here or presence.needs_beats(session))
        if here != self._here or (busy and self._beat_is_due()):
            self._beat(here)
        for room, people in list(self._come.items()):
            with self._guarded(room), lock_room(self._database, room, self._clock()) as locked:
                locked.welcome(people)
            del self._come[room]
        for table in [table for table, at in due if at <= now and table not in self._put_off]:
            with self._guarded(table):
                self._act(table)
        for room in [room for room, at in self._rooms.items() if at <= now]:
            with self._guarded(room):
                self._advance(room)
        times = [max(at, self._put_off.get(key, at)) for key, at in (*due, *self._rooms.items())]
        if busy and self._beat_at:
            times.append(self._beat_at + presence.BEAT)
        return min(times, default=None)

    @contextmanager
    def _guarded(self, key: str) -> Iterator[None]:
        """A fault at one table must not stop the others' clocks."""
        try:
            yield
        except (NotFoundError, RefusedError):  # it has just been deleted, or taken care of
            self._put_off[key] = self._clock() + _SOON
        except StoreError:
            raise
        except Exception:
            logging.getLogger(__name__).exception("a table could not be attended to")
            self._put_off[key] = self._clock() + _AFTER_FAULT

    def _beat_is_due(self) -> bool:
        now = self._clock()
        return self._beat_at is None or not now - presence.BEAT < self._beat_at <= now

    def _beat(self, here: set[str]) -> None:
        with self._database.writing() as session:
            now = self._clock()
            come = presence.beat(session, self._id, here, now)
        self._here, self._beat_at, self._visited = here, now, self._visited or bool(here)
        for person in (person for person in come if not person.playing):
            self._come.setdefault(person.room, set()).add(person.id)

    def _advance(self, room: str) -> None:
        assert self._rooms is not None
        if room not in self._put_off:
            if again := tournaments.advance(self._database, room, self._clock()):
                self._rooms[room] = again
            else:
                del self._rooms[room]

    def _act(self, key: str) -> None:
        with self._database.reading() as session:
            table = read_table(session, key)
            if not (table and table.due_at) or table.due_at > self._clock():
                return
            log = match_log.read_log(session, table, self._logs.pop(key, None))
        if table.status is TableStatus.OPEN:
            with lock_room(self._database, table.room, self._clock()) as locked:
                locked.expire(key)
            return
        self._logs[key] = log
        if len(self._logs) > _REMEMBERED:
            del self._logs[next(iter(self._logs))]
        events = _due_events(table, log)  # outside the lock, as a bot takes a while
        timeout = log.to_act is not None and not table.chairs[log.to_act].bot
        if self._beat_is_due() or (timeout and self._beat_at and self._beat_at < table.due_at):
            self._beat(self._here)
        with self._database.writing() as session:
            fresh, now = lock_table(session, key), self._clock()
            if (fresh.length, fresh.due_at) != (table.length, table.due_at):
                return
            if timeout and not presence.all_up_at(session, table.due_at):
                self._put_off[key] = self._clock() + _SOON
            elif timeout and table.room == GUESTS and exam_being_sat(session, now):
                # Its players have been shut out.
                session.update(MatchRow, {MatchRow.due_at: now + _EXAM_WAIT}, MatchRow.id == key)
            else:
                match_log.write(session, fresh, log, events, now)

    def stop(self) -> None:
        """Its people go offline. Its silence will pause any match that may have needed it."""
        if self._beat_at is None:
            return
        self._beat(set())
        with self._database.writing() as session:
            spare = not self._visited and len(session.find_all(ServerRow)) > 1
            if spare or not session.find(MatchRow, MatchRow.status == TableStatus.PLAYING):
                session.remove(ServerRow, ServerRow.id == self._id)
