"""The servers' heartbeats: who is online through each, and the pause when one has been down."""

from collections.abc import Collection
from datetime import datetime, timedelta

from tutor.learners import feeds
from tutor.multiplayer.tables.model.options import parse_options
from tutor.multiplayer.tables.service.people import Player, read_people
from tutor.multiplayer.tables.service.table import TableStatus, announce_table, read_tables
from tutor.store import models, rows, table_queries
from tutor.store.session import Session

BEAT = timedelta(seconds=2)
DEAD_AFTER = timedelta(seconds=6)
GRACE = timedelta(seconds=15)  # for pages to find a server again


def _pause_clocks(connection: Session, since: datetime | None, now: datetime) -> None:
    """Each clock goes on from where it was, or from a whole turn if that is not known."""
    for row in table_queries.lock_matches(connection, TableStatus.PLAYING.value):
        turn = timedelta(seconds=parse_options(row.options).turn_s)
        left = min(turn, max(timedelta(), row.due_at - since)) if since else turn
        if row.due_at - now <= turn:  # it may have been set since the system's clock went back
            left = max(left, row.due_at - now)
        rows.change(connection, models.matches, {"due_at": now + left + GRACE}, id=row.id)
    for table in read_tables(connection, status=TableStatus.PLAYING.value):
        announce_table(connection, table, to_room=False)


def _announce(connection: Session, people: Collection[Player]) -> None:
    feeds.announce(connection, {feeds.ROOM + person.room for person in people})
    if at := [person.table for person in people if person.table]:
        for table in read_tables(connection, id=at):
            announce_table(connection, table, to_room=False)


def beat(connection: Session, server: str, here: set[str], now: datetime) -> list[Player]:
    """Say that this server is up, with these people. Returns those who have just come.

    A server that has fallen silent, this one included, is struck off by whoever notices first.
    A beat from the future counts the same: the system's clock has been set back since.
    """
    known = rows.find_all(connection, models.servers)
    lost: set[str] = set()
    if silent := [row.id for row in known if abs(now - row.beat_at) > DEAD_AFTER]:
        lost = {r.player_id for r in rows.find_all(connection, models.presence, server_id=silent)}
        if last_beats := table_queries.strike_off(connection, now, DEAD_AFTER):
            _pause_clocks(connection, min(last_beats), now)
    elif not known:
        _pause_clocks(connection, None, now)
    rows.put(connection, models.servers, {"beat_at": now}, id=server)
    were = {row.player_id for row in rows.find_all(connection, models.presence, server_id=server)}
    changed = read_people(connection, (here ^ were) | lost)
    come = [person for person in changed.values() if person.id in here - were]
    if gone := were - here:
        rows.remove(connection, models.presence, server_id=server, player_id=list(gone))
    rows.add(connection, models.presence, *({"player_id": p.id, "server_id": server} for p in come))
    _announce(connection, changed.values())
    return come


def needs_beats(connection: Session) -> bool:
    """With nobody online and no match under way, a server writes nothing at all."""
    playing = rows.find(connection, models.matches, status=TableStatus.PLAYING.value)
    return bool(playing or rows.find(connection, models.presence))


def all_up_at(connection: Session, moment: datetime) -> bool:
    """Whether every server has been heard from since. If not, someone may have been cut off."""
    return all(row.beat_at >= moment for row in rows.find_all(connection, models.servers))
