"""A class's students: their order in the register, namesakes, and a teacher's corrections."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.names import fold, from_surname
from tutor.text.messages import tr
from tutor.text.names import short_name, sort_key, tidy

NAME, EMAIL, ID = tr("Name"), tr("Email"), tr("ID number")


@dataclass(frozen=True, slots=True)
class Student:
    """A person in a class, as their teacher sees them."""

    id: str
    person: Person
    # The fields that their teacher set, with what the list had.
    corrections: Mapping[str, str] = field(hash=False)
    salt: str  # of the code on their slip
    joined: bool


def register_order(student: Student) -> tuple[object, ...]:
    """A key that sorts students by surname."""
    person = student.person
    name = person.surname_first if person.surname else from_surname(person.name)
    return sort_key(name).split(", "), person.namesake, student.id


def name_in_class(person: Person) -> str:
    """A key that is the same for any two whom a classmate could take for each other."""
    return fold(short_name(person.name)) or person.name


def renumbered(students: Iterable[Student], arrived: Collection[str]) -> Iterator[Student]:
    """Those who gain or lose a namesake's number. It is on their slip, so it does not move."""
    groups = defaultdict(list)
    for student in sorted(students, key=lambda s: (s.id in arrived, s.id)):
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
                yield replace(student, person=replace(student.person, namesake=number))


def renamed(person: Person, name: str) -> Person:
    """With a name that was typed as "Name Surname" or as "Surname, Name"."""
    name = tidy(name, NAME)
    surname, _, given = (part.strip() for part in name.partition(","))
    if surname and given:
        return replace(person, name=f"{given} {surname}", surname=surname)
    return replace(person, name=name, surname=person.surname * name.endswith(person.surname))


def corrected(student: Student, name: str, email: str, number: str) -> Student:
    """With the details that their teacher typed. Each change is recorded, so no list undoes it."""
    details = {"email": tidy(email, EMAIL, required=False), "id": tidy(number, ID, required=False)}
    old = student.person
    person = replace(old, email=details["email"], id=details["id"])
    if name != old.surname_first:
        person = renamed(person, name)
    changed = {f: getattr(old, f) for f in details if details[f] != getattr(old, f)}
    if person.surname_first != old.surname_first:
        changed["name"] = old.name
    return replace(student, person=person, corrections={**changed, **student.corrections})
