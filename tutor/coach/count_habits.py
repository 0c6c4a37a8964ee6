"""What the coach does with each envido count.

What it does is the strongest bot's mix without flor, averaged over the hands that make each count.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from tutor.coach.hand_arrays import CARDS, COUNTS, RANK, Array, mean_by
from tutor.coach.heads_up.count_game import PASS
from tutor.coach.heads_up.ranges import read
from tutor.coach.heads_up.tree import Step
from tutor.engine.calls import Call
from tutor.engine.counting import SUIT_BONUS
from tutor.engine.rules import Rules, Score
from tutor.engine.table import Setup, Table

NO_PAIR = COUNTS[False] < SUIT_BONUS


def dealt_shares() -> Array:
    """By count, the share of all hands that make it."""
    return np.bincount(RANK[False]) / len(CARDS)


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
