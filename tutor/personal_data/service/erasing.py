"""Erasing all that someone did: a student, a whole class, or the guests who are long gone."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import exists, select

from tutor.classroom.classes.model import Student
from tutor.classroom.classes.service import Classroom, number_namesakes
from tutor.learners import feeds
from tutor.learners.school import LOCAL, School
from tutor.multiplayer.tables.model import GUESTS
from tutor.multiplayer.tables.service import storage
from tutor.multiplayer.tables.service.seating import LockedRoom, lock_room
from tutor.store import models
from tutor.store.models import ChairRow, ChangeRow, EventRow, LearnerRow, MatchRow, SettingRow
from tutor.store.session import Session

COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow; each visit starts it again
_DAY = timedelta(days=1)
_AT_ONCE = 20  # so that nobody's answer waits long for the lock
_PRUNED = "pruned"


def _forget(session: Session, learners: Sequence[str], other_feeds: Sequence[str] = ()) -> None:
    """Their events, attempts and the rest go with their row, by the foreign keys."""
    session.remove(LearnerRow, LearnerRow.id.in_(learners))
    # Old news names them. Its rows stay, because listeners count them.
    theirs = (feed + learner for learner in learners for feed in (feeds.PLAYER, feeds.STUDENT))
    session.update(ChangeRow, {ChangeRow.topic: ""}, ChangeRow.topic.in_([*other_feeds, *theirs]))


def _erase_learner(locked: LockedRoom, learner: str) -> None:
    """Erases them. They forfeit a match under way, whose record stays with an empty chair."""
    session = locked.session
    if player := storage.read_players(session, [learner]).get(learner):
        locked.stand_up(player, forfeit=True)
    for table in storage.open_tables(session, locked.room.id):
        if table.arranged and table.kept_for(learner) is not None:
            locked.call_off(table.id)  # nobody else could take that chair
        elif any(chair.invited and chair.invited.id == learner for chair in table.chairs):
            storage.announce_table(session, table, to_room=False)
    _forget(session, [learner])
    locked.announce()


def erase_student(room: Classroom, student: Student) -> None:
    """Erases them, and takes the number from a namesake who is left alone."""
    with lock_room(room.school.database, room.id, room.school.clock()) as locked:
        _erase_learner(locked, student.id)
    with room.school.database.writing() as session:
        room.lock(session)
        number_namesakes(session, room)


def delete_class(room: Classroom) -> None:
    """Erases it with its students and everything that they did."""
    with lock_room(room.school.database, room.id, room.school.clock()) as locked:
        session = locked.session
        room.lock(session)
        work = session.scalars(select(models.AssignmentRow.id).filter_by(class_id=room.id))
        named = [feeds.ROOM + room.id, feeds.CLASS + room.id, *(feeds.WORK + one for one in work)]
        # The matches go first, because a move locks its match before it pays its players.
        session.remove(MatchRow, MatchRow.room_id == room.id)
        _forget(session, room.student_ids(session), named)
        session.remove(models.ClassRow, models.ClassRow.id == room.id)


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
        ~exists().where(models.StudentRow.id == LearnerRow.id),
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
            _erase_learner(locked, guest)
        # A match stays while anyone who played it does.
        kept = exists().where(ChairRow.match_id == MatchRow.id, ChairRow.player_id.is_not(None))
        session.remove(MatchRow, MatchRow.id.in_(played), ~kept)
        if len(gone) < _AT_ONCE:
            session.update(LearnerRow, {LearnerRow.seen_at: now}, LearnerRow.seen_at.is_(None))
            session.upsert(SettingRow(name=_PRUNED, value=now.isoformat()), SettingRow.value)
    return len(gone)
