"""Recognising the students of a class in another list of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from tutor.classroom.accounts.model import DETAILS, Person
from tutor.classroom.classes.model import fold, words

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
    olds, news = (
        [_Identity(*versions) for versions in known],
        [_Identity(person) for person in people],
    )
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
        pair(_named_with(field))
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


def _named_with(field: str) -> Callable[[_Identity], list[Hashable]]:
    return lambda entry: [(name, d) for name in entry.names for d in entry.details if d[0] == field]


def _from_another_system(olds: list[_Identity], news: list[_Identity]) -> set[str]:
    """The details that differ for most of the names in both lists, as two systems' ids would."""
    uses = Counter(old.names[0] for old in olds)
    by_name = {old.names[0]: old for old in olds if uses[old.names[0]] == 1}
    pairs = [(by_name[new.names[0]], new) for new in news if new.names[0] in by_name]
    differ = Counter(field for old, new in pairs for field in old.conflicts(new))
    return {field for field, count in differ.items() if count > max(1, len(pairs) / 2)}
