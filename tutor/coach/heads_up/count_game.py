"""The envido or the flor, as a game for the solver.

A seat's type is its count and the grade of its cards, and each way that the bets can end pays
what those cards are then worth at that score.
"""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from tutor.coach.equity import lacks_after
from tutor.coach.figures import figure, hand_chances
from tutor.coach.hand_arrays import COUNTS, RANK, TYPE, Array
from tutor.coach.heads_up import human_play
from tutor.coach.heads_up.solver import GamePart, Policy, Scale
from tutor.coach.heads_up.tree import Step, Tree, TreeNode, Turn, summing, times
from tutor.coach.match_odds import Lacks
from tutor.engine.bets import Bets, after_call, legal_calls
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Call
from tutor.engine.stakes import chain_accepted, chain_refused
from tutor.engine.table import Setup

PASS = None  # whatever a seat does instead of opening the envido
_BARS = 0.15, 0.35, 0.6, 0.85  # between the grades, in chance of taking the tricks
GRADES = len(_BARS) + 1
# Mano's chance of the match by the grades, from what each side lacks once the bets have ended.
Worth = Callable[[Lacks], Array]


@cache
def grades(seat: int) -> Array:
    """By three-card type, the grade of those cards for taking the tricks."""
    return np.searchsorted(_BARS, hand_chances(seat))


@cache
def types_of_hands(flor: bool) -> Array:
    """Each hand's type in this game, by [seat, real hand]."""
    return np.array([RANK[flor] * GRADES + grades(seat)[TYPE] for seat in (0, 1)])


def _options(turn: Turn) -> dict[Step, Turn | None]:
    steps: dict[Step, Turn | None] = {}
    if not turn.bets.contest:
        steps[PASS] = None if turn.seat else Turn(1, turn.bets)
    for call in legal_calls(turn.bets, turn.seat, False):
        if call not in TRUCO_CALLS:
            bets = after_call(turn.bets, call, turn.seat, 2)
            steps[call] = Turn(1 - turn.seat, bets) if bets.contest else None
    return steps


@cache
def _tree(turn: Turn) -> Tree:
    return Tree([turn], _options)


@cache
def _deals(flor: bool) -> Array:
    """How much likelier each pair of counts is than if the two hands were unrelated."""
    if flor:
        return np.ones((len(COUNTS[flor]),) * 2, np.float32)
    pairs = figure("count_deals")
    ratios: Array = pairs * pairs.sum() / np.outer(pairs.sum(axis=1), pairs.sum(axis=0))
    return ratios.astype(np.float32)


@cache
def _deals_of_types(flor: bool) -> Array:
    return np.kron(_deals(flor), np.ones((GRADES, GRADES), np.float32))


@cache
def _showdowns(flor: bool, seat: int) -> Array:
    """By [that seat's count, the rival's count and whose is the better]. A tie goes to mano."""
    deals = _deals(flor)
    better = np.stack([np.tril(deals), np.triu(deals, 1)], axis=2)
    return (better.transpose(1, 0, 2) if seat else better).reshape(len(deals), -1)


class CountGame:
    """The envido or flor from one turn on, for the solver."""

    step = 1.2

    def __init__(self, setup: Setup, seat: int, bets: Bets, worth: Worth) -> None:
        self.setup, self.flor, self._worth = setup, bets.flor, cache(worth)
        self.tree = _tree(Turn(seat, Bets(flor=bets.flor, chain=bets.chain, contest=bets.contest)))
        nodes = self.tree.nodes
        self._ends = [(n, step) for n in nodes for step in n.rows if step not in n.children]
        lacks = [[self.lacks(*end, better) for better in (0, 1)] for end in self._ends]
        chances = np.array([[*map(self._worth, both)] for both in lacks])
        self.scale = Scale.of(chances)
        self._payoffs = self.scale.payoffs(chances)  # by [end, the better count, grade, grade]
        self._rows = np.array([node.after(step) for node, step in self._ends]).T
        self._to_rows = [summing(self._rows[s], self.tree.moves[s].size) for s in (0, 1)]
        # For each seat, by [end, the rival's grade, the better count and its own grade].
        by_seat = self._payoffs.transpose(0, 3, 1, 2), -self._payoffs.transpose(0, 2, 1, 3)
        self._paid = [paid.reshape(len(paid), GRADES, -1) for paid in by_seat]

    def lacks(self, node: TreeNode, step: Step, better: int) -> Lacks:
        """Once that step has ended the bets, when that seat has the better count."""
        seat, bets = node.turn
        if step is Call.QUIERO:
            return lacks_after(self.setup, better, chain_accepted(bets.chain, self.flor))
        refused = chain_refused(bets.chain, self.flor) if step is Call.NO_QUIERO else 0
        return lacks_after(self.setup, 1 - seat, refused)

    def _habits(self, node: TreeNode) -> Array:
        """By [step, count]."""
        (seat, bets), counts = (
            node.turn,
            COUNTS[self.flor] - human_play.FLOR_COUNTS_MORE * self.flor,
        )
        theirs = self.setup.rules.target - self.setup.score[1 - seat]
        falta = min(self.setup.falta(1 - seat), theirs)
        risk = min(chain_accepted(bets.chain, self.flor) or falta, theirs) if bets.contest else 0
        calls = [call for call in (*ENVIDO_CALLS, *FLOR_CALLS) if call in node.rows]
        shares: dict[Step, Array] = dict(human_play.count_calls(counts, calls, risk, falta).items())
        rest = 1 - sum(shares.values(), np.zeros(len(counts)))
        if bets.contest:
            accepts = human_play.accepts_count(counts, risk, chain_refused(bets.chain, self.flor))
            shares |= {Call.QUIERO: rest * accepts, Call.NO_QUIERO: rest * (1 - accepts)}
        return np.array([shares.get(step, rest) for step in node.rows], np.float32)

    def _stake(self, node: TreeNode) -> float:
        """With no call waiting, what a plain envido would have at stake."""
        asked = node if node.turn.bets.contest else node.children[Call.ENVIDO]
        won, lost = self._payoffs[self._ends.index((asked, Call.QUIERO))]
        return float((won - lost).mean()) / 4

    @cached_property
    def parts(self) -> list[list[GamePart]]:
        found = []
        for moves in self.tree.moves:
            none = np.zeros((0, len(COUNTS[self.flor])), np.float32)
            by_count = np.concatenate([none, *map(self._habits, moves.nodes)])
            stakes = np.array([*map(self._stake, moves.nodes)])
            found.append([GamePart(moves, by_count.repeat(GRADES, axis=1)[:, None], stakes)])
        return found

    def deals(self, seat: int) -> Array:
        return _deals_of_types(self.flor)

    def values(
        self, seat: int, rivals: Array, theirs: Policy, own: Policy | None
    ) -> list[tuple[Array, Array]]:
        moves, counts = self.tree.moves[seat], len(COUNTS[self.flor])
        reach = self.tree.moves[1 - seat].reach(rivals[None, None], theirs[0])
        paid = reach[self._rows[1 - seat]].reshape(-1, counts, GRADES) @ self._paid[seat]
        by_row = times(self._to_rows[seat], paid).reshape(moves.size, -1, GRADES)
        values = (_showdowns(self.flor, seat) @ by_row).reshape(moves.size, 1, -1)
        if own:
            moves.back_up(values, own[0])
        else:
            moves.back_up_best(values, np.ones((len(moves.node_of), 1, 1), bool))
        return [(values, (reach[moves.rivals, 0] @ self.deals(seat))[:, None])]
