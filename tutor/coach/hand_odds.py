"""The stored figures as plain lists, for questions, and how good three cards are."""

import json
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from pathlib import Path
from typing import Any

from tutor.engine.cards import DECK, LEVELS, Cards, strength

FILE = Path(__file__).with_name("figures.json")
RIVAL_HANDS = comb(len(DECK) - 3, 3)


@cache
def stored_figure(name: str) -> Any:
    """One figure. scripts/measure_figures.py stores them, and says what each one is."""
    return json.loads(FILE.read_text(encoding="utf-8"))[name]


@cache
def _types() -> dict[tuple[int, ...], int]:
    strengths = combinations_with_replacement(range(1, len(LEVELS) + 1), 3)
    return {three: number for number, three in enumerate(strengths)}


def hand_chance(cards: Cards, seat: int) -> float:
    """The share of the rival's hands that these cards beat face up."""
    beaten: int = stored_figure("hands_beaten")[seat][_types()[*sorted(map(strength, cards))]]
    return beaten / RIVAL_HANDS
