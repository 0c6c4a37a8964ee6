"""Adding students to a class, finding them, and changing their details or their code."""

from collections.abc import Collection, Mapping
from dataclasses import asdict

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.classes import MAX_STUDENTS
from tutor.classroom.classes.model.students import (
    Student,
    corrected,
    name_in_class,
    register_order,
    renamed,
    renumbered,
)
from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.slips import new_code
from tutor.store.errors import found
from tutor.store.models import LearnerRow, SignInRow, StudentRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr


def _student(row: StudentRow) -> Student:
    person = Person.from_stored(row.person)
    return Student(row.id, person, row.person["corrections"], row.code_salt, bool(row.joined_at))


def _stored(person: Person, corrections: Mapping[str, str]) -> dict[str, object]:
    return {**asdict(person), "corrections": dict(corrections)}


def read_students(session: Session, room: Classroom) -> list[Student]:
    """A class's students in the order of a register, within the caller's transaction."""
    rows = session.find_all(StudentRow, StudentRow.class_id == room.id)
    return sorted(map(_student, rows), key=register_order)


def students_of(room: Classroom) -> list[Student]:
    with room.school.database.reading() as session:
        return read_students(session, room)


def _read_student(session: Session, room: Classroom, student: str) -> Student | None:
    row = session.find(StudentRow, StudentRow.id == student, StudentRow.class_id == room.id)
    return _student(row) if row else None


def find_student(room: Classroom, student: str) -> Student:
    """One student of this class. One of another class is not found."""
    with room.school.database.reading() as session:
        return found(_read_student(session, room, student))


def save_student(session: Session, student: Student) -> None:
    person = _stored(student.person, student.corrections)
    session.update(StudentRow, {StudentRow.person: person}, StudentRow.id == student.id)


def enrol(session: Session, room: Classroom, people: dict[str, Person], known: int) -> None:
    """Adds people, by their new ids and each with a code, to a class of `known` students."""
    if known + len(people) > MAX_STUDENTS:
        raise RefusedError(tr("A class holds {n} students at most.", n=MAX_STUDENTS))

    def row(key: str) -> StudentRow:
        (salt, hashed), person = new_code(room.school), _stored(people[key], {})
        return StudentRow(id=key, class_id=room.id, person=person, code_salt=salt, code_hash=hashed)

    now = room.school.clock()
    session.insert(*(LearnerRow(id=key, created_at=now) for key in people))
    session.insert(*map(row, people))


def number_namesakes(session: Session, room: Classroom, arrived: Collection[str] = ()) -> None:
    """Gives a number each to those who share a name, the newly `arrived` last."""
    for student in renumbered(read_students(session, room), arrived):
        save_student(session, student)


def add_latecomer(room: Classroom, request: str, name: str) -> str:
    """Adds one student, and returns their id. The same `request` again adds no second one."""
    person = renamed(Person(""), name)
    student = room.school.derive("student", f"{room.id}/{request}/{person.name}")[:32]
    with room.school.database.writing() as session:
        room.lock(session)
        if student not in (known := room.student_ids(session)):
            enrol(session, room, {student: person}, len(known))
            number_namesakes(session, room, [student])
    return student


def edit_student(room: Classroom, student: Student, name: str, email: str, number: str) -> None:
    with room.school.database.writing() as session:
        room.lock(session)
        if old := _read_student(session, room, student.id):
            new = corrected(old, name, email, number)
            save_student(session, new)
            same_name = name_in_class(new.person) == name_in_class(old.person)
            number_namesakes(session, room, [] if same_name else [student.id])


def reset_code(room: Classroom, student: Student) -> None:
    """Gives a student a new code. The old one stops working, and whoever used it is signed out."""
    with room.school.database.writing() as session:
        row = found(session.lock(StudentRow, StudentRow.id == student.id))
        row.code_salt, row.code_hash = new_code(room.school)
        session.remove(SignInRow, SignInRow.student_id == student.id)
