"""The questions of an attempt, drawn for one student and stored with their answers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from tutor.classroom.assignments.service.attempts import HINT, AttemptJournal
from tutor.classroom.assignments.service.variants import dealt_slots, turn_of
from tutor.engine.rules import Rules
from tutor.learners.event_log import Entry
from tutor.questions.model.question import parse_question
from tutor.questions.model.quiz import fill_slots
from tutor.questions.service import ANSWER, NEXT, Round, parse_answer
from tutor.store.errors import ConflictError, NotFoundError
from tutor.text.messages import RefusedError


def open_questions(journal: AttemptJournal, lang: str) -> None:
    """Reads the journal. The questions are stored as soon as they can be seen, answered or not."""
    journal.read()
    if journal.entries:
        return
    database, assignment = journal.learner.database, journal.work.assignment
    slots = assignment.content.slots
    if assignment.content.parts:
        turn = turn_of(database, assignment.id, journal.learner.id, journal.attempt)
        slots = tuple(dealt_slots(database, assignment, turn))
    drawn = fill_slots(slots, journal.next_seed(), assignment.content.rules)
    setup = {"questions": [asdict(question) for question in drawn], "lang": lang}
    with suppress(ConflictError, RefusedError):
        journal.start(setup)
    journal.read()
    if not journal.entries:  # the time ran out first
        journal.propose(setup)


class AssignedQuestions(Round):
    """All of an attempt's questions, or some `items`. A notebook's parts share one journal."""

    journal: AttemptJournal

    def __init__(
        self, journal: AttemptJournal, lang: str, items: Sequence[int] | None = None
    ) -> None:
        super().__init__(journal)
        self._lang, self._wanted = lang, items
        self.items: list[int] = []  # of `questions`, with the answered ones first

    def load(self, rules: Rules) -> None:
        """A part that is being made finds the journal as another part has just read it."""
        if self.items or not self._wanted or not self.journal.entries:
            open_questions(self.journal, self._lang)
        self.rebuild()

    def rebuild(self) -> None:
        """From the journal as it was last read or written."""
        stored = self.journal.entries[0].data["questions"]
        answers, passed = self._answers(), self._passed()
        wanted = range(len(stored)) if self._wanted is None else self._wanted
        self.items = sorted(wanted, key=lambda item: (item not in passed, item not in answers))
        self.questions = [parse_question(stored[item]) for item in self.items]
        self.answers = [parse_answer(answers[item]) for item in self.items if item in answers]
        self.index = len(passed.intersection(self.items))

    def _answers(self) -> dict[int, dict[str, Any]]:
        return {data["item"]: data for kind, data in self.journal.entries if kind == ANSWER}

    def _passed(self) -> set[int]:
        """The items that they have gone on from. A `next` that names none is in their order."""
        onward = (data for kind, data in self.journal.entries if kind == NEXT)
        return {data.get("item", place) for place, data in enumerate(onward)}

    @property
    def item(self) -> int:
        """Of the question on show."""
        return self.items[self.index]

    @property
    def unanswered(self) -> list[int]:
        """In the whole attempt."""
        answers, stored = self._answers(), self.journal.entries[0].data["questions"]
        return [item for item in range(len(stored)) if item not in answers]

    @property
    def withheld(self) -> frozenset[int]:
        hidden = self.journal.work.withheld(self.journal.attempt)
        return frozenset(place for place, item in enumerate(self.items) if item in hidden)

    def _catch_up(self) -> None:
        """Work on another part, in another tab, is no reason to turn a press down."""
        if self._wanted is not None:
            with suppress(NotFoundError):  # the write will say so
                open_questions(self.journal, self._lang)

    def _store(self, record: dict[str, Any]) -> None:
        """With no solution to stop at, the next question follows at once."""
        self._catch_up()
        if self.item in self._answers():
            raise ConflictError
        own = {"item": self.item, "lang": self._lang, "hints": int(self.hinted)}
        onward = [Entry(NEXT, {"item": self.item})] if self.index in self.withheld else []
        self.journal.add(Entry(ANSWER, {**record, **own}), *onward)
        self.index += len(onward)

    def go_on(self) -> None:
        self._catch_up()
        if self.item not in self._passed():
            self.journal.add(Entry(NEXT, {"item": self.item}))
        self.rebuild()

    @property
    def hinted(self) -> bool:
        on_show = self.items[self.index :][:1]
        return any(Entry(HINT, {"item": item}) in self.journal.entries for item in on_show)

    def take_hint(self) -> None:
        self._catch_up()
        self.journal.add(Entry(HINT, {"item": self.item}))
