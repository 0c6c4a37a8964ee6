"""Noting when guests come, and erasing those whose work nobody can reach any more."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import exists, select

from tutor.learners.school import LOCAL, School
from tutor.multiplayer.tables.model import GUESTS
from tutor.multiplayer.tables.service.storage import lock_room
from tutor.personal_data.service.erasing import erase_learner
from tutor.store.models import ChairRow, EventRow, LearnerRow, MatchRow, SettingRow, StudentRow
from tutor.store.session import Session

COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow; each visit starts it again
_DAY = timedelta(days=1)
_AT_ONCE = 20  # so that nobody's answer waits long for the lock
_PRUNED = "pruned"


def note_visits(school: School, guests: Collection[str]) -> None:
    """Stores that they came today, with at most one write a day for each."""
    now = school.clock()
    stale = LearnerRow.seen_at.is_(None) | (LearnerRow.seen_at < now - _DAY)
    with school.database.reading() as session:
        due = session.scalars(select(LearnerRow.id).where(LearnerRow.id.in_(guests), stale)).all()
    if due:
        with school.database.writing() as session:
            session.update(LearnerRow, {LearnerRow.seen_at: now}, LearnerRow.id.in_(due))


def _out_of_reach(session: Session, now: datetime) -> list[str]:
    """With no progress code and no class, a guest's only key was the cookie."""
    before = now - COOKIE_LIFE - 2 * _DAY
    query = select(LearnerRow.id).where(
        LearnerRow.seen_at < before,
        LearnerRow.code_hash.is_(None),
        LearnerRow.id != LOCAL,
        ~exists().where(StudentRow.id == LearnerRow.id),
        ~exists().where(EventRow.learner_id == LearnerRow.id, EventRow.at >= before),
    )
    return list(session.scalars(query.limit(_AT_ONCE)))


def prune_guests(school: School) -> int:
    """Erases the next few who are long gone, once a day. Returns how many."""
    now = school.clock()
    with school.database.reading() as session:
        row = session.get(SettingRow, _PRUNED)
    last = datetime.fromisoformat(row.value) if row else None
    if last and last <= now < last + _DAY:
        return 0
    with lock_room(school.database, GUESTS, now) as locked:
        session = locked.session
        # Measured from the last pruning, so that a clock that is years fast erases nobody.
        gone = _out_of_reach(session, min(last, now)) if last else []
        played = [c.match_id for c in session.find_all(ChairRow, ChairRow.player_id.in_(gone))]
        for guest in gone:
            erase_learner(locked, guest)
        # A match stays while anyone who played it does.
        kept = exists().where(ChairRow.match_id == MatchRow.id, ChairRow.player_id.is_not(None))
        session.remove(MatchRow, MatchRow.id.in_(played), ~kept)
        if len(gone) < _AT_ONCE:
            session.update(LearnerRow, {LearnerRow.seen_at: now}, LearnerRow.seen_at.is_(None))
            session.upsert(SettingRow(name=_PRUNED, value=now.isoformat()), SettingRow.value)
    return len(gone)
