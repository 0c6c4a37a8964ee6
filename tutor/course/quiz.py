"""A quiz: questions drawn from a seed, and the answers given so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from tutor.course.kinds import KINDS, find_kind
from tutor.course.question import DIFFICULTIES, Grade, Question
from tutor.engine.rules import Rules

MAX_QUESTIONS = 100


@dataclass(frozen=True, slots=True)
class Answered:
    """What was asked is kept with the answer, so a mark never depends on the generator."""

    question: Question
    grade: Grade


def draw_questions(kinds: Sequence[str], seed: str, rules: Rules, count: int) -> list[Question]:
    """The kinds in turn, from easy to hard, with no question twice."""
    if type(count) is not int or not 1 <= count <= MAX_QUESTIONS:
        raise ValueError(f"a quiz has from 1 to {MAX_QUESTIONS} questions, not {count!r}")
    if not kinds:
        raise ValueError("a quiz needs at least one kind of question")
    rng = Random(seed)
    questions: list[Question] = []
    for index in range(count):
        kind = find_kind(kinds[index % len(kinds)])
        difficulty = DIFFICULTIES[index * len(DIFFICULTIES) // count]
        for _ in range(10):  # a small kind may run out in a long quiz
            question = kind.generate(rng, rules, difficulty)
            if question not in questions:
                break
        questions.append(question)
    return questions


@dataclass
class Quiz:
    questions: Sequence[Question]
    answers: list[Answered] = field(default_factory=list)

    @property
    def finished(self) -> bool:
        return len(self.answers) == len(self.questions)

    @property
    def right(self) -> int:
        return sum(answered.grade.correct for answered in self.answers)

    def answer(self, text: str) -> Answered:
        """Grade the next question. An unreadable answer raises, and changes nothing."""
        question = self.questions[len(self.answers)]
        answered = Answered(question, KINDS[question.kind].grade(question, text))
        self.answers.append(answered)
        return answered
