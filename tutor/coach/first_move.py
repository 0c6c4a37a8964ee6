"""Mano's first move, the one place where a card is shown while the envido is still open.

Joined blindly, the two strategies would let the lead tell pie when mano cannot be lying in wait
with a good count. So each count passes about as often as its table says, but picks the hands to
do it with so that their leads look like those of the counts that pass anyway.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import COUNTS, RANK, TYPE
from tutor.coach.levels import COUNT, TYPES
from tutor.coach.solver.contest_game import PASS, Step
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card

_SLIGHT = 1e-6


class FirstMove(NamedTuple):
    """Each is a chance by real hand."""

    leads: Array  # by level
    calls: Mapping[Call, Array]

    def of(self, action: Action) -> Array:
        found: Array = (
            self.leads[action.strength - 1] if isinstance(action, Card) else self.calls[action]
        )
        return found


def _passes(shown: Array, passes: Array) -> Array:
    """By [move, count], given how many hands of each count would make each move."""
    shares = shown / shown.sum(axis=0)
    usual = shown @ passes**4  # those that nearly always pass have no choice in the matter
    wanted = passes * (usual[:, None] + _SLIGHT) / (usual.sum() + _SLIGHT) / (shares + _SLIGHT)
    # A chance stops at 1. The other leads make up for part of that; all of it would show.
    wanted *= passes / ((np.minimum(wanted, 1) * shares).sum(axis=0) + _SLIGHT)
    always = passes**8  # a count that always passes still does
    balanced: Array = always * passes + (1 - always) * np.minimum(wanted, 1)
    return balanced


def first_move(
    stays: Array, contest: Mapping[Step, Array], cards: Array, truco: Array
) -> FirstMove:
    """`stays` is by real hand, `contest` by count, `cards` by [place, type] and `truco` by type."""
    counts = RANK[False]
    by_level = ((np.arange(COUNT)[:, None, None] == TYPES[3].T) * cards).sum(axis=1)
    moves = np.vstack([by_level, truco])[:, TYPE] * stays
    shown = np.array([np.bincount(counts, row, len(COUNTS[False])) for row in moves])
    moves *= _passes(shown, contest[PASS])[:, counts]
    opens = (
        np.maximum(stays - moves.sum(axis=0), 0) / np.maximum(1 - contest[PASS], _SLIGHT)[counts]
    )
    calls = {step: opens * share[counts] for step, share in contest.items() if step}
    return FirstMove(moves[:-1], {**calls, Call.TRUCO: moves[-1], Call.MAZO: 1 - stays})
