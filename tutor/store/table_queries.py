"""The queries of the tables that take more than picking rows by their values."""

from typing import Any

from sqlalchemy import Select, select

from tutor.store.models import chairs, matches


def ended_for(player: str) -> Select[Any, Any]:
    """Each match of theirs that has ended and their chair at it, from the latest back."""
    return (
        select(chairs.c.match_id, chairs.c.number)
        .join(matches)
        .where(chairs.c.player_id == player, matches.c.ended_at.is_not(None))
        .order_by(matches.c.ended_at.desc(), matches.c.id)
    )
