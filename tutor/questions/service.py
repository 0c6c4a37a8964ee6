"""Storing a learner's quiz: each answer is graded, stored, and only then shown."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from tutor.engine.rules import Rules
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.questions.model import quiz
from tutor.questions.model.draft import Draft
from tutor.questions.model.question import Grade, Question, parse_question

ANSWER, NEXT = "answer", "next"
DRILL = "drill/"  # how the name of every drill's activity begins


def drill_name(kinds: Sequence[str]) -> str:
    """The activity under which a drill of these kinds is stored."""
    return DRILL + "+".join(kinds)


def lesson_drill_name(kinds: Sequence[str], lesson: str, number: int) -> str:
    """That of a drill with a length or a difficulty: the lesson's `number`th of these kinds."""
    return f"{drill_name(kinds)}/{lesson}/{number}"


def draft_name(draft: Draft) -> str:
    """The activity of a listed quiz, or of a question alone. An edited one is another activity."""
    return f"quiz/{draft.name or ''}/{draft.fingerprint}"


def answer_record(question: Question, grade: Grade) -> dict[str, Any]:
    """What is stored of an answer: the question itself too, so that its mark never changes."""
    return {
        "question": asdict(question),
        "answer": grade.answer or None,
        "right_answers": grade.right_answers,
        "correct": grade.correct,
        "mistake": grade.mistake.name if grade.mistake and grade.answer else None,
        "guess": quiz.guess_chance(question),
    }


def parse_answer(data: dict[str, Any]) -> quiz.Answered:
    """A stored answer. Its words are worked out afresh, but its mark is the one that was given."""
    question = parse_question(data["question"])
    grade = quiz.grade_answer(question, data["answer"])
    return quiz.Answered(question, grade, data["correct"], data.get("beaten"))


class Round:
    """Questions answered in turn, and stored in a journal. Subclasses say where they come from."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.questions: list[Question] = []
        self.answers: list[quiz.Answered] = []
        self.index = 0  # the question on show; one past the last is the result

    @property
    def right(self) -> int:
        return sum(answered.correct for answered in self.answers)

    @property
    def aimed(self) -> bool:
        """Whether the question on show is aimed at a mistake of the learner's."""
        return False

    @property
    def withheld(self) -> frozenset[int]:
        """The places in `questions` whose solutions may not be shown."""
        return frozenset()

    def load(self, rules: Rules) -> None:
        raise NotImplementedError

    def _rebuild(self, drawn: list[Question]) -> None:
        entries = self.journal.entries
        self.answers = [parse_answer(entry.data) for entry in entries if entry.kind == ANSWER]
        self.index = sum(entry.kind == NEXT for entry in entries)
        self.questions = [done.question for done in self.answers] + drawn[len(self.answers) :]

    def _store(self, record: dict[str, Any]) -> None:
        self.journal.add(Entry(ANSWER, record))

    def _aiming(self, question: Question, correct: bool) -> dict[str, Any]:
        """What an aimed question adds to its answer's record."""
        return {}

    def _answered(self) -> None:
        """Runs once an answer is stored."""

    def answer(self, text: str | None) -> quiz.Answered:
        """None is "I don't know". An unreadable answer raises, and costs nothing."""
        question = self.questions[len(self.answers)]
        grade = quiz.grade_answer(question, text)
        record = {**answer_record(question, grade), **self._aiming(question, grade.correct)}
        self._store(record)
        self.answers.append(quiz.Answered(question, grade, grade.correct, record.get("beaten")))
        self._answered()
        return self.answers[-1]

    def go_on(self) -> None:
        self.journal.add(Entry(NEXT, {}))
        self.index += 1


class SavedQuiz(Round):
    """A quiz with as many rounds as the learner likes, under their own house rules."""

    def __init__(
        self,
        journal: Journal,
        kinds: Sequence[str],
        length: int,
        edited: bool = False,
        difficulty: int | None = None,
    ) -> None:
        """If it may have been `edited`, a round that was set up otherwise is not resumed."""
        super().__init__(journal)
        self.kinds, self.length, self._edited = kinds, length, edited
        self._wanted = {"kinds": list(kinds), "length": length, "difficulty": difficulty}

    def _setup(self) -> dict[str, Any]:
        wanted = {name: value for name, value in self._wanted.items() if value is not None}
        return {"seed": self.journal.next_seed(), **wanted}

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries or (self._edited and self._is_outdated(rules)):
            self.journal.propose(self._setup())
        self._draw(rules)

    def _is_outdated(self, rules: Rules) -> bool:
        setup = self.journal.entries[0].data
        return any(setup.get(name) != wanted for name, wanted in self._wanted.items())

    def restart(self, rules: Rules) -> None:
        self.journal.start(self._setup())
        self._draw(rules)

    def _draw(self, rules: Rules) -> None:
        setup = self.journal.entries[0].data
        slots = quiz.slots_for(setup["kinds"], setup["length"], setup.get("difficulty"))
        self._rebuild(quiz.fill_slots(slots, setup["seed"], rules))


class DraftQuiz(SavedQuiz):
    """A quiz that a notebook lists question by question."""

    def __init__(self, journal: Journal, draft: Draft) -> None:
        super().__init__(journal, [slot.kind for slot in draft.slots], len(draft.slots), True)
        self._questions = lru_cache(maxsize=1)(draft.draw)  # a teacher's function may be slow

    def _drawn(self, rules: Rules) -> list[Question]:
        return self._questions(self.journal.entries[0].data["seed"], rules)

    def _is_outdated(self, rules: Rules) -> bool:
        """A function may have been edited in a way that its first variant does not show."""
        if super()._is_outdated(rules):  # only a progress file could have set it up otherwise
            return True
        self._draw(rules)
        pairs = zip(self.questions, self._drawn(rules), strict=True)
        return any(asked.written != drawn.written for asked, drawn in pairs)

    def _draw(self, rules: Rules) -> None:
        self._rebuild(self._drawn(rules))
