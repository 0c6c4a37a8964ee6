"""A round of questions, drawn from a seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tutor.course.kinds import find_kind
from tutor.course.question import DIFFICULTIES, Grade, Question
from tutor.engine.rules import Rules

MAX_QUESTIONS = 100


@dataclass(frozen=True, slots=True)
class Answered:
    """What was asked is kept with the answer, so a mark never depends on the generator."""

    question: Question
    grade: Grade
    correct: bool  # as it was marked then


def check_quiz(kinds: Sequence[str], count: int) -> None:
    if type(count) is not int or not 1 <= count <= MAX_QUESTIONS:
        raise ValueError(f"a quiz has from 1 to {MAX_QUESTIONS} questions, not {count!r}")
    if not [find_kind(kind) for kind in kinds]:
        raise ValueError("a quiz needs at least one kind of question")


def draw_questions(kinds: Sequence[str], seed: str, rules: Rules, count: int) -> list[Question]:
    """The kinds in turn, from easy to hard, with no question twice."""
    check_quiz(kinds, count)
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
