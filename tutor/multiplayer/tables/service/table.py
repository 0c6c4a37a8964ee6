"""A table as everyone may know it: its options, who sits where, and how it stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Row

from tutor.learners import feeds
from tutor.learners.errors import RefusedError
from tutor.match.model.contest import Standing
from tutor.multiplayer.chips.model.pot import Pot
from tutor.multiplayer.tables.model.options import TableOptions, parse_options
from tutor.multiplayer.tables.service.people import Player, read_people
from tutor.store import models, rows
from tutor.store.session import Session
from tutor.text.messages import tr

GONE = tr("That table is no longer open.")


class TableStatus(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    OVER = "over"
    CALLED_OFF = "called_off"


LIVE = [TableStatus.OPEN.value, TableStatus.PLAYING.value]


class TableChair(NamedTuple):
    """Once the match has begun, one with neither a person nor a bot is an erased student's."""

    number: int
    person: Player | None = None
    bot: str | None = None  # one of the coach's OPPONENTS
    invited: Player | None = None
    declined: bool = False

    @property
    def taken(self) -> bool:
        return bool(self.person or self.bot)

    @property
    def kept_for(self) -> str | None:
        return self.invited.id if self.invited and not (self.declined or self.taken) else None

    @property
    def free(self) -> bool:
        return not (self.taken or self.kept_for)


@dataclass(frozen=True, slots=True)
class SharedTable:
    id: str
    room: str
    code: str
    options: TableOptions
    host: str | None
    arranged: bool  # by a teacher
    rematch: str | None  # the table that follows it
    chairs: tuple[TableChair, ...]
    created_at: datetime
    length: int  # of its record
    status: TableStatus
    standing: Standing
    due_at: datetime | None  # when the server next acts on it
    ended_at: datetime | None

    @property
    def people(self) -> list[Player]:
        return [chair.person for chair in self.chairs if chair.person]

    @property
    def begun(self) -> bool:
        """One that was called off before its first deal has that one event."""
        return self.length > 1

    @property
    def live(self) -> bool:
        return self.status in LIVE

    @property
    def attended(self) -> bool:
        return all(person.online for person in self.people)

    @property
    def listed(self) -> bool:
        """Anyone in the room may sit down."""
        public = self.status is TableStatus.OPEN and not (self.options.private or self.arranged)
        return public and self.attended and any(chair.free for chair in self.chairs)

    @property
    def pot(self) -> Pot:
        players = tuple(chair.person.id if chair.person else None for chair in self.chairs)
        return Pot(self.id, self.options.stake, players, self.arranged)

    def chair_of(self, player: str) -> int | None:
        return next((c.number for c in self.chairs if c.person and c.person.id == player), None)

    def kept_for(self, player: str) -> int | None:
        return next((c.number for c in self.chairs if c.kept_for == player), None)


def _table(row: Row[Any], chairs: Sequence[TableChair]) -> SharedTable:
    standing = {k: tuple(v) if isinstance(v, list) else v for k, v in row.standing.items()}
    return SharedTable(
        row.id,
        row.room_id,
        row.code,
        parse_options(row.options),
        row.host_id,
        row.arranged,
        row.rematch_id,
        tuple(sorted(chairs, key=lambda chair: chair.number)),
        row.created_at,
        row.length,
        TableStatus(row.status),
        Standing(**standing),  # type: ignore[arg-type]
        row.due_at,
        row.ended_at,
    )


def read_tables(connection: Session, **where: object) -> list[SharedTable]:
    """Oldest first."""
    found = rows.find_all(connection, models.matches, **where)
    if not found:
        return []
    places = rows.find_all(connection, models.chairs, match_id=[row.id for row in found])
    people = read_people(connection, {i for c in places for i in (c.player_id, c.invited_id) if i})
    chairs, rooms = defaultdict(list), {row.id: row.room_id for row in found}
    for c in places:
        sits, invited = people.get(c.player_id), people.get(c.invited_id)
        if sits and sits.room != rooms[c.match_id]:
            sits = None  # a guest who has since joined a class: strangers must not see their name
        chairs[c.match_id].append(TableChair(c.number, sits, c.bot, invited, c.declined))
    ordered = sorted(found, key=lambda row: (row.created_at, row.id))
    return [_table(row, chairs[row.id]) for row in ordered]


def read_table(connection: Session, table: str | None) -> SharedTable | None:
    return next(iter(read_tables(connection, id=table)), None) if table else None


def lock_table(connection: Session, table: str) -> SharedTable:
    """As it is now, and as it stays until the commit."""
    found = rows.lock(connection, models.matches, id=table) and read_table(connection, table)
    if not found:
        raise RefusedError(GONE)
    return found


def announce_table(connection: Session, table: SharedTable, to_room: bool) -> None:
    told = [feeds.MATCH + table.id, *(feeds.PLAYER + person.id for person in table.people)]
    if to_room:
        told += [feeds.PLAYER + chair.invited.id for chair in table.chairs if chair.invited]
        told.append(feeds.ROOM + table.room)
    feeds.announce(connection, told)
