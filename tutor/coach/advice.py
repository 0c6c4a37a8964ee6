"""What the coach finds about a decision (`Analysis`), and what it says of it (`Advice`)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from tutor.engine.calls import Action
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.text.messages import Message

# In points lost: the most for a move to count as best, as good, and as no mistake.
NOISE, SOUND, POOR = 0.03, 0.15, 0.35

ByAction = Mapping[Action, float]


class Shift(NamedTuple):
    """How reading the rival moved a chance away from the plain odds."""

    plain: float  # with every hand that fits the cards and counts equally likely
    at: int  # how many actions came before the rival's act that moved it furthest that way


@dataclass(frozen=True, slots=True)
class Analysis:
    """The numbers behind the advice on one decision.

    The chances weigh each hand that the rival could hold by how well it fits their play.

    A chance is exactly 0 or 1 only when the cards and counts leave no other possibility.
    """

    basis: Literal["solved", "estimated"]
    values: ByAction  # the chance of winning the match after each legal action
    frequencies: ByAction
    point: float  # what one point is worth here, in that chance
    holds: Mapping[Card, float]  # that each unseen card is in the rival's hand now
    count_wins: float  # that this seat's envido or flor is the better one
    card_wins: Mapping[Card, float]  # that it takes the hand face up, if it plays that card next
    hand_wins: float  # the same, with its best card next
    refusals: ByAction  # that the rival refuses each bet that it could make
    margins: ByAction = field(default_factory=dict)  # as in `Option`; none where values are exact
    count_shift: Shift | None = None  # of `count_wins`; none in teams, or until the rival has acted
    hand_shift: Shift | None = None  # of `hand_wins`, likewise
    tricks: float | None = None  # heads-up, as `hand_wins` if this seat could see their cards too


@dataclass(frozen=True, slots=True)
class Option:
    """One legal move, with its value and its reason."""

    action: Action
    why: Message
    frequency: float = 0.0  # how often the coach itself plays it
    value: float | None = None  # the chance of winning the match after it, if the coach knows
    bluff: bool = False  # a bet that counts on being refused
    margin: float = 0.0  # how much of its gap to the best move could be the luck of a sample
    trap: bool = False  # it hides strength, so that the rival bets into it


@dataclass(frozen=True, slots=True)
class Advice:
    """The moves of the seat to act, ranked."""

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
    """Whatever can rank a seat's moves."""

    def advise(self, view: View, deep: bool = False) -> Advice:
        """Rank the moves of the seat to act. The same view always gets the same advice.

        `deep` takes several times as long, and is for judging a move that was made.
        """
