"""How good an envido count is, and what the coach does with it.

What it does is the strongest bot's mix without flor, averaged over the hands that make each count.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tutor.coach.figures import figure
from tutor.coach.hand_arrays import CARDS, COUNTS, IS_FLOR, RANK, Array, beats, fitting, mean_by
from tutor.coach.heads_up.count_game import PASS
from tutor.coach.heads_up.ranges import read
from tutor.coach.heads_up.tree import Step
from tutor.engine.calls import Call
from tutor.engine.counting import SUIT_BONUS
from tutor.engine.rules import Rules, Score
from tutor.engine.table import Setup, Table
from tutor.engine.view import View

ALL_COUNTS: list[int] = COUNTS[False].tolist()
NO_PAIR = COUNTS[False] < SUIT_BONUS
_COUNT = COUNTS[False][RANK[False]]


def hands_beaten(view: View, least: int = 0) -> tuple[int, int]:
    """How many of the rival's hands that count `least` or more this seat beats, and of how many."""
    possible = fitting((), view.dealt) & (least <= _COUNT) & ~(IS_FLOR & view.rules.flor)
    theirs = _COUNT[possible]
    return int(beats(view, theirs).sum()), len(theirs)


def dealt_shares() -> Array:
    """By count, the share of all hands that make it."""
    return np.bincount(RANK[False]) / len(_COUNT)


def win_shares(seat: int, callers: Array | float = 1) -> Array:
    """By count, how often it wins. `callers` is how often the rival calls with each count."""
    deals = figure("count_deals") * callers
    return np.asarray(np.tril(deals, -seat).sum(axis=1) / deals.sum(axis=1))


@lru_cache(maxsize=32)
def _mix(rules: Rules, score: Score, line: tuple[Step, ...]) -> dict[Step, Array]:
    plan = read(Table.open(Setup(replace(rules, flor=False), score, ()), 2)).counts
    for step in line:
        plan = plan.after(step)
    return {step: mean_by(RANK[False], plan.chances(step).coach) for step in plan.node.rows}


def openings(rules: Rules, score: Score, seat: int) -> dict[Step, Array]:
    """By count, how often this seat makes each first call, or none. `score` is mano's first."""
    return _mix(rules, score, (PASS,) * seat)


def opens(rules: Rules, score: Score, seat: int) -> Array:
    """By count, how often this seat opens the envido."""
    return 1 - openings(rules, score, seat)[PASS]


def answers(rules: Rules, score: Score, seat: int) -> dict[Step, Array]:
    """By count, how often it gives each answer to a plain envido."""
    return _mix(rules, score, (Call.ENVIDO,) if seat else (PASS, Call.ENVIDO))


def share_of_lies(called: Array) -> float:
    """Of the calls that each count makes this often, those made with no pair."""
    calls = called * dealt_shares()
    return float(calls[NO_PAIR].sum() / calls.sum())


def hands_counting(counts: Collection[int]) -> Array:
    """The hands with those counts and no flor, by their cards' places in the deck."""
    return np.asarray(CARDS[np.isin(ALL_COUNTS, list(counts))[RANK[False]] & ~IS_FLOR])
