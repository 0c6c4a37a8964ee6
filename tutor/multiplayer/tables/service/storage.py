"""Reading rooms, their players and their tables; locking a table, and announcing its changes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Executable, bindparam, exists, select

from tutor.classroom.accounts.model import Person
from tutor.learners import feeds
from tutor.match.model.sight import Standing
from tutor.multiplayer.tables import model
from tutor.multiplayer.tables.model import Player, Room, SharedTable, TableChair, TableStatus
from tutor.store.models import ChairRow, MatchRow, PlayerRow, PresenceRow, RoomRow, StudentRow
from tutor.store.session import Condition, Session
from tutor.text.messages import RefusedError, tr
from tutor.text.names import sort_key

GONE = tr("That table is no longer open.")
IS_OPEN = MatchRow.status == TableStatus.OPEN.value
IS_PLAYING = MatchRow.status == TableStatus.PLAYING.value
IS_OVER = MatchRow.status == TableStatus.OVER.value
IS_LIVE = MatchRow.status.in_([TableStatus.OPEN.value, TableStatus.PLAYING.value])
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


def read_room(session: Session, room: str) -> Room:
    """A room's switches, which are all off until its row exists."""
    return Room(room, *session.execute(_ROOM, {"room": room}).first() or ())


def room_of(session: Session, learner: str) -> str:
    own_class = select(StudentRow.class_id).where(StudentRow.id == learner)
    return session.scalar(own_class) or model.GUESTS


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


def _table(row: MatchRow, chairs: tuple[TableChair, ...]) -> SharedTable:
    scores = {name: tuple(v) for name, v in row.standing.items() if isinstance(v, list)}
    origin = row.id, row.room_id, row.code, row.host_id, row.arranged, row.rematch_id
    match = row.length, TableStatus(row.status), Standing(**{**row.standing, **scores})
    times = row.created_at, row.due_at, row.ended_at
    return SharedTable(*origin, model.parse_options(row.options), chairs, *match, *times)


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
    if row := session.scalar(_ONE_LOCKED, {"table": table}):
        return _with_chairs(session, [row])[0]
    raise RefusedError(GONE)


def announce_table(session: Session, table: SharedTable, to_room: bool) -> None:
    """Have its players' pages redrawn, and with `to_room` the whole room's."""
    told = [feeds.MATCH + table.id, *(feeds.PLAYER + person.id for person in table.people)]
    if to_room:
        told += [feeds.PLAYER + chair.invited.id for chair in table.chairs if chair.invited]
        told.append(feeds.ROOM + table.room)
    feeds.announce(session, told)
