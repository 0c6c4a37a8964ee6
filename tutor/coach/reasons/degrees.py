"""Where the words of degree change. No reason judges a number by any other limit."""

from enum import Enum
from math import ulp

RARE, WEAK, EVENS, STRONG, SURE = 0.15, 0.38, 0.5, 0.62, 0.85
# Two moves are close within both of these, since near the end a point is much of the match.
CLOSE_POINTS, CLOSE_CHANCE = 0.1, 0.02
WIDE_LEAD = 6  # points: well ahead, or well behind
FAR = 0.15  # from the plain odds: a reading that moves a chance this much is explained


class Degree(Enum):
    """Each holds from its chance up to the one before it."""

    CERTAIN = 1.0
    VERY_LIKELY = SURE
    PROBABLE = STRONG
    EVEN = WEAK
    IMPROBABLE = RARE
    SELDOM = ulp(0)
    IMPOSSIBLE = 0.0


def degree(chance: float) -> Degree:
    return next(each for each in Degree if chance >= each.value)
