"""What importing a list would change in a class. A teacher's corrections stand against it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

from tutor.classroom.accounts.model import DETAILS, Person
from tutor.classroom.classes.model import Student, fold, words
from tutor.classroom.roster.model.matching import details_of, match_people
from tutor.text.messages import tr

Answers = Mapping[str, bool]  # the teacher's, by the key of a Duplicate or a Difference
UNANSWERED = tr("Answer the questions first.")


class Duplicate(NamedTuple):
    """Someone on the list who may be this student."""

    key: str
    student: Student
    person: Person
    same: bool | None  # None until the teacher says


class Difference(NamedTuple):
    """One field in which the list differs from the class, and whether the list's is taken."""

    field: str
    ours: str
    listed: str
    taken: bool
    key: str | None = None  # where ours is a correction, which stands unless the teacher says


class Update(NamedTuple):
    """A student who is on the list, before and after the import."""

    before: Student
    after: Student
    differences: list[Difference]


@dataclass(frozen=True, slots=True)
class ImportPlan:
    new: dict[int, Person]  # by their place in the list
    known: list[Update]
    duplicates: list[Duplicate]
    unlisted: list[Student]  # they stay in the class

    @property
    def changes_nothing(self) -> bool:
        undecided = any(duplicate.same is None for duplicate in self.duplicates)
        return not (self.new or undecided or any(u.before != u.after for u in self.known))


def plan_import(known: Sequence[Student], people: Sequence[Person], answers: Answers) -> ImportPlan:
    """Compares a list's people with the class, under the teacher's answers so far."""
    versions = [(s.person, replace(s.person, **s.corrections)) for s in known]  # type: ignore[arg-type]
    matches = match_people(versions, people)
    new, updates, duplicates, listed = {}, [], [], set()
    for place, person in enumerate(people):
        if place not in matches:
            new[place] = person
            continue
        student = known[matches[place].known]
        same: bool | None = True
        if not matches[place].sure:
            key = f"same-{student.id}-{_mark(person)}"
            duplicates.append(Duplicate(key, student, person, same := answers.get(key)))
        if same is False:
            new[place] = person
            continue
        listed.add(student.id)
        if same:
            updates.append(_update(student, person, answers))
    return ImportPlan(new, updates, duplicates, [s for s in known if s.id not in listed])


def _mark(person: Person) -> str:
    """So that an answer about one line is never taken for another."""
    return f"{crc32(repr(person).encode()):x}"


def _update(student: Student, line: Person, answers: Answers) -> Update:
    old = student.person
    person, corrections, differences = old, dict(student.corrections), []
    for field in ("name", *DETAILS, "section"):
        values = _name(old, line) if field == "name" else {field: _detail(field, old, line)}
        ours, listed, key = getattr(old, field), values[field], None
        if field in corrections and listed != ours:
            key, corrections[field] = f"take-{student.id}-{field}", listed
        taken = answers.get(key, False) if key else True
        if key and taken:
            del corrections[field]
        # Even in the same name, where the surname starts may be what was corrected.
        if taken and not (field in corrections and old.surname):
            person = replace(person, **values)  # type: ignore[arg-type]
        if listed != ours:
            differences.append(Difference(field, ours, listed, taken, key))
    return Update(student, replace(student, person=person, corrections=corrections), differences)


def _detail(field: str, old: Person, line: Person) -> str:
    """The list's, unless it has none, or has the old one without its zeros or capitals."""
    ours: str = getattr(old, field)
    listed: str = getattr(line, field)
    same = field in DETAILS and details_of(old).get(field) == details_of(line).get(field)
    return ours if not listed or (same and len(ours) >= len(listed)) else listed


def _name(old: Person, line: Person) -> dict[str, str]:
    """The list's, unless it is the old one written with less care."""

    def care(person: Person) -> tuple[bool, bool, bool]:
        name = person.name
        return not name.isascii(), name not in (name.upper(), name.lower()), bool(person.surname)

    same = sorted(words(old.name)) == sorted(words(line.name))
    best, other = (old, line) if same and care(old) > care(line) else (line, old)
    ending = " ".join(best.name.split()[-len(other.surname.split()) :])
    surname = best.surname or (ending if fold(ending) == fold(other.surname) != "" else "")
    return {"name": best.name, "surname": surname}
