"""Figures that are too slow to work out as a page opens; scripts/measure_figures.py stores them."""

from functools import cache

import numpy as np

from tutor.coach.hand_arrays import DEALS, Array
from tutor.coach.hand_odds import RIVAL_HANDS, stored_figure

HANDS_OF_TYPE = np.rint(DEALS.sum(axis=1) / RIVAL_HANDS)


@cache
def figure(name: str) -> Array:
    """One stored figure. That script says what each one is."""
    return np.array(stored_figure(name), float)  # as integers have only 32 bits in a browser


def hand_chances(seat: int) -> Array:
    """By type, the share of the rival's hands that it beats with the cards face up."""
    return np.asarray(figure("hands_beaten")[seat] / RIVAL_HANDS)


def mean_chance(seat: int, among: Array | bool = True) -> float:
    """The mean of `hand_chance` over every hand of some types."""
    return float(np.average(hand_chances(seat), weights=HANDS_OF_TYPE * among))


def habit(name: str, levels: slice = slice(None)) -> float:
    """How often the coach does something, over some levels of card."""
    done, could = figure(name)[:, levels].sum(axis=1)
    return float(done / could)


def habit_by_level(name: str) -> list[float]:
    """From the 4s up, as far as it ever has the choice."""
    done, could = figure(name)
    could = np.trim_zeros(could, "b")
    return [float(share) for share in done[: len(could)] / could]
