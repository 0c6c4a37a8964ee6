"""Card play with truco, as a game for the solver. The engine says who may call what.

A history spells each card, raise and quiero. Mazo never beats playing on, so it is left out.
"""

from functools import cache

import numpy as np

from tutor.coach.levels import TYPES
from tutor.coach.solver.maps import Array, Blend
from tutor.coach.solver.stages import LAST, Stage
from tutor.coach.solver.tree import Choice, End, Node
from tutor.engine.bets import Bets, after_call, legal_calls
from tutor.engine.calls import Call
from tutor.engine.tricks import judge_hand

CARD, RAISE, QUIERO = "c", "R", "q"
FAR = 3  # a side that lacks this many points, or more, may make any call
Lacks = tuple[int, int]

# To mano, by [winner, stake].
POINTS = np.array([[0, 1, 2, 3, 4], [0, -1, -2, -3, -4]], float)


def actor(stage: Stage, bets: Bets) -> int:
    return bets.truco.answerer if bets.truco else stage.tricks.due


@cache
def calls(bets: Bets, seat: int, lacks: Lacks) -> tuple[Call, ...]:
    """In the order of a node's actions, which the cards precede.

    A side gains nothing by raising a hand that already wins it the match.
    """
    pointless = lacks[seat] < FAR and lacks[seat] <= bets.stake + bool(bets.truco)
    legal = legal_calls(bets, seat, True)
    wanted = (Call.QUIERO, Call.NO_QUIERO, None if pointless else bets.next_truco)
    return tuple(call for call in wanted if call in legal and call)


def bets_after(history: str, stage: Stage) -> Bets:
    bets, due = Bets(), iter((*stage.order, stage.tricks.due))
    seat = next(due)
    for step in history:
        if step == CARD:
            seat = next(due)
        else:
            call = Call.QUIERO if step == QUIERO else bets.next_truco
            bets = after_call(bets, call, bets.truco.answerer if bets.truco else seat, 2)
    return bets


def node_name(stage: Stage, bets: Bets) -> str:
    return f"{stage.name}/{bets.stake}{'?' * bool(bets.truco)}/{bets.quiero}"


@cache
def _legal(cards: int, types: int, others: int) -> Array:
    distinct: Array = np.ones((cards, types))
    if cards > 1 and types > 1:
        distinct = np.diff(TYPES[cards], prepend=-1).T > 0
    return np.concatenate([distinct, np.ones((others, types))])[..., None].astype(np.float32)


class _Builder:
    def __init__(self, payoffs: Array, lacks: Lacks) -> None:
        self.payoffs, self.lacks = payoffs, lacks
        self.nodes: list[Node] = []

    def choice(self, stage: Stage, bets: Bets, known: dict[Bets, Choice]) -> Choice:
        if bets not in known:
            seat = actor(stage, bets)
            cards = 0 if bets.truco else 3 - stage.order.count(seat)
            legal = _legal(cards, stage.types[seat], len(calls(bets, seat, self.lacks)))
            known[bets] = Choice(stage.types, stage.codes, node_name(stage, bets), seat, legal)
        return known[bets]

    def _settle(self, node: Choice, end: End, winner: int, bets: Bets) -> None:
        end.payoffs += [self.payoffs[winner, bets.stake]] * len(node.histories)

    def _bet(self, stage: Stage, known: dict[Bets, Choice]) -> dict[Bets, Choice]:
        """Add the calls that can come before the next card. Returns where that card is due."""
        refused, turns = End(stage.types, stage.codes, stage.weights), {}
        while known:
            bets = min(known, key=lambda bets: (bets.stake, bool(bets.truco), str(bets)))
            node = known.pop(bets)
            self.nodes.append(node)
            options = calls(bets, node.seat, self.lacks)
            for index, call in enumerate(options, len(node.legal) - len(options)):
                if call is Call.NO_QUIERO:
                    node.lead(slice(index, index + 1), refused, "")
                    self._settle(node, refused, 1 - node.seat, bets)
                else:
                    child = self.choice(stage, after_call(bets, call, node.seat, 2), known)
                    node.lead(
                        slice(index, index + 1), child, QUIERO if call is Call.QUIERO else RAISE
                    )
            if not bets.truco:
                turns[bets] = node
        if refused.histories:
            self.nodes.append(refused)
        return turns

    def grow(self, stage: Stage, known: dict[Bets, Choice]) -> None:
        turns, seat = self._bet(stage, known), stage.tricks.due
        cards = slice(3 - stage.order.count(seat))
        if len(stage.order) == LAST:
            for wins in (0, 1):
                weights = np.arange(max(stage.types)) % 2 == wins
                end = End(stage.types, stage.codes, Blend(weights.reshape(stage.types)))
                self.nodes.append(end)
                for bets, node in turns.items():
                    node.lead(cards, end, CARD)
                    self._settle(node, end, seat if wins else 1 - seat, bets)
            return
        for after, maps in stage.next():
            if verdict := judge_hand(after.tricks.results):
                end = End(after.types, after.codes, after.weights)
                self.nodes.append(end)
                for bets, node in turns.items():
                    node.lead(cards, end, CARD, maps)
                    self._settle(node, end, verdict.side, bets)
            else:
                following: dict[Bets, Choice] = {}
                for bets, node in turns.items():
                    node.lead(cards, self.choice(after, bets, following), CARD, maps)
                self.grow(after, following)


def card_game(stage: Stage, history: str, payoffs: Array, lacks: Lacks) -> list[Node]:
    """The rest of the hand, from these cards and this history."""
    builder, first = _Builder(payoffs, lacks), dict[Bets, Choice]()
    builder.choice(stage, bets_after(history, stage), first).histories.append(history)
    builder.grow(stage, first)
    return builder.nodes


def card_choice(stage: Stage, history: str, lacks: Lacks) -> Choice:
    """The first node of that game alone, to look up in a book."""
    node = _Builder(POINTS, lacks).choice(stage, bets_after(history, stage), {})
    node.histories.append(history)
    return node


def opening() -> Stage:
    return Stage(np.zeros((1, 0), np.intp))
