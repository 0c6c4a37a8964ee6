"""The students of a class: adding them, and what their teacher can do to one."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection

from tutor.school.as_seen import events_as_seen
from tutor.school.classes import Classroom
from tutor.school.errors import NotFoundError, RefusedError
from tutor.school.names import sort_key, tidy
from tutor.school.rooms.own_data import erase_player, export_player
from tutor.school.rooms.room import in_room
from tutor.school.roster.limits import MAX_ROWS
from tutor.school.roster.matching import match_people, merged
from tutor.school.roster.person import Person
from tutor.school.slips import long_code, new_code
from tutor.store import rows, tables
from tutor.text.messages import tr

NAME, EMAIL, ID = tr("Name"), tr("Email"), tr("ID number")


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    person: Person
    listed_as: str  # their name before any renaming, by which an old list still finds them
    salt: str
    joined: bool

    def code(self, room: Classroom) -> str:
        return long_code(room.school, self.salt)


def read_students(connection: Connection, room: Classroom, **where: object) -> list[Student]:
    """In the order of a register."""
    found = [
        Student(row.id, Person(**row.person), row.listed_as, row.code_salt, bool(row.joined_at))
        for row in rows.find_all(connection, tables.students, class_id=room.id, **where)
    ]
    return sorted(found, key=lambda s: (sort_key(s.person.listed), s.person.id, s.id))


def students_of(room: Classroom) -> list[Student]:
    with room.school.database.reading() as connection:
        return read_students(connection, room)


def find_student(room: Classroom, student: str) -> Student:
    with room.school.database.reading() as connection:
        for found in read_students(connection, room, id=student):
            return found
    raise NotFoundError


def recognise(known: Sequence[Student], people: Sequence[Person]) -> list[Student | None]:
    """Who each of these people already is: by their name now, or else by the one that they had."""
    first = match_people([student.person for student in known], people)
    taken = set(first)
    rest = [student for index, student in enumerate(known) if index not in taken]
    strangers = [person for person, index in zip(people, first, strict=True) if index is None]
    second = iter(match_people([replace(s.person, name=s.listed_as) for s in rest], strangers))
    return [
        known[index] if index is not None else None if (at := next(second)) is None else rest[at]
        for index in first
    ]


def _enrol(connection: Connection, room: Classroom, people: dict[str, Person], known: int) -> None:
    if known + len(people) > MAX_ROWS:
        raise RefusedError(tr("A class holds {n} students at most.", n=MAX_ROWS))
    now = room.school.clock()
    rows.add(connection, tables.learners, *({"id": key, "created_at": now} for key in people))
    students = (
        {"id": key, "class_id": room.id, "person": asdict(person), "listed_as": person.name}
        for key, person in people.items()
    )
    rows.add(connection, tables.students, *({**s, **new_code(room.school)} for s in students))


def import_people(room: Classroom, people: Sequence[Person]) -> int:
    """Returns how many were new. The others keep their work, their code and any new name."""
    with room.school.database.writing() as connection:
        room.lock(connection)
        known, new = read_students(connection, room), {}
        batch = secrets.token_hex(12)
        for index, student in enumerate(recognise(known, people)):
            if student is None:
                new[f"{batch}{index:08x}"] = people[index]  # so namesakes keep the list's order
                continue
            old, person = student.person, merged(student.person, people[index])
            renamed = old.name != student.listed_as
            if renamed:
                person = replace(person, name=old.name, surname=old.surname)
            if person != old:
                listed_as = student.listed_as if renamed else person.name
                values = {"person": asdict(person), "listed_as": listed_as}
                rows.change(connection, tables.students, values, id=student.id)
        _enrol(connection, room, new, len(known))
    return len(new)


def _named(person: Person, name: str) -> Person:
    """`name` is "Name Surname" or "Surname, Name"."""
    name = tidy(name, NAME)
    surname, _, given = (part.strip() for part in name.partition(","))
    if surname and given:
        return replace(person, name=f"{given} {surname}", surname=surname)
    return replace(person, name=name, surname=person.surname * name.endswith(person.surname))


def add_latecomer(room: Classroom, request: str, name: str) -> str:
    """A namesake is a new student, but the same `request` again is not."""
    person = _named(Person(""), name)
    student = room.school.derive("student", f"{room.id}/{request}/{person.name}")[:32]
    with room.school.database.writing() as connection:
        room.lock(connection)
        if student not in (known := room.student_ids(connection)):
            _enrol(connection, room, {student: person}, len(known))
    return student


def edit_student(room: Classroom, student: Student, name: str, email: str, number: str) -> None:
    details = {"email": tidy(email, EMAIL, required=False), "id": tidy(number, ID, required=False)}
    person = replace(_named(student.person, name), **details)
    with room.school.database.writing() as connection:
        rows.change(connection, tables.students, {"person": asdict(person)}, id=student.id)


def reset_code(room: Classroom, student: Student) -> None:
    """The old code stops working, and whoever used it is signed out."""
    with room.school.database.writing() as connection:
        rows.change(connection, tables.students, new_code(room.school), id=student.id)
        rows.remove(connection, tables.sign_ins, student_id=student.id)


def erase_student(room: Classroom, student: Student) -> None:
    with in_room(room.school.database, room.id, room.school.clock()) as hall:
        erase_player(hall, student.id)


def export_student(room: Classroom, student: Student) -> dict[str, Any]:
    """All that is stored about them, but for their code and what their seat could not see."""
    owners = {"events": "learner_id", "attempts": "student_id", "adjustments": "student_id"}
    with room.school.database.reading() as connection:
        stored = {
            name: rows.find_all(connection, tables.metadata.tables[name], **{owner: student.id})
            for name, owner in owners.items()
        }
        assignments = rows.find_all(connection, tables.assignments, class_id=room.id)
        played = export_player(connection, student.id)
    own = {
        name: [row._asdict() for row in sorted(found, key=lambda row: row[:3])]
        for name, found in stored.items()
    }
    return {
        "student": {**asdict(student.person), "listed_as": student.listed_as},
        "class": room.name,
        "assignments": {row.id: row.title for row in assignments},
        **own,
        "events": events_as_seen(room.school.learner(student.id), own["events"]),
        **played,
    }
