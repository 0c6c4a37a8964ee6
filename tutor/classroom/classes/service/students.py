"""The students of a class: adding them, telling namesakes apart, and what a teacher does to one."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from tutor.classroom.classes.model.classes import MAX_STUDENTS
from tutor.classroom.classes.model.names import fold, from_surname
from tutor.classroom.classes.model.person import Person
from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.slips import long_code, new_code
from tutor.learners.errors import NotFoundError, RefusedError
from tutor.learners.typed_names import short_name, sort_key, tidy
from tutor.store import models, rows
from tutor.store.session import Session
from tutor.text.messages import tr

NAME, EMAIL, ID = tr("Name"), tr("Email"), tr("ID number")


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    person: Person
    # The fields that their teacher set, with what the list had.
    corrections: Mapping[str, str] = field(hash=False)
    salt: str
    joined: bool

    def code(self, room: Classroom) -> str:
        return long_code(room.school, self.salt)


def _student(row: Any) -> Student:
    person, corrections = Person.from_stored(row.person), row.person["corrections"]
    return Student(row.id, person, corrections, row.code_salt, bool(row.joined_at))


def _columns(person: Person, corrections: Mapping[str, str]) -> dict[str, object]:
    stored = {**asdict(person), "corrections": dict(corrections)}
    return {"person": stored}


def _place(student: Student) -> tuple[object, ...]:
    person = student.person
    name = person.surname_first if person.surname else from_surname(person.name)
    return sort_key(name).split(", "), person.namesake, student.id


def read_students(connection: Session, room: Classroom, **where: object) -> list[Student]:
    """In the order of a register."""
    found = rows.find_all(connection, models.students, class_id=room.id, **where)
    return sorted(map(_student, found), key=_place)


def students_of(room: Classroom) -> list[Student]:
    with room.school.database.reading() as connection:
        return read_students(connection, room)


def find_student(room: Classroom, student: str) -> Student:
    with room.school.database.reading() as connection:
        for found in read_students(connection, room, id=student):
            return found
    raise NotFoundError


def save_student(connection: Session, student: Student) -> None:
    values = _columns(student.person, student.corrections)
    rows.change(connection, models.students, values, id=student.id)


def enrol(connection: Session, room: Classroom, people: dict[str, Person], known: int) -> None:
    if known + len(people) > MAX_STUDENTS:
        raise RefusedError(tr("A class holds {n} students at most.", n=MAX_STUDENTS))
    now = room.school.clock()
    rows.add(connection, models.learners, *({"id": key, "created_at": now} for key in people))
    students = ({"id": key, "class_id": room.id, **_columns(p, {})} for key, p in people.items())
    rows.add(connection, models.students, *({**s, **new_code(room.school)} for s in students))


def name_in_class(person: Person) -> str:
    """The same for any two whom a classmate could take for each other."""
    return fold(short_name(person.name)) or person.name


def number_namesakes(connection: Session, room: Classroom, arrived: Collection[str] = ()) -> None:
    """Those who share a name get a number each. It is on their slip, so it does not move."""
    groups = defaultdict(list)
    for student in sorted(read_students(connection, room), key=lambda s: (s.id in arrived, s.id)):
        groups[name_in_class(student.person)].append(student)
    for group in groups.values():
        last = max(0 if s.id in arrived else s.person.namesake for s in group)
        for student in group:
            number = student.person.namesake
            if len(group) == 1:
                number = 0
            elif student.id in arrived or not number:
                number = last = last + 1
            if number != student.person.namesake:
                person = replace(student.person, namesake=number)
                save_student(connection, replace(student, person=person))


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
            enrol(connection, room, {student: person}, len(known))
            number_namesakes(connection, room, [student])
    return student


def edit_student(room: Classroom, student: Student, name: str, email: str, number: str) -> None:
    """What is changed here is a correction, which no list will undo."""
    details = {"email": tidy(email, EMAIL, required=False), "id": tidy(number, ID, required=False)}
    with room.school.database.writing() as connection:
        room.lock(connection)
        for now in read_students(connection, room, id=student.id):
            old = now.person
            person = replace(old, email=details["email"], id=details["id"])
            if name != old.surname_first:
                person = _named(person, name)
            changed = {f: getattr(old, f) for f in details if details[f] != getattr(old, f)}
            if person.surname_first != old.surname_first:
                changed["name"] = old.name
            corrections = {**changed, **now.corrections}
            save_student(connection, replace(now, person=person, corrections=corrections))
            renamed = name_in_class(person) != name_in_class(old)
            number_namesakes(connection, room, [student.id] if renamed else [])


def reset_code(room: Classroom, student: Student) -> None:
    """The old code stops working, and whoever used it is signed out."""
    with room.school.database.writing() as connection:
        rows.change(connection, models.students, new_code(room.school), id=student.id)
        rows.remove(connection, models.sign_ins, student_id=student.id)
