"""A round of questions, drawn from a seed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import factorial
from random import Random
from typing import Any, NamedTuple

from tutor.engine.rules import Rules
from tutor.questions.model.kinds import find_kind, kind_of
from tutor.questions.model.question import DIFFICULTIES, Grade, Mistake, Question, parse_question
from tutor.questions.model.replies import Arrange, Choose
from tutor.questions.model.written import shuffled
from tutor.text.messages import joined

MAX_QUESTIONS = 100
_SMALL_NUMBERS = ("0", "1", "2", "3", "4")


class Slot(NamedTuple):
    """A place in a quiz. Each learner gets their own cards for it, unless a teacher chose them."""

    kind: str
    difficulty: int
    own: Question | None = None


def own_slot(question: Question) -> Slot:
    return Slot(question.kind, question.difficulty, question)


class Drawn(NamedTuple):
    """A question that was chosen for one learner, and why."""

    question: Question
    aim: str | None = None  # the mistake of theirs that it would bring out
    lesson: str | None = None  # that it tests


@dataclass(frozen=True, slots=True)
class Answered:
    """What was asked is kept with the answer, so a mark never depends on the generator."""

    question: Question
    grade: Grade
    correct: bool  # as it was marked then
    beaten: bool | None = None  # if it was aimed at a mistake: whether this answer retired it


def pass_mark(questions: int) -> int:
    """The right answers with which a lesson's quiz is passed: seven in ten."""
    return -(-7 * questions // 10)


def grade_answer(question: Question, text: str | None) -> Grade:
    """Grade what was sent. None is "I don't know", which is wrong but shows no misconception."""
    kind = kind_of(question.kind)
    if text is None:
        return Grade("", kind.solve(question), kind.explain(question), Mistake("", joined()))
    return kind.grade(question, text)


def check_length(count: int) -> None:
    if type(count) is not int or not 1 <= count <= MAX_QUESTIONS:
        raise ValueError(f"a quiz has from 1 to {MAX_QUESTIONS} questions, not {count!r}")


def check_quiz(kinds: Sequence[str], count: int) -> None:
    """Raises `ValueError` unless a quiz can have these kinds and this length."""
    check_length(count)
    if not [find_kind(kind) for kind in kinds]:
        raise ValueError("a quiz needs at least one kind of question")


def rising_difficulties(count: int) -> list[int]:
    return [DIFFICULTIES[index * len(DIFFICULTIES) // count] for index in range(count)]


def format_slot(slot: Slot) -> dict[str, Any]:
    return {**slot._asdict(), "own": slot.own and asdict(slot.own)}


def parse_slot(data: dict[str, Any]) -> Slot:
    return Slot(data["kind"], data["difficulty"], data["own"] and parse_question(data["own"]))


def slots_for(kinds: Sequence[str], count: int, difficulty: int | None = None) -> list[Slot]:
    """The kinds in turn, from easy to hard unless there is one difficulty for all."""
    check_quiz(kinds, count)
    rising = rising_difficulties(count)
    return [Slot(kinds[i % len(kinds)], difficulty or level) for i, level in enumerate(rising)]


def fill_slots(slots: Sequence[Slot], seed: str, rules: Rules) -> list[Question]:
    """A question for each slot, with none twice."""
    rng = Random(seed)
    questions: list[Question] = []
    for kind, difficulty, own in slots:
        for _ in range(10):  # a small kind may run out in a long quiz
            question = own or find_kind(kind).generate(rng, rules, difficulty)
            if all(question.identity != other.identity for other in questions):
                break
        questions.append(shuffled(question, f"{seed}/{len(questions)}"))
    return questions


def draw_questions(kinds: Sequence[str], seed: str, rules: Rules, count: int) -> list[Question]:
    """A quiz of these kinds, from easy to hard. The same seed gives the same one."""
    return fill_slots(slots_for(kinds, count), seed, rules)


def guess_chance(question: Question) -> float:
    """The chance of a right answer from someone who knows nothing."""
    kind = kind_of(question.kind)
    reply, right = kind.prompt(question).reply, kind.solve(question)
    if isinstance(reply, Arrange):
        return len(right) / factorial(len(reply.cards))
    if isinstance(reply, Choose):
        return len(right) / (len(reply.options) + len(reply.cards))
    if right[0] in dict(reply.options):
        return 0.5
    return 1 / 3 if right[0] in _SMALL_NUMBERS else 0.1  # a guesser types small numbers
