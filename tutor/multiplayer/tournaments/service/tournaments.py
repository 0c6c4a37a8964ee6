"""Keeping a tournament going: storing its results, and seating its next matches."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from tutor.learners import feeds
from tutor.learners.errors import NotFoundError, RefusedError
from tutor.multiplayer.chips.service import stakes
from tutor.multiplayer.tables.service import seating
from tutor.multiplayer.tables.service.people import admit
from tutor.multiplayer.tables.service.room import FAIR_DICE, LockedRoom, lock_room, read_room
from tutor.multiplayer.tables.service.table import TableStatus, read_tables
from tutor.multiplayer.tournaments.model.fixtures import Fixture
from tutor.multiplayer.tournaments.service.tournament import Tournament, read_tournament
from tutor.store import models, rows
from tutor.store.database import Database
from tutor.store.session import Session
from tutor.text.messages import tr

REST = timedelta(seconds=15)  # with a result, for whoever has not left it yet
STAND_IN = "club"  # the bot of an odd place
TOO_LATE = tr("It is too late to join this tournament: no place is left in it.")


class _Plan(NamedTuple):
    decided: list[Fixture]
    to_seat: list[Fixture]
    wake_at: datetime | None


def read_running(connection: Session, room: str) -> Tournament | None:
    return read_tournament(connection, room, ended_at=None)


def running_rooms(database: Database) -> list[str]:
    with database.reading() as connection:
        return [row.room_id for row in rows.find_all(connection, models.tournaments, ended_at=None)]


def _plan(connection: Session, room: str, tournament: Tournament, now: datetime) -> _Plan:
    stored, upcoming = set(tournament.stored), tournament.next_for
    decided = [each for each in tournament.fixtures if each not in stored]
    free = {
        each: people
        for team, each in upcoming.items()
        if team == each.home and each.away is not None and upcoming[each.away] == each
        if not each.table and (people := tournament.people_in(each))
        if all(person.online and not person.playing for person in people)
    }
    if not free or tournament.paused or read_room(connection, room).closed:
        return _Plan(decided, [], None)
    last = [person.table for people in free.values() for person in people if person.table]
    results = read_tables(connection, id=last, status=TableStatus.OVER.value)
    # One that ended far in the future did so before the clock was set back.
    rested = {t.id: t.ended_at + REST for t in results if t.ended_at and t.ended_at < now + REST}
    starts = {each: max(rested.get(p.table or "", now) for p in free[each]) for each in free}
    later = min((at for at in starts.values() if at > now), default=None)
    return _Plan(decided, [each for each, at in starts.items() if at <= now], later)


def store_fixtures(hall: LockedRoom, tournament: str, fixtures: Iterable[Fixture]) -> None:
    for fixture in fixtures:
        values = {**fixture._asdict(), "match_id": fixture.table}
        key = {name: values.pop(name) for name in ("round", "number")}
        del values["table"]
        rows.put(hall.connection, models.fixtures, values, tournament_id=tournament, **key)


def enter_team(
    hall: LockedRoom, tournament: str, team: int, lineup: Sequence[str], size: int
) -> None:
    """A bot has each place that is left over."""
    for place in range(size):
        player = admit(hall, lineup[place]).id if place < len(lineup) else None
        row = {"team": team, "place": place, "player_id": player, "withdrawn": False}
        rows.add(hall.connection, models.entrants, {"tournament_id": tournament, **row})


def enter_late(hall: LockedRoom, tournament: Tournament, player: str) -> None:
    """In a bot's place, or else as a new team. Follow it with `carry_on`."""
    if tournament.team_of(player) is not None:
        return
    if not tournament.has_room:
        raise RefusedError(TOO_LATE)
    if tournament.bots_place:
        team, place = tournament.bots_place
        own = {"tournament_id": tournament.id, "team": team, "place": place}
        rows.change(hall.connection, models.entrants, {"player_id": admit(hall, player).id}, **own)
    else:
        size = tournament.options.seats // 2
        enter_team(hall, tournament.id, len(tournament.teams), [player], size)
        store_fixtures(hall, tournament.id, tournament.for_a_new_team)
    feeds.announce(hall.connection, [feeds.ROOM + hall.room.id])


def _seat(hall: LockedRoom, tournament: Tournament, fixture: Fixture) -> Fixture:
    home, away = (tournament.teams[team].lineup for team in fixture.teams)
    chairs = [
        person.id if person else None for two in zip(home, away, strict=True) for person in two
    ]
    options = replace(tournament.options, stake=stakes.stake_in(hall.room))
    return fixture._replace(table=seating.arrange(hall, options, chairs, STAND_IN).id)


def carry_on(hall: LockedRoom) -> datetime | None:
    """Do all that is due. Returns when more will be, if nothing else happens first."""
    tournament = read_running(hall.connection, hall.room.id)
    if tournament is None:
        return None
    plan = _plan(hall.connection, hall.room.id, tournament, hall.now)
    seated = [_seat(hall, tournament, fixture) for fixture in plan.to_seat]
    store_fixtures(hall, tournament.id, plan.decided + seated)
    if tournament.complete:
        rows.change(hall.connection, models.tournaments, {"ended_at": hall.now}, id=tournament.id)
    if plan.decided or seated:
        feeds.announce(hall.connection, [feeds.ROOM + hall.room.id])
    return plan.wake_at


def advance(
    database: Database, room: str, now: datetime, dice: Random = FAIR_DICE
) -> datetime | None:
    """`carry_on`, with no lock and no write unless there is something to do."""
    with database.reading() as connection:
        tournament = read_running(connection, room)
        if tournament is None:
            return None
        plan = _plan(connection, room, tournament, now)
    if not (plan.decided or plan.to_seat):
        return plan.wake_at
    with suppress(NotFoundError), lock_room(database, room, now, dice) as hall:
        return carry_on(hall)
    return None  # the class has just been deleted
