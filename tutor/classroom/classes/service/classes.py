"""Making, finding and changing a teacher's classes."""

from collections import Counter
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from sqlalchemy import select

from tutor.classroom.classes.model.classes import ClassInfo, MarkScale, time_zones
from tutor.learners.account import Account
from tutor.learners.school import School
from tutor.store.errors import found
from tutor.store.models import ClassRow, StudentRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr
from tutor.text.names import sort_key, tidy

CLASS_NAME = tr("Name of the class")


@dataclass(frozen=True, slots=True)
class Classroom(ClassInfo):
    """A class, and the permission to act on it: only its teacher can get one."""

    school: School
    id: str

    def lock(self, session: Session) -> ClassRow:
        """Holds the class until the commit, so that two tabs of one teacher take turns."""
        return found(session.lock(ClassRow, ClassRow.id == self.id))

    def student_ids(self, session: Session) -> list[str]:
        return list(session.scalars(select(StudentRow.id).where(StudentRow.class_id == self.id)))


def _classroom(school: School, row: ClassRow) -> Classroom:
    return Classroom(row.name, ZoneInfo(row.zone), MarkScale(row.scale), school, row.id)


def _checked(name: str, zone: str) -> tuple[str, str]:
    if zone not in time_zones():
        raise RefusedError(tr("Choose a time zone from the list."))
    return tidy(name, CLASS_NAME), zone


def classes_of(school: School, teacher: Account) -> list[Classroom]:
    with school.database.reading() as session:
        rows = session.find_all(ClassRow, ClassRow.teacher_id == teacher.id)
    return sorted((_classroom(school, row) for row in rows), key=lambda room: sort_key(room.name))


def headcounts(school: School, teacher: Account) -> Counter[str]:
    """How many students each of a teacher's classes has, by its id."""
    query = select(StudentRow.class_id).join(ClassRow).where(ClassRow.teacher_id == teacher.id)
    with school.database.reading() as session:
        return Counter(session.scalars(query))


def open_class(school: School, teacher: Account, class_id: str) -> Classroom:
    """One of this teacher's classes. Another teacher's is not found."""
    with school.database.reading() as session:
        row = session.find(ClassRow, ClassRow.id == class_id, ClassRow.teacher_id == teacher.id)
    return _classroom(school, found(row))


def class_of(school: School, student: Account) -> ClassInfo:
    with school.database.reading() as session:
        row = found(session.find(ClassRow, ClassRow.id == student.class_id))
    return ClassInfo(row.name, ZoneInfo(row.zone), MarkScale(row.scale))


def create_class(
    school: School, teacher: Account, request: str, name: str, zone: str, scale: MarkScale
) -> str:
    """Returns the new class's id. The same `request` and name again make no second class."""
    (name, zone), now = _checked(name, zone), school.clock()
    key = school.derive("class", f"{teacher.id}/{request}/{name}")[:12]
    row = ClassRow(
        id=key, teacher_id=teacher.id, name=name, zone=zone, scale=scale.value, created_at=now
    )
    with school.database.writing() as session:
        session.upsert(row, ClassRow.zone, ClassRow.scale)
    return key


def change_class(room: Classroom, name: str, zone: str, scale: MarkScale) -> None:
    with room.school.database.writing() as session:
        row = room.lock(session)
        (row.name, row.zone), row.scale = _checked(name, zone), scale.value
