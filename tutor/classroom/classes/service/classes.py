"""A teacher's classes. A `Classroom` is the permission: only its teacher can get one."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy import Row

from tutor.classroom.classes.model.classes import ClassInfo, MarkScale
from tutor.learners.account import Account
from tutor.learners.errors import NotFoundError, RefusedError
from tutor.learners.school import School
from tutor.learners.typed_names import sort_key, tidy
from tutor.store import models, rows
from tutor.store.session import Session
from tutor.text.messages import tr

CLASS_NAME = tr("Name of the class")


@dataclass(frozen=True, slots=True)
class Classroom(ClassInfo):
    school: School
    id: str

    def lock(self, connection: Session) -> None:
        """So that two tabs of one teacher take turns."""
        if not rows.lock(connection, models.classes, id=self.id):
            raise NotFoundError

    def student_ids(self, connection: Session) -> list[str]:
        return [row.id for row in rows.find_all(connection, models.students, class_id=self.id)]


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _classroom(school: School, row: Row[Any]) -> Classroom:
    return Classroom(row.name, ZoneInfo(row.zone), MarkScale(row.scale), school, row.id)


def _values(name: str, zone: str, scale: MarkScale) -> dict[str, str]:
    if zone not in time_zones():
        raise RefusedError(tr("Choose a time zone from the list."))
    return {"name": tidy(name, CLASS_NAME), "zone": zone, "scale": scale.value}


def classes_of(school: School, teacher: Account) -> list[Classroom]:
    with school.database.reading() as connection:
        found = rows.find_all(connection, models.classes, teacher_id=teacher.id)
    return sorted((_classroom(school, row) for row in found), key=lambda room: sort_key(room.name))


def open_class(school: School, teacher: Account, class_id: str) -> Classroom:
    with school.database.reading() as connection:
        row = rows.find(connection, models.classes, id=class_id, teacher_id=teacher.id)
    if row is None:
        raise NotFoundError
    return _classroom(school, row)


def class_of(school: School, student: Account) -> ClassInfo:
    with school.database.reading() as connection:
        row = rows.find(connection, models.classes, id=student.class_id)
    if row is None:
        raise NotFoundError
    return ClassInfo(row.name, ZoneInfo(row.zone), MarkScale(row.scale))


def create_class(
    school: School, teacher: Account, request: str, name: str, zone: str, scale: MarkScale
) -> str:
    """The same `request` and name again make no second class."""
    values = _values(name, zone, scale)
    class_id = school.derive("class", f"{teacher.id}/{request}/{values['name']}")[:12]
    with school.database.writing() as connection:
        made = {**values, "teacher_id": teacher.id, "created_at": school.clock()}
        rows.put(connection, models.classes, made, id=class_id)
    return class_id


def change_class(room: Classroom, name: str, zone: str, scale: MarkScale) -> None:
    with room.school.database.writing() as connection:
        rows.change(connection, models.classes, _values(name, zone, scale), id=room.id)
