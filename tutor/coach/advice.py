"""What any coach gives: the interface between advice and those who show or play it."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import Literal, Protocol

from tutor.engine.calls import Action
from tutor.engine.view import View
from tutor.text.messages import Message


@dataclass(frozen=True, slots=True)
class Option:
    action: Action
    why: Message
    frequency: float = 0.0  # how often the coach itself plays it
    value: float | None = None  # the chance of winning the match after it, if the coach knows


@dataclass(frozen=True, slots=True)
class Advice:
    basis: Literal["solved", "estimated"]
    options: tuple[Option, ...]  # every legal action, best first

    def best(self, among: Collection[Action]) -> Option:
        return next(option for option in self.options if option.action in among)


class Coach(Protocol):
    def advise(self, view: View) -> Advice:
        """Rank the moves of the seat to act. The same view always gets the same advice."""


def bot_move(coach: Coach, view: View, rng: Random) -> Action:
    """Sample the coach's mix: a bot that always played the likeliest move would never bluff."""
    options = coach.advise(view).options
    return rng.choices(options, [option.frequency for option in options])[0].action
