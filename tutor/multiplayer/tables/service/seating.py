"""Opening a table, filling its chairs, and beginning or ending its match, under a room's lock."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from datetime import timedelta

from tutor.classroom.accounts.service import ALPHABET
from tutor.learners import feeds
from tutor.match.model.events import CallOff, Leave
from tutor.match.model.sight import Standing
from tutor.multiplayer.tables.model import Player, SharedTable, TableOptions, TableStatus
from tutor.multiplayer.tables.service import match_log, storage
from tutor.multiplayer.tables.service.storage import LockedRoom, announce_table, lock_table
from tutor.store.models import ChairRow, MatchRow, PlayerRow, RoomRow
from tutor.text.messages import RefusedError, tr

CODE_LENGTH = 6
UNATTENDED = timedelta(minutes=30)  # an open table with nobody online goes after this long
STAND_IN = "club"  # the bot that takes an odd place at a teacher's table


def open_table(locked: LockedRoom, options: TableOptions, host: str | None) -> SharedTable:
    """Add an empty table. One with no host is a teacher's, and waits as long as it takes."""
    key = f"{locked.dice.getrandbits(64):016x}"
    code, here = "", MatchRow.room_id == locked.room.id
    while not code or locked.session.find(MatchRow, here, MatchRow.code == code):
        code = "".join(locked.dice.choices(ALPHABET, k=CODE_LENGTH))
    row = MatchRow(
        id=key,
        room_id=locked.room.id,
        code=code,
        options=asdict(replace(options, stake=locked.room.stake(options.stake))),
        host_id=host,
        arranged=host is None,
        created_at=locked.now,
        length=0,
        status=TableStatus.OPEN.value,
        standing=Standing()._asdict(),
        due_at=locked.now + UNATTENDED if host else None,
    )
    locked.session.insert(row)
    locked.session.insert(*(ChairRow(match_id=row.id, number=n) for n in range(options.seats)))
    return lock_table(locked.session, row.id)


def lock_open_table(locked: LockedRoom, table: str) -> SharedTable:
    """Lock a table that is still waiting for players. Another room's seems to have gone."""
    found = lock_table(locked.session, table)
    if found.room != locked.room.id or not found.open:
        raise RefusedError(storage.GONE)
    return found


def set_chair(
    locked: LockedRoom,
    table: SharedTable,
    number: int,
    player: str | None = None,
    bot: str | None = None,
    invited: str | None = None,
    declined: bool = False,
) -> None:
    """Say who has a chair; with nobody, it is freed. Follow it with `begin_if_ready`."""
    sits = {ChairRow.player_id: player, ChairRow.bot: bot}
    asked = {ChairRow.invited_id: invited, ChairRow.declined: declined}
    chair = ChairRow.match_id == table.id, ChairRow.number == number
    locked.session.update(ChairRow, {**sits, **asked}, *chair)
    if player:
        locked.session.update(PlayerRow, {PlayerRow.match_id: table.id}, PlayerRow.id == player)


def begin_if_ready(locked: LockedRoom, table: SharedTable) -> SharedTable:
    """Announce a table's new seating, and begin if it is full and all its people are online."""
    table = lock_table(locked.session, table.id)
    full = table.open and all(chair.taken for chair in table.chairs)
    if not (full and table.attended and table.people) or locked.room.closed:
        announce_table(locked.session, table, to_room=True)
        return table
    match_log.begin(locked.session, table, f"{locked.dice.getrandbits(128):032x}", locked.now)
    return lock_table(locked.session, table.id)


def call_off(locked: LockedRoom, table: str) -> None:
    """End a table with no winner, and give its chips back. One that has ended is left alone."""
    found = lock_table(locked.session, table)
    if found.room == locked.room.id and found.live:
        match_log.stop(locked.session, found, CallOff(), locked.now)


def stand_up(locked: LockedRoom, player: Player, forfeit: bool = False) -> None:
    """Take a player from whatever table they are at. A match is left only with `forfeit`."""
    if player.table is None:
        return
    session, table = locked.session, lock_table(locked.session, player.table)
    chair = table.chair_of(player.id)
    if table.status is TableStatus.PLAYING and chair is not None:
        if not forfeit:
            raise RefusedError(tr("Finish or leave your match first."))
        match_log.stop(session, table, Leave(chair), locked.now)
        return  # they stay for the result
    session.update(PlayerRow, {PlayerRow.match_id: None}, PlayerRow.id == player.id)
    feeds.announce(session, [feeds.PLAYER + player.id, feeds.ROOM + table.room])
    if not table.open or chair is None:
        announce_table(session, table, to_room=False)
        return
    others = [other.id for other in table.people if other.id != player.id]
    set_chair(locked, table, chair, invited=player.id if table.arranged else None)
    if not (others or table.arranged):
        call_off(locked, table.id)
        return
    if table.host == player.id:
        session.update(MatchRow, {MatchRow.host_id: others[0]}, MatchRow.id == table.id)
    begin_if_ready(locked, table)


def arrange(
    locked: LockedRoom, options: TableOptions, players: Sequence[str | None]
) -> SharedTable:
    """Open a teacher's table, with these students by chair and a bot for each None.

    Whoever is in the middle of a match finds their chair kept for them.
    """
    table = open_table(locked, options, None)
    for number, student in enumerate(players):
        if student is None:
            set_chair(locked, table, number, bot=STAND_IN)
        elif (player := storage.admit(locked, student)).playing:
            set_chair(locked, table, number, invited=student)
        else:
            stand_up(locked, player)
            set_chair(locked, table, number, student)
    return begin_if_ready(locked, table)


def welcome(locked: LockedRoom, come: Collection[str]) -> None:
    """Begin the matches that were waiting for these players, who have just come online."""
    # Their tables are read under the lock, as they may have sat down since they came.
    at = [
        player.table
        for player in storage.read_players(locked.session, come).values()
        if player.table
    ]
    for table in storage.read_tables(locked.session, MatchRow.id.in_(at), storage.IS_OPEN):
        begin_if_ready(locked, table)


def expire(locked: LockedRoom, table: str) -> None:
    """Call off an open table whose time is up, unless one of its people is online."""
    if any(person.online for person in lock_open_table(locked, table).people):
        later = {MatchRow.due_at: locked.now + UNATTENDED}
        locked.session.update(MatchRow, later, MatchRow.id == table)
    else:
        call_off(locked, table)


def change_room(locked: LockedRoom, **switches: bool) -> None:
    """Set a room's `closed`, `chips` or `waived`. Matches under way are played out as they began.

    Tables that people have opened are called off if they could not be opened now. A teacher's
    own wait until the room opens again.
    """
    before, session = locked.room, locked.session
    values = {getattr(RoomRow, name): on for name, on in switches.items()}
    session.update(RoomRow, values, RoomRow.id == before.id)
    locked = replace(locked, room=storage.read_room(session, before.id))
    if locked.room == before:
        return
    for table in storage.open_tables(session, before.id):
        if table.arranged:
            begin_if_ready(locked, table)
        elif locked.room.closed or locked.room.chips != before.chips:
            call_off(locked, table.id)
    locked.announce()
