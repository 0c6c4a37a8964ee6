"""Keeping a tournament going: storing its results, and seating its next matches and latecomers.

A match is seated as soon as it is the next one for both sides and all its players are online and
free, so nobody waits for a whole round to end.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from tutor.multiplayer.tables.service import seating
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.rooms import LockedRoom, lock_room, read_room
from tutor.multiplayer.tables.service.tables import IS_OVER, read_tables
from tutor.multiplayer.tournaments.model.fixtures import Fixture
from tutor.multiplayer.tournaments.model.tournament import OVER, Tournament
from tutor.multiplayer.tournaments.service.storage import (
    IS_RUNNING,
    enter_late,
    read_running,
    store_fixtures,
)
from tutor.store.database import Database
from tutor.store.errors import NotFoundError
from tutor.store.models import MatchRow, TournamentRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError

REST = timedelta(seconds=15)  # with a result, for whoever has not left it yet


class _Upkeep(NamedTuple):
    decided: list[Fixture]
    to_seat: list[Fixture]
    wake_at: datetime | None


def running_rooms(database: Database) -> list[str]:
    with database.reading() as session:
        return list(session.scalars(select(TournamentRow.room_id).where(IS_RUNNING)))


def _due(session: Session, room: str, tournament: Tournament, now: datetime) -> _Upkeep:
    decided, ready = tournament.unstored, tournament.ready
    if not ready or tournament.paused or read_room(session, room).closed:
        return _Upkeep(decided, [], None)
    last = {each: [p.table or "" for p in tournament.people_in(each)] for each in ready}
    results = read_tables(session, MatchRow.id.in_(set().union(*last.values())), IS_OVER)
    # One that ended far in the future did so before the clock was set back.
    rested = {t.id: t.ended_at + REST for t in results if t.ended_at and t.ended_at < now + REST}
    starts = {each: max(rested.get(table, now) for table in last[each]) for each in ready}
    later = min((at for at in starts.values() if at > now), default=None)
    return _Upkeep(decided, [each for each, at in starts.items() if at <= now], later)


def carry_on(locked: LockedRoom) -> datetime | None:
    """Do all that is due in this room's tournament. Returns when time alone makes more due."""
    session, room = locked.session, locked.room.id
    tournament = read_running(session, room)
    if tournament is None:
        return None
    due = _due(session, room, tournament, locked.now)
    seated = [
        each._replace(table=seating.arrange(locked, tournament.options, tournament.chairs(each)).id)
        for each in due.to_seat
    ]
    store_fixtures(locked, tournament.id, due.decided + seated)
    if tournament.complete:
        ended = {TournamentRow.ended_at: locked.now}
        session.update(TournamentRow, ended, TournamentRow.id == tournament.id)
    if due.decided or seated:
        locked.announce()
    return due.wake_at


def advance(database: Database, room: str, now: datetime) -> datetime | None:
    """`carry_on`, with no lock and no write unless there is something to do."""
    with database.reading() as session:
        tournament = read_running(session, room)
        if tournament is None:
            return None
        due = _due(session, room, tournament, now)
    if not (due.decided or due.to_seat):
        return due.wake_at
    with suppress(NotFoundError), lock_room(database, room, now) as locked:
        return carry_on(locked)
    return None  # the class has just been deleted


def join_tournament(player: PlayerActions, tournament: str) -> None:
    """Let a student who came late into the tournament under way, at their own asking."""
    with player.acting() as (locked, me):
        running = read_running(locked.session, player.room)
        if running is None or running.id != tournament:
            raise RefusedError(OVER)
        enter_late(locked, running, me.id)
        carry_on(locked)
