"""Noting when guests come, and erasing those whose work nobody can reach any more."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import exists, or_, select

from tutor.learners.school import LOCAL, School
from tutor.multiplayer.tables.model.table import GUESTS
from tutor.multiplayer.tables.service.rooms import lock_room
from tutor.personal_data.service.table_data import erase_player
from tutor.store import rows
from tutor.store.models import chairs, events, learners, matches, settings, students
from tutor.store.session import Session

COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow; each visit starts it again
_DAY = timedelta(days=1)
_AT_ONCE = 20  # so that nobody's answer waits long for the lock
_PRUNED = "pruned"


def note_visits(school: School, guests: Collection[str]) -> None:
    """At most one write a day for each."""
    now = school.clock()
    stale = or_(learners.c.seen_at.is_(None), learners.c.seen_at < now - _DAY)
    with school.database.reading() as connection:
        due = connection.scalars(
            select(learners.c.id).where(learners.c.id.in_(guests), stale)
        ).all()
    if due:
        with school.database.writing() as connection:
            rows.change(connection, learners, {"seen_at": now}, id=list(due))


def _out_of_reach(connection: Session, now: datetime) -> list[str]:
    """With no progress code and no class, a guest's only key was the cookie."""
    before = now - COOKIE_LIFE - 2 * _DAY
    query = select(learners.c.id).where(
        learners.c.seen_at < before,
        learners.c.code_hash.is_(None),
        learners.c.id != LOCAL,
        ~exists().where(students.c.id == learners.c.id),
        ~exists().where(events.c.learner_id == learners.c.id, events.c.at >= before),
    )
    return list(connection.scalars(query.limit(_AT_ONCE)))


def _remove_unless_kept(connection: Session, played: list[str]) -> None:
    """A match stays while anyone who played it does."""
    kept = exists().where(chairs.c.match_id == matches.c.id, chairs.c.player_id.is_not(None))
    connection.execute(matches.delete().where(matches.c.id.in_(played), ~kept))


def prune_guests(school: School) -> int:
    """Erases the next few who are long gone, once a day. Returns how many."""
    now = school.clock()
    with school.database.reading() as connection:
        row = rows.find(connection, settings, name=_PRUNED)
    last = datetime.fromisoformat(row.value) if row else None
    if last and last <= now < last + _DAY:
        return 0
    with lock_room(school.database, GUESTS, now) as hall:
        connection = hall.session
        # Measured from the last pruning, so that a clock that is years fast erases nobody.
        gone = _out_of_reach(connection, min(last, now)) if last else []
        played = [chair.match_id for chair in rows.find_all(connection, chairs, player_id=gone)]
        for guest in gone:
            erase_player(hall, guest)
        _remove_unless_kept(connection, played)
        if len(gone) < _AT_ONCE:
            rows.change(connection, learners, {"seen_at": now}, seen_at=None)
            rows.put(connection, settings, {"value": now.isoformat()}, name=_PRUNED)
    return len(gone)
