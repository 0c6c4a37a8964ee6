"""How well a skill is known, traced from its answers. See docs/study.md."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

MASTERED = 5  # matchsticks: a full square
COIN = 0.5  # the chance of a guess, for an answer that was stored without one
SLIP = 0.1  # the chance of a wrong answer from someone who knows
_FRESH, _PLACED = 0.2, 0.6  # the chance of knowing, before any answer
_LEARNS, _FORGETS = 0.1, 0.05  # from one answer to the next, which is why recent ones count more
_HALF_KNOWN = {1: 0.25, 2: 0.1, 3: 0.0}  # by difficulty: what can be answered without mastery
_STEPS = (0.3, 0.55, 0.75, 0.9)  # from one matchstick to the next
_ENOUGH = 3  # answers, before a skill can be mastered


class Evidence(NamedTuple):
    """One stored answer."""

    kind: str
    difficulty: int
    correct: bool
    guess: float
    at: datetime
    mistake: str | None = None
    aim: str | None = None  # the mistake that the question was aimed at
    taught: bool = True  # False in a test, which may ask what the learner has never seen


def weight(correct: bool, guess: float) -> float:
    """How many times likelier this outcome is from someone who knows than from a guesser."""
    guess = min(guess, 1 - SLIP)
    return (1 - SLIP) / guess if correct else SLIP / (1 - guess)


class Belief(NamedTuple):
    known: float  # the chance that a skill is
    answers: int = 0

    @staticmethod
    def at_first(placed: bool) -> "Belief":
        return Belief(_PLACED if placed else _FRESH)

    def after(self, answers: Sequence[Evidence]) -> "Belief":
        """Bayesian knowledge tracing, oldest answer first."""
        known = self.known
        for earlier, answer in enumerate(answers, self.answers):
            before = known * (1 - _FORGETS) + (1 - known) * _LEARNS if earlier else known
            guess = answer.guess + (1 - answer.guess) * _HALF_KNOWN[answer.difficulty]
            odds = before / (1 - before) * weight(answer.correct, guess)
            known = odds / (1 + odds)
        return Belief(known, self.answers + len(answers))

    @property
    def sticks(self) -> int:
        """From 1 to `MASTERED`, for a skill that has been met."""
        sticks = 1 + sum(self.known >= step for step in _STEPS)
        return sticks if self.answers >= _ENOUGH else min(sticks, MASTERED - 1)


def matchsticks(answers: Sequence[Evidence], placed: bool = False) -> int:
    return Belief.at_first(placed).after(answers).sticks
