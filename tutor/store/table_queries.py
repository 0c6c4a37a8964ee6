"""The queries of the tables that take more than picking rows by their values."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, bindparam, exists, select

from tutor.store.models import chairs, match_events, matches, players, presence, servers, students
from tutor.store.session import Session

_ONLINE = exists().where(presence.c.player_id == players.c.id)
_PEOPLE = (
    select(players, students.c.person, _ONLINE.label("online"), matches.c.status)
    .outerjoin(students, students.c.id == players.c.id)
    .outerjoin(matches, matches.c.id == players.c.match_id)
)
_THESE = _PEOPLE.where(players.c.id.in_(bindparam("ids", expanding=True)))
_HERE = _PEOPLE.where(
    players.c.room_id == bindparam("room"), players.c.id.in_(select(presence.c.player_id))
)
_EVENTS = (
    select(match_events.c.kind, match_events.c.data)
    .where(match_events.c.match_id == bindparam("match"))
    .where(match_events.c.position.between(bindparam("first"), bindparam("last")))
    .order_by(match_events.c.position)
)
_DUE = (
    select(matches.c.id, matches.c.due_at)
    .where(matches.c.due_at.is_not(None))
    .order_by(matches.c.due_at)
    .limit(bindparam("most"))
)
_SITTING = chairs.c.player_id == bindparam("player")
_CHAIRS = (
    select(matches.c.status, matches.c.arranged, _SITTING)
    .join_from(chairs, matches)
    .where(_SITTING | ((chairs.c.invited_id == bindparam("player")) & ~chairs.c.declined))
    .where(matches.c.status.in_(bindparam("statuses", expanding=True)))
)


def chairs_for(connection: Session, player: str, statuses: Sequence[str]) -> Sequence[Any]:
    """Where they sit or are invited: its status, if it is a teacher's, and if they sit."""
    return connection.execute(_CHAIRS, {"player": player, "statuses": list(statuses)}).all()


def ended_for(player: str) -> Select[Any, Any]:
    """Each match of theirs that has ended and their chair at it, from the latest back."""
    return (
        select(chairs.c.match_id, chairs.c.number)
        .join(matches)
        .where(chairs.c.player_id == player, matches.c.ended_at.is_not(None))
        .order_by(matches.c.ended_at.desc(), matches.c.id)
    )


def people(connection: Session, ids: Collection[str]) -> Sequence[Any]:
    return connection.execute(_THESE, {"ids": list(ids)}).all() if ids else []


def people_online(connection: Session, room: str) -> Sequence[Any]:
    return connection.execute(_HERE, {"room": room}).all()


def events_of(connection: Session, match: str, start: int, stop: int) -> Sequence[Any]:
    if start >= stop:
        return []
    return connection.execute(_EVENTS, {"match": match, "first": start, "last": stop - 1}).all()


def next_due(connection: Session, most: int) -> list[tuple[str, datetime]]:
    """Soonest first."""
    return [(row.id, row.due_at) for row in connection.execute(_DUE, {"most": most})]


def lock_matches(connection: Session, status: str) -> Sequence[Any]:
    """In one order, so that two servers cannot block each other."""
    query = select(matches).where(matches.c.status == status).order_by(matches.c.id)
    return connection.execute(query.with_for_update(key_share=True)).all()


def strike_off(connection: Session, now: datetime, within: timedelta) -> list[datetime]:
    """Remove the servers whose last beat is not that near. Returns when each was last heard."""
    query = servers.delete().where(~servers.c.beat_at.between(now - within, now + within))
    return list(connection.scalars(query.returning(servers.c.beat_at)))


def last_over(connection: Session, room: str, most: int) -> list[str]:
    over = select(matches.c.id).where(matches.c.status == "over", matches.c.room_id == room)
    return list(connection.scalars(over.order_by(matches.c.ended_at.desc()).limit(most)))
