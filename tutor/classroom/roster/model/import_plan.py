"""Recognising a class's students in another list of it, and what importing that would change.

A teacher's corrections stand against the list.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from tutor.classroom.accounts.model import DETAILS, Person
from tutor.classroom.classes.model import Student, fold, words
from tutor.text.messages import tr

_TRIED = 50  # of those who share a key; it keeps the time linear
_TYPO = 0.88  # how alike two spellings of one name are


class Pairing(NamedTuple):
    """The student whom a person on the new list is, by index."""

    known: int
    sure: bool  # otherwise it is a likely duplicate, and the teacher says


def details_of(person: Person) -> dict[str, str]:
    """Their details as they compare: ids without the dots and zeros that spreadsheets alter."""
    ids = {field: "".join(words(getattr(person, field))).lstrip("0") for field in DETAILS[:2]}
    found = {**ids, "login": person.login.casefold(), "email": person.email.casefold()}
    return {field: value for field, value in found.items() if value}


class _Identity:
    """A person, by every name and detail that they have been listed with."""

    def __init__(self, *versions: Person) -> None:
        self.spelt = [fold(person.name) or person.name for person in versions]
        self.names = [" ".join(sorted(name.split())) for name in self.spelt]
        self.section = fold(versions[0].section)
        self.details = sorted({item for person in versions for item in details_of(person).items()})

    def names_with(self, field: str) -> list[Hashable]:
        return [(name, d) for name in self.names for d in self.details if d[0] == field]

    def conflicts(self, other: "_Identity") -> set[str]:
        """The details that both have, with no value in common."""
        mine, theirs = dict(self.details), dict(other.details)
        return (mine.keys() & theirs.keys()) - {f for f, _ in {*self.details} & {*other.details}}

    def resembles(self, other: "_Identity") -> bool:
        """One name is the other with a word more, or with a slip of the finger."""
        pairs = [({*one.split()}, {*two.split()}) for one in self.spelt for two in other.spelt]
        longer = any(len(a & b) == min(len(a), len(b)) > 1 for a, b in pairs)
        return longer or any(get_close_matches(name, self.spelt, 1, _TYPO) for name in other.spelt)


def match_people(known: Sequence[Sequence[Person]], people: Sequence[Person]) -> dict[int, Pairing]:
    """Pairs people, by index, with students: by the surest signs first, and each only once.

    Each of `known` is a student as they are, and as they were listed before a correction.
    """
    olds = [_Identity(*versions) for versions in known]
    news = [_Identity(person) for person in people]
    found: dict[int, Pairing] = {}

    def pair(
        keys: Callable[[_Identity], Iterable[Hashable]],
        fits: Callable[[_Identity, _Identity], object] = lambda old, new: True,
        sure: bool = True,
    ) -> None:
        """Pair, in order, those still free who share a key."""
        taken = {match.known for match in found.values()}
        waiting: dict[Hashable, dict[int, _Identity]] = defaultdict(dict)
        for index, old in enumerate(olds):
            for key in () if index in taken else keys(old):
                waiting[key][index] = old
        for place, new in enumerate(news):
            tried = (item for key in keys(new) for item in islice(waiting[key].items(), _TRIED))
            fitting = (index for index, old in tried if fits(old, new))
            if place not in found and (match := next(fitting, None)) is not None:
                found[place] = Pairing(match, sure)
                for key in keys(olds[match]):
                    waiting[key].pop(match, None)

    pair(lambda entry: [(entry.spelt[0], *entry.details)])
    for field in DETAILS:
        pair(partial(_Identity.names_with, field=field))
    foreign = _from_another_system(olds, news)

    def agree(old: _Identity, new: _Identity) -> bool:
        return old.conflicts(new) <= foreign

    # The closest first: María José and José María may be in one class.
    pair(lambda entry: [(name, entry.section) for name in entry.spelt], agree)
    pair(lambda entry: entry.spelt, agree)
    pair(lambda entry: entry.names, agree)
    # Siblings share an email, and differ by a letter: Mario and María.
    pair(
        lambda entry: [d for d in entry.details if d[0] not in (*foreign, "email")],
        lambda old, new: old.resembles(new) and not old.conflicts(new) - foreign - {"email"},
    )
    pair(lambda entry: entry.names, sure=False)
    pair(lambda entry: [d for d in entry.details if d[0] not in foreign], sure=False)
    pair(
        lambda entry: " ".join(entry.names).split(),
        lambda old, new: old.conflicts(new) - foreign <= {"email"} and old.resembles(new),
        sure=False,
    )
    namesakes = defaultdict(list)
    for old in olds:
        namesakes[old.names[0], old.section].append(old)
    for place, match in found.items():
        old, new = olds[match.known], news[place]
        # Only the list's order says which of two namesakes gets these details.
        if new.details and not {*old.details} & {*new.details}:
            rivals = namesakes[old.names[0], old.section][:_TRIED]
            if sum(agree(rival, new) for rival in rivals) > 1:
                found[place] = Pairing(match.known, sure=False)
    return found


def _from_another_system(olds: list[_Identity], news: list[_Identity]) -> set[str]:
    """The details that differ for most of the names in both lists, as two systems' ids would."""
    uses = Counter(old.names[0] for old in olds)
    by_name = {old.names[0]: old for old in olds if uses[old.names[0]] == 1}
    pairs = [(by_name[new.names[0]], new) for new in news if new.names[0] in by_name]
    differ = Counter(field for old, new in pairs for field in old.conflicts(new))
    return {field for field, count in differ.items() if count > max(1, len(pairs) / 2)}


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


class ImportPlan(NamedTuple):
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
            # With the checksum, an answer about one line is never taken for another.
            key = f"same-{student.id}-{crc32(repr(person).encode()):x}"
            duplicates.append(Duplicate(key, student, person, same := answers.get(key)))
        if same is False:
            new[place] = person
            continue
        listed.add(student.id)
        if same:
            updates.append(_update(student, person, answers))
    return ImportPlan(new, updates, duplicates, [s for s in known if s.id not in listed])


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
