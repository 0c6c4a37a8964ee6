"""Figures that are too slow to work out as a page opens; scripts/measure_figures.py stores them."""

import json
from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from tutor.coach.hand_arrays import DEALS, Array, levels_of, type_of
from tutor.engine.cards import DECK, Cards

FILE = Path(__file__).with_suffix(".json")
RIVAL_HANDS = comb(len(DECK) - 3, 3)
HANDS_OF_TYPE = np.rint(DEALS.sum(axis=1) / RIVAL_HANDS)


@cache
def figure(name: str) -> Array:
    """One stored figure. That script says what each one is."""
    return np.array(json.loads(FILE.read_text(encoding="utf-8"))[name])


def hand_chances(seat: int) -> Array:
    """By type, the share of the rival's hands that it beats with the cards face up."""
    return np.asarray(figure("hands_beaten")[seat] / RIVAL_HANDS)


def hand_chance(cards: Cards, seat: int) -> float:
    """The share of the rival's hands that these cards beat face up."""
    return float(hand_chances(seat)[type_of(*levels_of(cards))])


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
