"""The students of a class: adding them, numbering namesakes, and correcting their details."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.classes import MAX_STUDENTS
from tutor.classroom.classes.model.names import fold, from_surname
from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.slips import long_code, new_code
from tutor.store.errors import found
from tutor.store.models import LearnerRow, SignInRow, StudentRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr
from tutor.text.names import short_name, sort_key, tidy

NAME, EMAIL, ID = tr("Name"), tr("Email"), tr("ID number")


@dataclass(frozen=True, slots=True)
class Student:
    """A person in a class, as their teacher sees them."""

    id: str
    person: Person
    # The fields that their teacher set, with what the list had.
    corrections: Mapping[str, str] = field(hash=False)
    salt: str
    joined: bool

    def code(self, room: Classroom) -> str:
        return long_code(room.school, self.salt)


def _student(row: StudentRow) -> Student:
    person = Person.from_stored(row.person)
    return Student(row.id, person, row.person["corrections"], row.code_salt, bool(row.joined_at))


def _stored(person: Person, corrections: Mapping[str, str]) -> dict[str, object]:
    return {**asdict(person), "corrections": dict(corrections)}


def _register_order(student: Student) -> tuple[object, ...]:
    person = student.person
    name = person.surname_first if person.surname else from_surname(person.name)
    return sort_key(name).split(", "), person.namesake, student.id


def read_students(session: Session, room: Classroom) -> list[Student]:
    """A class's students in the order of a register, within the caller's transaction."""
    rows = session.find_all(StudentRow, StudentRow.class_id == room.id)
    return sorted(map(_student, rows), key=_register_order)


def students_of(room: Classroom) -> list[Student]:
    """A class's students in the order of a register."""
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
    """Stores a student's details and corrections."""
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


def name_in_class(person: Person) -> str:
    """A key that is the same for any two whom a classmate could take for each other."""
    return fold(short_name(person.name)) or person.name


def number_namesakes(session: Session, room: Classroom, arrived: Collection[str] = ()) -> None:
    """Gives those who share a name a number each. It is on their slip, so it does not move."""
    groups = defaultdict(list)
    for student in sorted(read_students(session, room), key=lambda s: (s.id in arrived, s.id)):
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
                save_student(session, replace(student, person=person))


def _named(person: Person, name: str) -> Person:
    """`name` is "Name Surname" or "Surname, Name"."""
    name = tidy(name, NAME)
    surname, _, given = (part.strip() for part in name.partition(","))
    if surname and given:
        return replace(person, name=f"{given} {surname}", surname=surname)
    return replace(person, name=name, surname=person.surname * name.endswith(person.surname))


def add_latecomer(room: Classroom, request: str, name: str) -> str:
    """Adds one student, and returns their id. The same `request` again adds no second one."""
    person = _named(Person(""), name)
    student = room.school.derive("student", f"{room.id}/{request}/{person.name}")[:32]
    with room.school.database.writing() as session:
        room.lock(session)
        if student not in (known := room.student_ids(session)):
            enrol(session, room, {student: person}, len(known))
            number_namesakes(session, room, [student])
    return student


def edit_student(room: Classroom, student: Student, name: str, email: str, number: str) -> None:
    """Saves a teacher's corrections to a student's details, which no list will undo."""
    details = {"email": tidy(email, EMAIL, required=False), "id": tidy(number, ID, required=False)}
    with room.school.database.writing() as session:
        room.lock(session)
        if now := _read_student(session, room, student.id):
            old = now.person
            person = replace(old, email=details["email"], id=details["id"])
            if name != old.surname_first:
                person = _named(person, name)
            changed = {f: getattr(old, f) for f in details if details[f] != getattr(old, f)}
            if person.surname_first != old.surname_first:
                changed["name"] = old.name
            corrections = {**changed, **now.corrections}
            save_student(session, replace(now, person=person, corrections=corrections))
            renamed = name_in_class(person) != name_in_class(old)
            number_namesakes(session, room, [student.id] if renamed else [])


def reset_code(room: Classroom, student: Student) -> None:
    """Gives a student a new code. The old one stops working, and whoever used it is signed out."""
    with room.school.database.writing() as session:
        row = found(session.lock(StudentRow, StudentRow.id == student.id))
        row.code_salt, row.code_hash = new_code(room.school)
        session.remove(SignInRow, SignInRow.student_id == student.id)
