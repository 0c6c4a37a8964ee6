"""What any coach gives: the interface between advice and those who show or play it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from tutor.coach.analysis import Analysis
from tutor.engine.calls import Action
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.text.messages import Message


@dataclass(frozen=True, slots=True)
class Option:
    action: Action
    why: Message
    frequency: float = 0.0  # how often the coach itself plays it
    value: float | None = None  # the chance of winning the match after it, if the coach knows
    bluff: bool = False  # a bet that counts on being refused
    margin: float = 0.0  # how much of its gap to the best move could be the luck of a sample
    trap: bool = False  # it hides strength, so that the rival bets into it


@dataclass(frozen=True, slots=True)
class Advice:
    basis: Literal["solved", "estimated"]
    options: tuple[Option, ...]  # every legal action, best first
    point: float = 0.03  # what one point is worth here, in chance of winning the match
    holds: Mapping[Card, float] = field(default_factory=dict)  # that each is in a rival's hand
    analysis: Analysis | None = None  # the numbers that it was made of

    def best(self, among: Collection[Action]) -> Option:
        return next(option for option in self.options if option.action in among)

    def loss(self, action: Action) -> float:
        """The chance of winning the match that it gives up, next to the first move, if any."""
        return max((self.options[0].value or 0) - (self.best([action]).value or 0), 0)


class Coach(Protocol):
    def advise(self, view: View, deep: bool = False) -> Advice:
        """Rank the moves of the seat to act. The same view always gets the same advice.

        `deep` takes several times as long, and is for judging a move that was made.
        """
