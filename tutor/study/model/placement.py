"""The placement quiz: each lesson is asked about until its answers settle whether it is known."""

from collections.abc import Sequence
from itertools import groupby
from math import prod
from random import Random
from typing import NamedTuple

from tutor.course.model.lessons import LESSONS, kinds_asked
from tutor.engine.rules import Rules
from tutor.questions.model.question import Question
from tutor.questions.model.quiz import Drawn, guess_chance
from tutor.study.model.mastery import weight

# The answers must be this many times likelier from someone who knows than from a guesser,
# so a guesser passes a lesson at most once in as many tries.
_PROOF = 20
_PROOF_ON_A_RUN = 12  # straight after a known lesson, when the next is likelier to be known too
_FEWEST, _MOST = 2, 8  # questions on one lesson
_MISSES = 2  # in one lesson, and it is needed
_NEEDED_IN_A_ROW = 2  # lessons, and the quiz ends
_BEGINNER = 3  # misses before any right answer, and the quiz ends
_DIFFICULTY = 2


class Probe(NamedTuple):
    """One answer in the placement quiz."""

    lesson: str
    question: Question
    correct: bool
    guess: float


def _verdict(probes: Sequence[Probe], proof: float) -> bool | None:
    if len(probes) >= _FEWEST and prod(weight(p.correct, p.guess) for p in probes) >= proof:
        return True
    return False if sum(not p.correct for p in probes) >= _MISSES or len(probes) >= _MOST else None


def settled_lessons(probes: Sequence[Probe]) -> dict[str, bool]:
    """Whether each lesson is known, for those that these answers settle."""
    settled: dict[str, bool] = {}
    known = None
    for slug, asked in groupby(probes, key=lambda probe: probe.lesson):
        known = _verdict([*asked], _PROOF_ON_A_RUN if known else _PROOF)
        if known is not None:
            settled[slug] = known
    return settled


def next_probe(
    lessons: Sequence[str], probes: Sequence[Probe], rng: Random, rules: Rules
) -> Drawn | None:
    """The next question: the hardest to guess, on a new skill if it can be. None at the end."""
    settled = settled_lessons(probes)
    lesson = next((slug for slug in lessons if slug not in settled), None)
    beginner = len(probes) >= _BEGINNER and not any(probe.correct for probe in probes)
    lost = [*settled.values()][-_NEEDED_IN_A_ROW:] == [False] * _NEEDED_IN_A_ROW
    if lesson is None or beginner or lost:
        return None
    asked = [probe.question for probe in probes]

    def cost(question: Question) -> tuple[bool, float]:
        repeats = sum((old.skill == question.skill) + (old.kind == question.kind) for old in asked)
        seen = any(old.identity == question.identity for old in asked)
        return seen, guess_chance(question) + 0.2 * repeats

    choices = [kind.generate(rng, rules, _DIFFICULTY) for kind in kinds_asked(LESSONS[lesson])]
    rng.shuffle(choices)
    return Drawn(min(choices, key=cost), lesson=lesson)
