"""The 95% interval of a share of wins, from mirrored pairs of matches.

The two matches of a pair have the same cards, so only the pairs are independent. This is Tango's
score interval for paired proportions, with a continuity correction. Unlike a mean and two standard
errors, it holds for a handful of pairs, and has a width when all of them end alike.
"""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_HALVINGS = 50


def interval(won_both: int, split: int, lost_both: int) -> tuple[float, float]:
    """The least and the greatest share of matches won that these pairs leave plausible.

    >>> [round(end, 2) for end in interval(30, 60, 10)]
    [0.53, 0.66]
    """
    pairs = won_both + split + lost_both
    behind, ahead = _most_lead(lost_both, won_both, pairs), _most_lead(won_both, lost_both, pairs)
    return (1 - behind) / 2, (1 + ahead) / 2


def _most_lead(won: int, lost: int, pairs: int) -> float:
    """The upper end for the lead: the chance of winning both, less that of losing both."""
    plausible, too_much = (won - lost) / pairs, 1.0
    for _ in range(_HALVINGS):
        lead = (plausible + too_much) / 2
        # The likeliest chance of losing both, given that lead, is the root of a quadratic.
        middle = (2 * pairs - won + lost) * lead - won - lost
        root = sqrt(max(0, middle**2 + 8 * pairs * lost * lead * (1 - lead)))
        variance = pairs * ((root - middle) / (2 * pairs) + lead * (1 - lead))
        if pairs * lead - (won - lost) - 1 > _Z * sqrt(max(0, variance)):
            too_much = lead
        else:
            plausible = lead
    return too_much
