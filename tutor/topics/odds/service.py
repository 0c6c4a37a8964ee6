"""A learner's guesses about the sayings of the table. They carry no mark."""

from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal

SAYINGS = "sayings/odds"


class SavedGuesses:
    """Which saying is on show, and the guess about it."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def guess(self, saying: str, value: str) -> None:
        self.journal.add(Entry("guess", {"saying": saying, "value": value}))

    def go_on(self) -> None:
        self.journal.add(Entry("next", {}))

    @property
    def index(self) -> int:
        return sum(entry.kind == "next" for entry in self.journal.entries)

    @property
    def current(self) -> str | None:
        """The guess about the saying on show, once it is made."""
        kind, data = self.journal.entries[-1]
        return str(data["value"]) if kind == "guess" else None
