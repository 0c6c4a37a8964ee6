"""The coach's findings about one decision, as numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tutor.engine.calls import Action
from tutor.engine.cards import Card

# In points lost: the most for a move to count as best, as good, and as no mistake.
NOISE, SOUND, POOR = 0.03, 0.15, 0.35

ByAction = Mapping[Action, float]


class Shift(NamedTuple):
    """How reading the rival moved a chance away from the plain odds."""

    plain: float  # with every hand that fits the cards and counts equally likely
    at: int  # how many actions came before the rival's act that moved it furthest that way


@dataclass(frozen=True, slots=True)
class Analysis:
    """The chances weigh each hand that the rival could hold by how well it fits their play.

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
