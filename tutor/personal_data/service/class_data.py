"""Handing over what is stored about a student, and erasing a student or a whole class."""

from dataclasses import asdict
from typing import Any

from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.slips import join
from tutor.classroom.classes.service.students import Student, number_namesakes
from tutor.learners import feeds
from tutor.learners.school import School
from tutor.multiplayer.tables.service.rooms import lock_room
from tutor.personal_data.service.exported_events import events_as_seen
from tutor.personal_data.service.merging import bring_work
from tutor.personal_data.service.table_data import erase_player, erase_room, export_player
from tutor.store import models, rows
from tutor.store.models import LearnerRow
from tutor.store.session import Session


def join_with_work(school: School, code: str, own_device: bool, guest: str) -> str | None:
    """Signs a student in by their code, and makes the guest's work theirs."""

    def bring(session: Session, student: str) -> None:
        bring_work(session, guest, student, school.clock())
        # A guest with a code of their own may still be in use on another device.
        session.remove(LearnerRow, LearnerRow.id == guest, LearnerRow.code_hash.is_(None))

    return join(school, code, own_device, bring)


def erase_student(room: Classroom, student: Student) -> None:
    with lock_room(room.school.database, room.id, room.school.clock()) as hall:
        erase_player(hall, student.id)
    with room.school.database.writing() as connection:
        room.lock(connection)
        number_namesakes(connection, room)


def export_student(room: Classroom, student: Student) -> dict[str, Any]:
    """All that is stored about them, but for their code and what their seat could not see."""
    owners = {"events": "learner_id", "attempts": "student_id", "adjustments": "student_id"}
    with room.school.database.reading() as connection:
        stored = {
            name: rows.find_all(connection, models.metadata.tables[name], **{owner: student.id})
            for name, owner in owners.items()
        }
        assignments = rows.find_all(connection, models.assignments, class_id=room.id)
        played = export_player(connection, student.id)
    own = {
        name: [row._asdict() for row in sorted(found, key=lambda row: row[:3])]
        for name, found in stored.items()
    }
    return {
        "student": {**asdict(student.person), "corrections": dict(student.corrections)},
        "class": room.name,
        "assignments": {row.id: row.title for row in assignments},
        **own,
        "events": events_as_seen(room.school.learner(student.id), own["events"]),
        **played,
    }


def delete_class(room: Classroom) -> None:
    """With its students and everything that they did."""
    with lock_room(room.school.database, room.id, room.school.clock()) as hall:
        room.lock(hall.session)
        work = rows.find_all(hall.session, models.assignments, class_id=room.id)
        news = [feeds.CLASS + room.id, *(feeds.WORK + row.id for row in work)]
        erase_room(hall, room.student_ids(hall.session), news)
        rows.remove(hall.session, models.classes, id=room.id)
