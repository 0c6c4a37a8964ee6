"""The queries of the tables that take more than picking rows by their values."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Select, bindparam, select

from tutor.store.models import chairs, match_events, matches
from tutor.store.session import Session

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


def ended_for(player: str) -> Select[Any, Any]:
    """Each match of theirs that has ended and their chair at it, from the latest back."""
    return (
        select(chairs.c.match_id, chairs.c.number)
        .join(matches)
        .where(chairs.c.player_id == player, matches.c.ended_at.is_not(None))
        .order_by(matches.c.ended_at.desc(), matches.c.id)
    )


def events_of(connection: Session, match: str, start: int, stop: int) -> Sequence[Any]:
    if start >= stop:
        return []
    return connection.execute(_EVENTS, {"match": match, "first": start, "last": stop - 1}).all()


def next_due(connection: Session, most: int) -> list[tuple[str, datetime]]:
    """Soonest first."""
    return [(row.id, row.due_at) for row in connection.execute(_DUE, {"most": most})]
