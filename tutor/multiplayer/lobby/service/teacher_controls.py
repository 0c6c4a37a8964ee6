"""What a teacher sees of their class's tables, and does to them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.students import read_students
from tutor.learners.errors import NotFoundError, RefusedError
from tutor.match.model.contest import Sight
from tutor.multiplayer.chips.service import stakes
from tutor.multiplayer.tables.model.options import TableOptions
from tutor.multiplayer.tables.service import match_log, seating
from tutor.multiplayer.tables.service.people import Player, people_online, read_people
from tutor.multiplayer.tables.service.room import FAIR_DICE, LockedRoom, Room, lock_room, read_room
from tutor.multiplayer.tables.service.settings import change_room
from tutor.multiplayer.tables.service.table import LIVE, SharedTable, read_table, read_tables
from tutor.multiplayer.tournaments.service.tournament import Tournament, read_tournament
from tutor.multiplayer.tournaments.service.tournaments import (
    STAND_IN,
    carry_on,
    read_running,
    store_fixtures,
)
from tutor.store import table_queries
from tutor.text.messages import tr

_RESULTS = 15


class Overview(NamedTuple):
    room: Room
    people: list[Player]  # the whole class, in the order of a register
    live: list[SharedTable]
    results: list[SharedTable]  # the latest, first
    tournament: Tournament | None


def overview(room: Classroom) -> Overview:
    with room.school.database.reading() as connection:
        students = read_students(connection, room)
        known = read_people(connection, [student.id for student in students])
        results = read_tables(connection, id=table_queries.last_over(connection, room.id, _RESULTS))
        return Overview(
            read_room(connection, room.id),
            [
                known.get(s.id, Player(s.id, s.person.shown, room.id, False, None, False))
                for s in students
            ],
            read_tables(connection, room_id=room.id, status=LIVE),
            sorted(results, key=lambda table: table.ended_at or table.created_at, reverse=True),
            read_tournament(connection, room.id),
        )


def look_on(room: Classroom, table: str) -> tuple[SharedTable, Sight | None]:
    """As someone standing by would, who sees no card until it is played."""
    with room.school.database.reading() as connection:
        found = read_table(connection, table)
        if found is None or found.room != room.id:
            raise NotFoundError
        return found, match_log.read_contest(connection, found).sight(None) if found.begun else None


@contextmanager
def directing(room: Classroom, dice: Random = FAIR_DICE) -> Iterator[LockedRoom]:
    """Whatever is changed, a tournament has caught up with it by the commit."""
    with lock_room(room.school.database, room.id, room.school.clock(), dice) as hall:
        yield hall
        carry_on(replace(hall, room=read_room(hall.connection, room.id)))


def set_switches(room: Classroom, **values: bool) -> None:
    with directing(room) as hall:
        change_room(hall, **values)


def call_off_table(room: Classroom, table: str) -> None:
    with directing(room) as hall:
        if not read_tables(hall.connection, room_id=room.id, id=table):
            raise NotFoundError
        seating.call_off(hall, table)


def stop_everything(room: Classroom) -> None:
    """Close, and call off every match. A tournament's are dealt afresh when the tables open."""
    with directing(room) as hall:
        change_room(hall, closed=True)
        live = [table.id for table in read_tables(hall.connection, room_id=room.id, status=LIVE)]
        for table in sorted(live):  # as a pause of the clocks locks them, or both could be stuck
            seating.call_off(hall, table)
        if running := read_running(hall.connection, room.id):
            cut = [f for f in running.fixtures if f.table in live and running.called_off(f)]
            store_fixtures(hall, running.id, (fixture._replace(table=None) for fixture in cut))


def unpaired(people: list[Player], tournament: Tournament | None) -> list[Player]:
    """Those here who are neither playing nor wanted for a tournament."""
    wanted = set()
    if tournament and not tournament.paused:
        wanted = {p.id for team in tournament.next_for for p in tournament.teams[team].people}
    return [p for p in people if p.online and not p.playing and p.id not in wanted]


def pair_off(room: Classroom, options: TableOptions, dice: Random = FAIR_DICE) -> list[SharedTable]:
    """At random. Their matches begin at once, so a second press finds only newcomers."""
    with directing(room, dice) as hall:
        if hall.room.closed:
            raise RefusedError(tr("Open the tables first."))
        here = people_online(hall.connection, room.id)
        if not here:
            raise RefusedError(tr("Nobody is at the tables yet."))
        running = read_running(hall.connection, room.id)
        players: list[str | None] = [person.id for person in unpaired(here, running)]
        dice.shuffle(players)
        players += [None] * (-len(players) % options.seats)
        options = replace(options, stake=stakes.stake_in(hall.room))
        return [
            seating.arrange(hall, options, players[first : first + options.seats], STAND_IN)
            for first in range(0, len(players), options.seats)
        ]
