"""Reading and locking rooms, players and tables, and announcing that one has changed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from random import Random, SystemRandom

from sqlalchemy import Executable, bindparam, exists, select

from tutor.classroom.accounts.model import Person
from tutor.learners import feeds
from tutor.learners.event_log import add_learner
from tutor.match.model.sight import Standing
from tutor.multiplayer.tables.model import (
    GUESTS,
    Player,
    Room,
    SharedTable,
    TableChair,
    TableStatus,
    parse_options,
)
from tutor.store.database import Database
from tutor.store.errors import NotFoundError
from tutor.store.models import (
    ChairRow,
    ClassRow,
    MatchRow,
    PlayerRow,
    PresenceRow,
    RoomRow,
    StudentRow,
)
from tutor.store.session import Condition, Session
from tutor.text.messages import RefusedError, tr
from tutor.text.names import sort_key

GONE = tr("That table is no longer open.")
IS_OPEN = MatchRow.status == TableStatus.OPEN.value
IS_PLAYING = MatchRow.status == TableStatus.PLAYING.value
IS_OVER = MatchRow.status == TableStatus.OVER.value
IS_LIVE = MatchRow.status.in_([TableStatus.OPEN.value, TableStatus.PLAYING.value])
FAIR_DICE = SystemRandom()
# Animals of the country, which read as names in every language.
_NICKNAMES = (
    *("Hornero", "Carpincho", "Yaguareté", "Ñandú", "Guanaco", "Tero", "Puma", "Cóndor"),
    *("Vicuña", "Tucán", "Coatí", "Yacaré", "Chajá", "Calandria", "Huemul", "Tapir"),
    *("Benteveo", "Zorzal", "Mulita", "Vizcacha", "Pingüino", "Cardenal", "Colibrí", "Mara"),
)
# These are run at every redraw of every page, and building one takes longer than running it.
_ROOM = select(RoomRow.closed, RoomRow.chips, RoomRow.waived).where(RoomRow.id == bindparam("room"))
_ONLINE = exists().where(PresenceRow.player_id == PlayerRow.id)
_PLAYERS = (
    select(PlayerRow.id, PlayerRow.nickname, PlayerRow.room_id, PlayerRow.match_id)
    .add_columns(StudentRow.person, _ONLINE, MatchRow.status)
    .outerjoin(StudentRow, StudentRow.id == PlayerRow.id)
    .outerjoin(MatchRow, MatchRow.id == PlayerRow.match_id)
)
_THESE = _PLAYERS.where(PlayerRow.id.in_(bindparam("ids")))
_HERE = _PLAYERS.where(
    PlayerRow.room_id == bindparam("room"), PlayerRow.id.in_(select(PresenceRow.player_id))
)
_OLDEST_FIRST = select(MatchRow).order_by(MatchRow.created_at, MatchRow.id)
_OPEN = _OLDEST_FIRST.where(MatchRow.room_id == bindparam("room"), IS_OPEN)
_ONE = select(MatchRow).where(MatchRow.id == bindparam("table"))
_ONE_LOCKED = _ONE.with_for_update(key_share=True)
_CHAIRS = (
    select(ChairRow.match_id, ChairRow.number, ChairRow.player_id, ChairRow.bot)
    .add_columns(ChairRow.invited_id, ChairRow.declined)
    .where(ChairRow.match_id.in_(bindparam("tables")))
    .order_by(ChairRow.number)
)


@dataclass(frozen=True, slots=True)
class LockedRoom:
    """A transaction that holds a room's lock. A match's lock may be taken next, never before."""

    session: Session
    room: Room
    now: datetime
    dice: Random

    def announce(self) -> None:
        """Have every page of this room redrawn, after the commit."""
        feeds.announce(self.session, [feeds.ROOM + self.room.id])


def read_room(session: Session, room: str) -> Room:
    """A room's switches, which are all off until its row exists."""
    return Room(room, *session.execute(_ROOM, {"room": room}).first() or ())


def room_of(session: Session, learner: str) -> str:
    return session.scalar(select(StudentRow.class_id).where(StudentRow.id == learner)) or GUESTS


@contextmanager
def lock_room(
    database: Database, room: str, now: datetime, dice: Random = FAIR_DICE
) -> Iterator[LockedRoom]:
    """One transaction under a room's lock. A room gets its row when it is first locked."""
    with database.writing() as session:
        while not (row := session.lock(RoomRow, RoomRow.id == room)):
            class_id = None if room == GUESTS else room
            if class_id and not session.get(ClassRow, class_id):
                raise NotFoundError
            new = RoomRow(id=room, class_id=class_id, closed=False, chips=False, waived=False)
            session.upsert(new)
        yield LockedRoom(session, Room(room, row.closed, row.chips, row.waived), now, dice)


def _players(session: Session, query: Executable, **values: object) -> Iterator[Player]:
    for id, nickname, room, table, person, online, status in session.execute(query, values):
        name = Person.from_stored(person).shown if person else nickname
        yield Player(id, name, room, online, table, status == TableStatus.PLAYING)


def read_players(session: Session, ids: Collection[str]) -> dict[str, Player]:
    """Those of them who have been to the tables, by id."""
    return {player.id: player for player in _players(session, _THESE, ids=list(ids))} if ids else {}


def players_online(session: Session, room: str) -> list[Player]:
    """Those who have the page of the tables open, by name."""
    found = _players(session, _HERE, room=room)
    return sorted(found, key=lambda player: (sort_key(player.name), player.id))


def _new_nickname(locked: LockedRoom) -> str:
    most, guest = 99, PlayerRow.room_id == GUESTS
    while True:
        name = f"{locked.dice.choice(_NICKNAMES)} {locked.dice.randint(2, most)}"
        if not locked.session.find(PlayerRow, guest, PlayerRow.nickname == name):
            return name
        most *= 3


def admit(locked: LockedRoom, learner: str) -> Player:
    """A learner of this room as a player, which they become if they were not one."""
    session, room = locked.session, locked.room.id
    if known := read_players(session, [learner]):
        return known[learner]
    if room == GUESTS:
        add_learner(session, learner, locked.now)
    nickname = _new_nickname(locked) if room == GUESTS else None
    session.insert(PlayerRow(id=learner, room_id=room, nickname=nickname))
    return read_players(session, [learner])[learner]


def _table(row: MatchRow, chairs: tuple[TableChair, ...]) -> SharedTable:
    scores = {name: tuple(v) for name, v in row.standing.items() if isinstance(v, list)}
    return SharedTable(
        row.id,
        row.room_id,
        row.code,
        parse_options(row.options),
        row.host_id,
        row.arranged,
        row.rematch_id,
        chairs,
        row.created_at,
        row.length,
        TableStatus(row.status),
        Standing(**{**row.standing, **scores}),
        row.due_at,
        row.ended_at,
    )


def _with_chairs(session: Session, rows: Sequence[MatchRow]) -> list[SharedTable]:
    if not rows:
        return []
    rooms = {row.id: row.room_id for row in rows}
    places = session.execute(_CHAIRS, {"tables": list(rooms)}).all()
    players = read_players(session, {i for c in places for i in (c.player_id, c.invited_id) if i})
    chairs = defaultdict(list)
    for table, number, player, bot, invited, declined in places:
        sits = players.get(player)
        if sits and sits.room != rooms[table]:
            sits = None  # a guest who has since joined a class: strangers must not see their name
        chairs[table].append(TableChair(number, sits, bot, players.get(invited), declined))
    return [_table(row, tuple(chairs[row.id])) for row in rows]


def read_tables(session: Session, *where: Condition) -> list[SharedTable]:
    """The tables whose `MatchRow` meets these conditions, oldest first."""
    return _with_chairs(session, session.scalars(_OLDEST_FIRST.where(*where)).all())


def open_tables(session: Session, room: str) -> list[SharedTable]:
    """A room's tables that are waiting for players, oldest first."""
    return _with_chairs(session, session.scalars(_OPEN, {"room": room}).all())


def read_table(session: Session, table: str | None) -> SharedTable | None:
    row = session.scalar(_ONE, {"table": table}) if table else None
    return _with_chairs(session, [row])[0] if row else None


def lock_table(session: Session, table: str) -> SharedTable:
    """Read a table, and keep it as it is until the commit."""
    row = session.scalar(_ONE_LOCKED, {"table": table})
    if row is None:
        raise RefusedError(GONE)
    return _with_chairs(session, [row])[0]


def announce_table(session: Session, table: SharedTable, to_room: bool) -> None:
    """Have its players' pages redrawn, and with `to_room` the whole room's."""
    told = [feeds.MATCH + table.id, *(feeds.PLAYER + person.id for person in table.people)]
    if to_room:
        told += [feeds.PLAYER + chair.invited.id for chair in table.chairs if chair.invited]
        told.append(feeds.ROOM + table.room)
    feeds.announce(session, told)
