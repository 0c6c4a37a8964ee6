"""Work out the figures that the strategy lessons draw. Rerun it when the coach changes.

Those of the deck count every deal. Those of the coach weigh every hand that it plays at 0-0 with
the envido left aside, up to the first truco and its answer.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from rich.progress import track

from tutor.coach.figures import HANDS_OF_TYPE
from tutor.coach.hand_arrays import BITS, COUNT, COUNTS, DEALS, RANK, TYPES, Array, type_of
from tutor.coach.hand_odds import FILE
from tutor.coach.heads_up.card_game import CardGame
from tutor.coach.heads_up.plan import COACH
from tutor.coach.heads_up.ranges import HandReading
from tutor.coach.heads_up.rival_hands import face_up_wins
from tutor.coach.heads_up.solver import Policy
from tutor.coach.heads_up.stages import Stage
from tutor.engine.calls import Call
from tutor.engine.cards import LEVELS
from tutor.engine.rules import Rules
from tutor.engine.table import Setup
from tutor.engine.tricks import Tricks


def count_deals() -> list[list[int]]:
    """How many deals give each pair of envido counts."""
    rank, size = RANK[False], len(COUNTS[False])
    deals = np.zeros((size, size), int)
    for own, place in zip(BITS, rank, strict=True):
        deals[place] += np.bincount(rank[BITS & own == 0], minlength=size)
    return deals.tolist()


def hands_beaten(kind: int, seat: int) -> int:
    """Of the rival's hands, face up, by a hand of this type."""
    wins = np.array(face_up_wins(Tricks(2), seat, TYPES[3][kind], TYPES[3]))
    deals = DEALS[kind] @ (wins.all(axis=0) if seat else wins.any(axis=0))
    return round(float(deals) / max(HANDS_OF_TYPE[kind], 1))


class Turn(NamedTuple):
    """A card's turn with no truco yet. The arrays are shares of all deals, by [batch, type]."""

    stage: Stage
    cards: Array  # by place first
    calls: Array
    refused: Array  # these two by the other seat's type
    asked: Array


def _turns(game: CardGame, policies: list[Policy], ranges: list[Array]) -> Iterator[Turn]:
    reach = [game.reach(seat, ranges[seat], policies[seat]) for seat in (0, 1)]
    for stage, *rows in zip(game.stages, *reach, strict=False):
        node, due = stage.tree.nodes[0], stage.due
        deals, answer = stage.deals.T if due else stage.deals, node.children[Call.TRUCO]
        moves = rows[due][[*node.rows.values()]] * (rows[1 - due][0] @ deals.T)
        callers = rows[due][node.rows[Call.TRUCO]] @ deals
        refused = rows[1 - due][answer.rows[Call.NO_QUIERO]] * callers
        yield Turn(stage, moves[:-1], moves[-1], refused, rows[1 - due][0] * callers)


def turns() -> Iterator[Turn]:
    """Those of the first trick, and then of each second trick as the coach would solve it."""
    start = HandReading.start(Setup(Rules(), (0, 0), ()))
    first = start.cards
    ranges = [HANDS_OF_TYPE / HANDS_OF_TYPE.sum()] * 2
    yield from _turns(first.game, first.policies[COACH], ranges)
    arrivals = [
        first.game.reach(seat, ranges[seat], first.policies[COACH][seat])[-1] for seat in (0, 1)
    ]
    for led, reply in track([*product(LEVELS, LEVELS)], "first tricks"):
        if led[0] != reply[-1]:
            plan = start.after(led[0], (0, 0)).after(reply[-1], (0, 0)).cards
            item = first.game.stages[1].children[led[0].strength - 1, reply[0].strength - 1]
            held = plan.game.stages[0].held
            come = [arrivals[s][0, item, type_of(*held[s].T)] for s in (0, 1)]
            yield from _turns(plan.game, plan.policies[COACH], come)


def _by_level(levels: Array, done: Array, could: Array) -> Array:
    """By [done or could have been, level]."""
    each = np.broadcast_to(levels, could.shape).ravel()
    return np.array([np.bincount(each, part.ravel(), COUNT) for part in (done, could)])


def habits() -> dict[str, Array]:
    """What the coach does with the cards and truco."""
    found: dict[str, Array] = defaultdict(lambda: np.zeros((2, COUNT)))
    for stage, cards, calls, refused, asked in turns():
        tricks, held = stage.tricks, stage.held[stage.due]
        if tricks.current and not tricks.done:  # as pie, by the card led, holding one that beats it
            led = stage.led[:, None]
            beats = held.T[:, None] > led
            taken, cheapest = ((cards * how).sum(axis=0) for how in (beats, beats.cumsum(0) == 1))
            found["takes_first"] += _by_level(led, taken, cards.sum(axis=0) * beats[-1])
            found["takes_cheaply"] += _by_level(led, cheapest, taken)
        if tricks.current:
            continue
        if len(tricks.done) == 1:  # in the second trick, by the best card left
            found["stays_in_second"] += _by_level(
                stage.held[1 - stage.due][:, -1], asked - refused, asked
            )
            if tricks.results[0] is not None:
                unequal = cards * (held[:, 0] < held[:, 1])
                found["leads_low"] += _by_level(held[:, 1], unequal[0], unequal.sum(axis=0))
        if len(tricks.done) == 2 and None not in tricks.results:  # leading the third
            found["calls_last"] += _by_level(held[:, 0], calls, calls + cards[0])
    return found


def main() -> None:
    figures = {
        "count_deals": count_deals(),
        "hands_beaten": [[hands_beaten(kind, s) for kind in range(len(DEALS))] for s in (0, 1)],
        **{name: shares.round(6).tolist() for name, shares in habits().items()},
    }
    lines = (
        f'"{name}":{json.dumps(each, separators=(",", ":"))}' for name, each in figures.items()
    )
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
