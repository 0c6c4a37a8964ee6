"""A reason as data: a move's merits or flaws, its facts, and the limits of words of degree."""

from dataclasses import dataclass
from enum import Enum, auto
from math import ulp

from tutor.engine.calls import Action
from tutor.engine.cards import Card, Cards

# No reason judges a number by any other limit.
RARE, WEAK, EVENS, STRONG, SURE = 0.15, 0.38, 0.5, 0.62, 0.85
# Two moves are close within both of these, since near the end a point is much of the match.
CLOSE_POINTS, CLOSE_CHANCE = 0.1, 0.02
WIDE_LEAD = 6  # points: well ahead, or well behind
FAR = 0.15  # from the plain odds: a reading that moves a chance this much is explained


class Degree(Enum):
    """How likely, in words. Each holds from its chance up to the one before it."""

    CERTAIN = 1.0
    VERY_LIKELY = SURE
    PROBABLE = STRONG
    EVEN = WEAK
    IMPROBABLE = RARE
    SELDOM = ulp(0)
    IMPOSSIBLE = 0.0


def degree(chance: float) -> Degree:
    """The words of degree that fit a chance."""
    return next(each for each in Degree if chance >= each.value)


class Merit(Enum):
    """What speaks for a move. Each has a rule of thumb."""

    # Any card.
    WINS_NOW = auto()
    GOOD_LAST = auto()
    PARDA_WINS = auto()
    LOST = auto()
    PLAY_IT_OUT = auto()
    EQUAL_CARDS = auto()
    DISGUISE = auto()
    # A card that answers another.
    TAKE_FIRST = auto()
    CHEAPEST_WINNER = auto()
    MUST_WIN = auto()
    TIE_AT_BEST = auto()
    TIE_AND_KEEP = auto()
    THROW_LOW = auto()
    LET_GO = auto()
    GIVE_FIRST = auto()
    # A lead.
    LEAD_HIGH = auto()
    LEAD_MIDDLE = auto()
    LEAD_LOW = auto()
    POOR_HAND = auto()
    KEEP_BEST = auto()
    END_IT = auto()
    BEST_AFTER_PARDA = auto()
    HOLD_BACK = auto()
    # A card in a hand of teams.
    PARTNER_HAS_IT = auto()
    LEAVE_TO_PARTNER = auto()
    GO_HIGH = auto()
    # Not betting.
    HIDE_COUNT = auto()
    HIDE_CARDS = auto()
    NO_ENVIDO = auto()
    NO_BLUFF = auto()
    NO_RAISE = auto()
    ENOUGH = auto()
    # Answers.
    MUST_ACCEPT = auto()
    FREE_TO_ACCEPT = auto()
    FAVOURITE = auto()
    WORTH_THE_PRICE = auto()
    STILL_TO_PLAY = auto()
    ACCEPT_BY_SCORE = auto()
    NOT_WORTH_THE_PRICE = auto()
    TOO_LITTLE = auto()
    HARD_TO_PLAY = auto()
    KEEP_COUNT_SECRET = auto()
    MATCH_AT_RISK = auto()
    REFUSE_BY_SCORE = auto()
    # Bets.
    CHEAPER_BET = auto()
    FREE_BET = auto()
    CANNOT_LOSE = auto()
    COUNT_FOR_MATCH = auto()
    ENVIDO_FIRST = auto()
    BET_BEHIND = auto()
    GOOD_COUNT = auto()
    BIG_COUNT = auto()
    GOOD_CARDS = auto()
    TWO_WAYS = auto()
    LONG_SHOT = auto()
    BLUFF = auto()
    BLUFF_WORST = auto()
    BLUFF_BLOCKING = auto()
    # Next to another move.
    CLOSE = auto()
    PLAYABLE = auto()


TRAPS = frozenset((Merit.GIVE_FIRST, Merit.HIDE_COUNT, Merit.HIDE_CARDS))


class Flaw(Enum):
    """What speaks against a move."""

    WORSE = auto()
    LETS_SLIP = auto()
    LOSES_NOW = auto()
    WASTES = auto()
    GIVES_TRICK = auto()
    TOO_SOON = auto()
    TOO_LOW = auto()
    MISSES_ENVIDO = auto()
    MISSES_BET = auto()
    MISSES_BLUFF = auto()
    RISKS_TOO_MUCH = auto()
    GIVES_UP = auto()
    THROWS_AWAY = auto()
    GIVES_MATCH = auto()
    NOT_BELIEVED = auto()
    WINS_NO_MORE = auto()
    TOO_SMALL = auto()
    TOO_BIG = auto()
    SCARES = auto()
    AHEAD = auto()
    BEFORE_PIE = auto()
    # Of a fold, whatever it is worth.
    AT_ONCE = auto()
    PAYS_TWICE = auto()
    SAME_AS_REFUSING = auto()


class Tell(Enum):
    """What an announcement or a seña gives away."""

    HOLDS = auto()  # one of `cards` makes the count with `card`, which was played
    PAIR = auto()  # only one pair of numbers makes the count, such as `cards`
    BOTH_HIDDEN = auto()  # `card`, which was played, is no part of the count
    UNBEATEN = auto()  # no hidden card that fits the count beats `card`
    FLOR = auto()  # the hidden cards are of the suit of `card`
    SIGNALLED = auto()  # a partner still holds a card like `card`


@dataclass(frozen=True, slots=True)
class Clue:
    """Something that is known of another seat's hidden cards."""

    tell: Tell
    seat: int  # whose cards it is about
    count: int | None = None
    card: Card | None = None
    cards: Cards = ()
    degree: Degree = Degree.CERTAIN


@dataclass(frozen=True, slots=True)
class TellingAct:
    """The rival's act that moved a chance far from the plain odds."""

    act: Action
    plain: float
    settled_counts: bool = False  # it answered the envido or flor


@dataclass(frozen=True, slots=True)
class Reason:
    """All that is said about one move."""

    move: Action
    points: tuple[Merit | Flaw, ...]  # the main one first
    other: Action | None  # the move that it is measured against
    on_counts: bool  # whether it is about the envido or flor, rather than the tricks
    chance: float  # of winning those
    needed: float | None = None  # the chance at which a quiero breaks even, in points
    refusal: float | None = None  # the chance that it is refused, if it is a bluff
    clue: Clue | None = None
    reading: TellingAct | None = None

    @property
    def bluff(self) -> bool:
        return self.refusal is not None

    @property
    def trap(self) -> bool:
        return self.points[0] in TRAPS
