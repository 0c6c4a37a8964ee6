"""A learner, and the journal of each thing that they do."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any

from tutor.engine.rules import DEFAULT_RULES, Rules, format_rules, parse_rules
from tutor.store import queries
from tutor.store.database import Database
from tutor.store.queries import START, Entry
from tutor.store.session import Session

RULES = "rules"


@dataclass(frozen=True)
class Learner:
    database: Database
    id: str
    seed: str  # secret: it would give away their coming questions and deals
    clock: Callable[[], datetime]

    def alias(self, secret: str) -> str:
        """A name for it that is the same on all their pages, and tells nothing of it."""
        return sha256(f"{self.seed}/alias/{secret}".encode()).hexdigest()[:16]

    def preference(self, name: str) -> dict[str, Any] | None:
        """As it was last set. Each is an activity, and each change a round."""
        journal = Journal(self, name)
        journal.read()
        return journal.entries[0].data if journal.entries else None

    def set_preference(self, name: str, value: dict[str, Any]) -> None:
        journal = Journal(self, name)
        journal.read()
        journal.start(value)

    def house_rules(self) -> Rules:
        chosen = self.preference(RULES)
        return DEFAULT_RULES if chosen is None else parse_rules(chosen)

    def set_house_rules(self, rules: Rules) -> None:
        self.change_house_rules(format_rules(rules))

    def change_house_rules(self, changes: Mapping[str, object]) -> Rules:
        """The others stay as they are stored, whatever the page that asks believes them to be."""
        journal = Journal(self, RULES)
        journal.resume()
        rules = parse_rules({**journal.entries[0].data, **changes})
        journal.start(format_rules(rules))
        return rules


def split_rounds(entries: list[Entry]) -> list[list[Entry]]:
    rounds: list[list[Entry]] = []
    for entry in entries:
        if entry.kind == START:
            rounds.append([])
        rounds[-1].append(entry)
    return rounds


class Journal:
    """The latest round of one activity. A write is committed whole, or raises and leaves no trace.

    `ConflictError` means that another page wrote first: read again.
    """

    def __init__(self, learner: Learner, activity: str) -> None:
        self.learner, self.activity = learner, activity
        self.entries: list[Entry] = []
        self.position = 0
        self.asides: tuple[str, ...] = ()  # kinds of event that leave the round where it was
        self._unsaved: list[Entry] = []
        self._named: Entry | None = None
        self._name = ""

    def next_seed(self) -> str:
        """For the round that would start now. Every page works out the same one."""
        text = f"{self.learner.seed}/{self.activity}/{self.position}"
        return sha256(text.encode()).hexdigest()[:32]

    @property
    def mark(self) -> str:
        """Names this moment of this round alike on every page, and gives nothing of it away."""
        if self._named is not self.entries[0]:  # a start can hold a whole quiz
            text = json.dumps(self.entries[0].data, sort_keys=True)
            self._named, self._name = self.entries[0], self.learner.alias(text)[:8]
        asides = sum(entry.kind in self.asides for entry in self.entries)
        return f"{self.position + len(self._unsaved) - asides}/{self._name}"

    def read(self) -> None:
        with self.learner.database.reading() as connection:
            found = queries.last_round(connection, self.learner.id, self.activity)
        (self.entries, self.position), self._unsaved = found, []

    def resume(self) -> None:
        """Read, for an activity whose rounds need no setup."""
        self.read()
        if not self.entries:
            self.propose({})

    def propose(self, setup: dict[str, Any]) -> None:
        """Open a round that is stored only with its first event, so that looking writes nothing."""
        self.entries, self._unsaved = [Entry(START, setup)], [Entry(START, setup)]

    def start(self, setup: dict[str, Any]) -> None:
        self._commit([Entry(START, setup)])
        self.entries = [Entry(START, setup)]

    def add(self, *entries: Entry) -> None:
        self._commit([*self._unsaved, *entries])
        self.entries += entries

    def _check(self, connection: Session, entries: list[Entry]) -> None:
        """Runs first in each write's transaction, and may refuse it."""

    def _commit(self, entries: list[Entry]) -> None:
        learner, now = self.learner, self.learner.clock()
        with learner.database.writing() as connection:
            self._check(connection, entries)
            if self.position == 0:
                queries.add_learner(connection, learner.id, now)
            queries.append(connection, learner.id, self.activity, self.position, entries, now)
        self.position += len(entries)
        self._unsaved = []
