"""Reading tables with their chairs, locking one, and announcing that one has changed."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam, select

from tutor.learners import feeds
from tutor.match.model.sight import Standing
from tutor.multiplayer.tables.model.options import parse_options
from tutor.multiplayer.tables.model.table import SharedTable, TableChair, TableStatus
from tutor.multiplayer.tables.service.rooms import read_players
from tutor.store.models import ChairRow, JsonObject, MatchRow
from tutor.store.session import Condition, Session
from tutor.text.messages import RefusedError, tr

GONE = tr("That table is no longer open.")
IS_OPEN = MatchRow.status == TableStatus.OPEN.value
IS_PLAYING = MatchRow.status == TableStatus.PLAYING.value
IS_OVER = MatchRow.status == TableStatus.OVER.value
IS_LIVE = MatchRow.status.in_([TableStatus.OPEN.value, TableStatus.PLAYING.value])

# Built once, as every redraw and every move runs them.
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


def _table(row: MatchRow, chairs: Sequence[TableChair]) -> SharedTable:
    standing: JsonObject = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in row.standing.items()
    }
    return SharedTable(
        row.id,
        row.room_id,
        row.code,
        parse_options(row.options),
        row.host_id,
        row.arranged,
        row.rematch_id,
        tuple(chairs),
        row.created_at,
        row.length,
        TableStatus(row.status),
        Standing(**standing),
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
    return [_table(row, chairs[row.id]) for row in rows]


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
