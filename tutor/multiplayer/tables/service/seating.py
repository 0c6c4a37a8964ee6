"""Opening a table, filling its chairs, and beginning or ending its match, under a room's lock."""

from collections.abc import Sequence
from datetime import timedelta

from tutor.classroom.accounts.service.typed_codes import ALPHABET
from tutor.learners import feeds
from tutor.learners.errors import RefusedError
from tutor.match.model.contest import Standing
from tutor.multiplayer.tables.model.options import TableOptions, format_options
from tutor.multiplayer.tables.service import match_log
from tutor.multiplayer.tables.service.people import Player, admit
from tutor.multiplayer.tables.service.room import LockedRoom
from tutor.multiplayer.tables.service.table import (
    GONE,
    SharedTable,
    TableStatus,
    announce_table,
    lock_table,
)
from tutor.store import models, rows
from tutor.text.messages import tr

CODE_LENGTH = 6
UNATTENDED = timedelta(minutes=30)  # an open table with nobody online goes after this long
PLAYING = tr("Finish or leave your match first.")


def _new_code(hall: LockedRoom) -> str:
    while True:
        code = "".join(hall.dice.choices(ALPHABET, k=CODE_LENGTH))
        if not rows.find(hall.connection, models.matches, room_id=hall.room.id, code=code):
            return code


def open_table(hall: LockedRoom, options: TableOptions, host: str | None) -> SharedTable:
    """With every chair empty. One with no host is a teacher's, and waits as long as it takes."""
    table = f"{hall.dice.getrandbits(64):016x}"
    row = {
        "id": table,
        "room_id": hall.room.id,
        "code": _new_code(hall),
        "options": format_options(options),
        "host_id": host,
        "arranged": host is None,
        "created_at": hall.now,
        "length": 0,
        "status": TableStatus.OPEN.value,
        "standing": Standing()._asdict(),
        "due_at": hall.now + UNATTENDED if host else None,
    }
    rows.add(hall.connection, models.matches, row)
    empty = ({"match_id": table, "number": n, "declined": False} for n in range(options.seats))
    rows.add(hall.connection, models.chairs, *empty)
    return lock_table(hall.connection, table)


def still_open(hall: LockedRoom, table: str) -> SharedTable:
    """Another room's looks just like one that has gone."""
    found = lock_table(hall.connection, table)
    if found.room != hall.room.id or found.status is not TableStatus.OPEN:
        raise RefusedError(GONE)
    return found


def set_chair(
    hall: LockedRoom,
    table: SharedTable,
    number: int,
    player: str | None = None,
    bot: str | None = None,
    invited: str | None = None,
    declined: bool = False,
) -> None:
    """Follow it with `settle_in`."""
    values = {"player_id": player, "bot": bot, "invited_id": invited, "declined": declined}
    rows.change(hall.connection, models.chairs, values, match_id=table.id, number=number)
    if player:
        rows.change(hall.connection, models.players, {"match_id": table.id}, id=player)


def settle_in(hall: LockedRoom, table: SharedTable) -> SharedTable:
    """Tell everyone of its new seating, and begin if it is full and they are all there."""
    connection = hall.connection
    table = lock_table(connection, table.id)
    full = table.status is TableStatus.OPEN and all(chair.taken for chair in table.chairs)
    if not (full and table.attended and table.people) or hall.room.closed:
        announce_table(connection, table, to_room=True)
        return table
    match_log.begin(connection, table, f"{hall.dice.getrandbits(128):032x}", hall.now)
    return lock_table(connection, table.id)


def call_off(hall: LockedRoom, table: str) -> None:
    """Nobody wins, and all chips go back. It does nothing to a match that has ended."""
    found = lock_table(hall.connection, table)
    if found.room == hall.room.id and found.live:
        match_log.call_off(hall.connection, found, hall.now)


def stand_up(hall: LockedRoom, person: Player, forfeit: bool = False) -> None:
    """From wherever they are. A match under way is left only with `forfeit`."""
    if person.table is None:
        return
    connection, table = hall.connection, lock_table(hall.connection, person.table)
    chair = table.chair_of(person.id)
    if table.status is TableStatus.PLAYING and chair is not None:
        if not forfeit:
            raise RefusedError(PLAYING)
        match_log.forfeit(connection, table, chair, hall.now)
        return  # they stay for the result
    rows.change(connection, models.players, {"match_id": None}, id=person.id)
    feeds.announce(connection, [feeds.PLAYER + person.id, feeds.ROOM + table.room])
    if table.status is not TableStatus.OPEN or chair is None:
        announce_table(connection, table, to_room=False)
        return
    others = [other.id for other in table.people if other.id != person.id]
    set_chair(hall, table, chair, invited=person.id if table.arranged else None)
    if not (others or table.arranged):
        call_off(hall, table.id)
        return
    if table.host == person.id:
        rows.change(connection, models.matches, {"host_id": others[0]}, id=table.id)
    settle_in(hall, table)


def arrange(
    hall: LockedRoom, options: TableOptions, players: Sequence[str | None], bot: str
) -> SharedTable:
    """A teacher's table: these students by chair, and `bot` for each None.

    Whoever is in the middle of a match finds their chair kept for them.
    """
    table = open_table(hall, options, None)
    for number, player in enumerate(players):
        if player is None:
            set_chair(hall, table, number, bot=bot)
        elif (person := admit(hall, player)).playing:
            set_chair(hall, table, number, invited=player)
        else:
            stand_up(hall, person)
            set_chair(hall, table, number, player)
    return settle_in(hall, table)
