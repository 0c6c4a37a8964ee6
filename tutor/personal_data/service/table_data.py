"""What the tables keep about one person: handing it over, and erasing it."""

from collections.abc import Sequence
from typing import Any

from tutor.engine.events import Moved
from tutor.learners import feeds
from tutor.match.model.events import Play, format_event, parse_event
from tutor.multiplayer.tables.model.options import format_options
from tutor.multiplayer.tables.model.table import SharedTable
from tutor.multiplayer.tables.service import seating
from tutor.multiplayer.tables.service.match_log import read_log
from tutor.multiplayer.tables.service.rooms import LockedRoom, read_players
from tutor.multiplayer.tables.service.tables import announce_table, open_tables, read_tables
from tutor.store import models, rows
from tutor.store.models import MatchEventRow, MatchRow
from tutor.store.session import Session


def _as_seen(connection: Session, table: SharedTable, chair: int) -> dict[str, Any]:
    """Nobody else's name or unplayed cards, no rival's señas, and not the seed of the deals."""
    hands, events = read_log(connection, table).hands, []
    movers = (h.chairs[e.seat] for h in hands for e in h.hand.table.log if isinstance(e, Moved))
    stored = connection.find_all(MatchEventRow, MatchEventRow.match_id == table.id)
    for row in sorted(stored, key=lambda row: row.position)[1 : table.length]:
        if seen := parse_event(row.kind, row.data).seen_from(chair):
            mover = {"chair": next(movers)} if isinstance(seen, Play) else {}
            events.append({"kind": row.kind, **mover, **format_event(seen)[1], "at": row.at})
    return {
        "id": table.id,
        "options": format_options(table.options),
        "chair": chair,
        "status": table.status.value,
        **table.standing._asdict(),
        "events": events,
    }


def export_player(connection: Session, player: str) -> dict[str, Any]:
    chairs = {
        c.match_id: c.number for c in rows.find_all(connection, models.chairs, player_id=player)
    }
    played = [
        table for table in read_tables(connection, MatchRow.id.in_(list(chairs))) if table.begun
    ]
    moves = sorted(
        rows.find_all(connection, models.chips, player_id=player), key=lambda row: row.id
    )
    entries = rows.find_all(connection, models.entrants, player_id=player)
    return {
        "matches": [_as_seen(connection, table, chairs[table.id]) for table in played],
        "chips": [row._asdict() for row in moves],
        "tournaments": [row._asdict() for row in entries],
    }


def _forget(connection: Session, learners: Sequence[str], news: Sequence[str] = ()) -> None:
    rows.remove(connection, models.learners, id=list(learners))
    # Old news names them. Its rows stay, because listeners count them.
    theirs = (topic + learner for learner in learners for topic in (feeds.PLAYER, feeds.STUDENT))
    named = [*news, *theirs]
    rows.change(connection, models.changes, {"topic": ""}, topic=named)


def erase_player(hall: LockedRoom, learner: str) -> None:
    """They forfeit a match under way. Their rivals keep its record, with an empty chair."""
    connection, room = hall.session, hall.room.id
    if person := read_players(connection, [learner]).get(learner):
        seating.stand_up(hall, person, forfeit=True)
    waiting = open_tables(connection, room)
    for table in waiting:
        if table.arranged and table.kept_for(learner) is not None:
            seating.call_off(hall, table.id)  # nobody else could take that chair
        elif any(chair.invited and chair.invited.id == learner for chair in table.chairs):
            announce_table(connection, table, to_room=False)
    _forget(connection, [learner])
    feeds.announce(connection, [feeds.ROOM + room])


def erase_room(hall: LockedRoom, learners: Sequence[str], news: Sequence[str]) -> None:
    """The matches go first, because a move locks its match before it pays its players."""
    rows.remove(hall.session, models.matches, room_id=hall.room.id)
    _forget(hall.session, learners, [feeds.ROOM + hall.room.id, *news])
