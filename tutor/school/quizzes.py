"""A learner's quiz: graded by the course, stored, and only then shown."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tutor.course.kinds import KINDS
from tutor.course.question import Question
from tutor.course.quiz import Answered, check_quiz, draw_questions
from tutor.engine.calls import parse_action
from tutor.engine.cards import Card
from tutor.engine.rules import Rules, parse_rules
from tutor.school.learner import Journal
from tutor.store.queries import Entry

ANSWER, NEXT = "answer", "next"


def _parse_question(data: dict[str, Any]) -> Question:
    first, second = data["score"]
    return Question(
        data["kind"],
        data["skill"],
        data["difficulty"],
        parse_rules(data["rules"]),
        tuple(tuple(map(Card, cards)) for cards in data["hands"]),
        tuple(map(parse_action, data["actions"])),
        data["seat"],
        (first, second),
    )


def _parse_answer(data: dict[str, Any]) -> Answered:
    """The words are worked out afresh, but the mark is the one that was given."""
    question = _parse_question(data["question"])
    return Answered(question, KINDS[question.kind].grade(question, data["answer"]), data["correct"])


class SavedQuiz:
    def __init__(self, journal: Journal, kinds: Sequence[str], length: int) -> None:
        check_quiz(kinds, length)
        self.journal = journal
        self._wanted = {"kinds": list(kinds), "length": length}
        self.questions: list[Question] = []
        self.answers: list[Answered] = []
        self.index = 0  # the question on show; one past the last is the result

    @property
    def right(self) -> int:
        return sum(answered.correct for answered in self.answers)

    def _setup(self) -> dict[str, Any]:
        return {"seed": self.journal.next_seed(), **self._wanted}

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries:
            self.journal.propose(self._setup())
        self._rebuild(rules)

    def restart(self, rules: Rules) -> None:
        self.journal.start(self._setup())
        self._rebuild(rules)

    def _rebuild(self, rules: Rules) -> None:
        (_, setup), *entries = self.journal.entries
        self.answers = [_parse_answer(entry.data) for entry in entries if entry.kind == ANSWER]
        self.index = sum(entry.kind == NEXT for entry in entries)
        drawn = draw_questions(setup["kinds"], setup["seed"], rules, setup["length"])
        self.questions = [done.question for done in self.answers] + drawn[len(self.answers) :]

    def answer(self, text: str) -> Answered:
        """An unreadable answer raises, and costs nothing."""
        question = self.questions[len(self.answers)]
        grade = KINDS[question.kind].grade(question, text)
        record = {
            "question": asdict(question),
            "answer": grade.answer,
            "right_answers": grade.right_answers,
            "correct": grade.correct,
            "mistake": grade.mistake and grade.mistake.name,
        }
        self.journal.add(Entry(ANSWER, record))
        self.answers.append(Answered(question, grade, grade.correct))
        return self.answers[-1]

    def go_on(self) -> None:
        self.journal.add(Entry(NEXT, {}))
        self.index += 1
