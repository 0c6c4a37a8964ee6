"""Erasing a learner, or a whole class, with all that they did."""

from collections.abc import Sequence

from sqlalchemy import select

from tutor.classroom.classes.model import Student
from tutor.classroom.classes.service import Classroom, number_namesakes
from tutor.learners import feeds
from tutor.multiplayer.tables.service import seating
from tutor.multiplayer.tables.service.storage import (
    LockedRoom,
    announce_table,
    lock_room,
    open_tables,
    read_players,
)
from tutor.store.models import AssignmentRow, ChangeRow, ClassRow, LearnerRow, MatchRow
from tutor.store.session import Session


def _forget(session: Session, learners: Sequence[str], other_feeds: Sequence[str] = ()) -> None:
    """Their events, attempts and the rest go with their row, by the foreign keys."""
    session.remove(LearnerRow, LearnerRow.id.in_(learners))
    # Old news names them. Its rows stay, because listeners count them.
    theirs = (feed + learner for learner in learners for feed in (feeds.PLAYER, feeds.STUDENT))
    session.update(ChangeRow, {ChangeRow.topic: ""}, ChangeRow.topic.in_([*other_feeds, *theirs]))


def erase_learner(locked: LockedRoom, learner: str) -> None:
    """Erases them. They forfeit a match under way, whose record stays with an empty chair."""
    session = locked.session
    if player := read_players(session, [learner]).get(learner):
        seating.stand_up(locked, player, forfeit=True)
    for table in open_tables(session, locked.room.id):
        if table.arranged and table.kept_for(learner) is not None:
            seating.call_off(locked, table.id)  # nobody else could take that chair
        elif any(chair.invited and chair.invited.id == learner for chair in table.chairs):
            announce_table(session, table, to_room=False)
    _forget(session, [learner])
    locked.announce()


def erase_student(room: Classroom, student: Student) -> None:
    """Erases them, and takes the number from a namesake who is left alone."""
    with lock_room(room.school.database, room.id, room.school.clock()) as locked:
        erase_learner(locked, student.id)
    with room.school.database.writing() as session:
        room.lock(session)
        number_namesakes(session, room)


def delete_class(room: Classroom) -> None:
    """Erases it with its students and everything that they did."""
    with lock_room(room.school.database, room.id, room.school.clock()) as locked:
        session = locked.session
        room.lock(session)
        work = session.scalars(select(AssignmentRow.id).where(AssignmentRow.class_id == room.id))
        named = [feeds.ROOM + room.id, feeds.CLASS + room.id, *(feeds.WORK + one for one in work)]
        # The matches go first, because a move locks its match before it pays its players.
        session.remove(MatchRow, MatchRow.room_id == room.id)
        _forget(session, room.student_ids(session), named)
        session.remove(ClassRow, ClassRow.id == room.id)
