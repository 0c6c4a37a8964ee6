"""A strategy in bytes. It is kept finely only where it is often played, which halves the file."""

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.solver.book import Book
from tutor.coach.solver.cfr import Solver
from tutor.coach.solver.tree import Choice, sweep

_STEPS = np.array([3, 15, 51, 255], np.float32)  # each divides the last
CARD_LIMITS, END_LIMITS = (3e-4, 6e-3, 3e-2), (1e-2, 1e-1, 1.0)
CONTEST_LIMITS = (0.0, 1e-3, 1e-1)
_NEVER = 1e-6
_MOST_DEALS = 4096  # of one pair of types; the last player's reach has them multiplied in


def rounded(solver: Solver, limits: tuple[float, ...], dealt: Array | None = None) -> Book:
    """`limits` are the reaches from which finer steps are used.

    For the cards, `dealt` is how common each type is. Their first trick is always kept finely.
    """
    weights = {}

    def keep(node: Choice, reach: Array) -> Array:
        last = dealt is not None and node.types[node.seat] == 2
        use = reach[:, None] / (_MOST_DEALS if last else 1)
        # Where it never goes, the average remembers little but the first, random iterations.
        policy = np.where(use < _NEVER, solver.current(node), solver.strategy(node))
        if dealt is not None and node.name[0] in "01":
            use[:] = np.inf
        steps = _STEPS[np.searchsorted(limits, use, "right")]
        # Rounding the running total keeps the sum whole.
        totals = (np.rint(policy.cumsum(axis=1) * steps) * (_STEPS[-1] / steps)).astype(np.uint8)
        weights[node] = np.diff(totals, axis=1, prepend=np.uint8(0))
        flow: Array = reach[:, None] * policy
        return flow

    for seat in (0, 1):
        reach = np.ones_like(solver.reach[seat]) if dealt is None else dealt[:, None] / dealt.max()
        sweep(solver.game, 1 - seat, reach, keep, lambda _node, values: values[:, 0])
    return Book.of(solver.choices, weights.__getitem__)
