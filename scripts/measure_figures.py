"""Work out the figures that the strategy lessons draw. Rerun it when the coach's tables change.

All are exact: of the deck by counting every deal, and of the coach by weighing every hand that
its table of cards and truco plays, up to the first truco and its answer.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import count_deals
from tutor.coach.face_up import face_up_wins
from tutor.coach.figures import FILE, HANDS_OF_TYPE
from tutor.coach.levels import COUNT, DEALS, TYPES
from tutor.coach.solver.book import shipped
from tutor.coach.solver.card_game import CARD, FAR, RAISE, card_choice, opening
from tutor.coach.solver.stages import LAST, Stage
from tutor.coach.solver.tree import End
from tutor.engine.tricks import Tricks, judge_hand

NO_QUIERO = 1  # its place among the answers


def hands_beaten(kind: int, seat: int) -> int:
    """Of the rival's hands, face up, by a hand of this type."""
    wins = np.array(face_up_wins(Tricks(2), seat, TYPES[3][kind], TYPES[3]))
    deals = DEALS[kind] @ (wins.all(axis=0) if seat else wins.any(axis=0))
    return round(float(deals) / max(HANDS_OF_TYPE[kind], 1))


class Turn(NamedTuple):
    """A choice in a hand with no truco yet, or with the first one waiting."""

    stage: Stage
    seat: int
    moves: Array  # the deals in which each is made: [action, holding, sequence]


def _turn(stage: Stage, history: str, reach: list[Array]) -> tuple[Turn, Array]:
    node = card_choice(stage, history, (FAR, FAR))
    flow = reach[node.seat] * shipped("cards-33")(node)[0]
    rivals = End(stage.types, stage.codes, stage.weights).weigh(
        node.seat, reach[1 - node.seat][None]
    )
    return Turn(stage, node.seat, flow * rivals), flow


def turns(stage: Stage, reach: list[Array]) -> Iterator[tuple[Turn, Turn]]:
    """Each turn before the last card, with the answer to a truco called there."""
    history, seat = CARD * len(stage.order), stage.tricks.due
    turn, flow = _turn(stage, history, reach)
    called = [flow[-1] if each == seat else reach[each] for each in (0, 1)]
    yield turn, _turn(stage, history + RAISE, called)[0]
    if len(stage.order) + 1 == LAST:
        return
    for after, maps in stage.next():
        if not judge_hand(after.tricks.results):
            flows = [flow[:-1] if each == seat else reach[each] for each in (0, 1)]
            moved = [maps[s].forward(flows[s][None]).reshape(after.types[s], -1) for s in (0, 1)]
            yield from turns(after, moved)


def _by_level(levels: Array, done: Array, could: Array) -> Array:
    """As shares of all deals: [done or could have been, level]."""
    each = np.broadcast_to(levels, could.shape).ravel()
    return (
        np.array([np.bincount(each, part.ravel(), COUNT) for part in (done, could)]) / DEALS.sum()
    )


def habits() -> dict[str, Array]:
    """What the coach does with the cards and truco."""
    found: dict[str, Array] = defaultdict(lambda: np.zeros((2, COUNT)))
    for turn, answer in turns(opening(), [np.ones((len(DEALS), 1), np.float32)] * 2):
        stage, cards, results = turn.stage, turn.moves[:-1], turn.stage.tricks.results
        best = stage.held(turn.seat)[0, :, -1:]
        if len(stage.order) == 1:  # as pie, by the card led, holding one that beats it
            led = stage.sequences[:, 0]
            beats = TYPES[3].T[..., None] > led
            taken, cheapest = ((cards * how).sum(axis=0) for how in (beats, beats.cumsum(0) == 1))
            found["takes_first"] += _by_level(led, taken, cards.sum(axis=0) * beats[-1])
            found["takes_cheaply"] += _by_level(led, cheapest, taken)
        if len(results) == 1:  # in the second trick, by the best card left
            kept = stage.held(answer.seat)[0, :, -1:]
            if not stage.tricks.current:
                refused, asked = answer.moves[NO_QUIERO], answer.moves.sum(axis=0)
                found["stays_in_second"] += _by_level(kept, asked - refused, asked)
            if not stage.tricks.current and results[0] is not None:
                unequal = cards * (stage.held(turn.seat)[0, :, :1] < best)
                found["leads_low"] += _by_level(best, unequal[0], unequal.sum(axis=0))
        if len(results) == 2 and None not in results:  # leading the third, by its last card
            found["calls_last"] += _by_level(best, turn.moves[-1], turn.moves.sum(axis=0))
    return found


def main() -> None:
    figures = {
        "count_deals": count_deals(False).astype(int).tolist(),
        "hands_beaten": [[hands_beaten(kind, s) for kind in range(len(DEALS))] for s in (0, 1)],
        **{name: shares.round(6).tolist() for name, shares in habits().items()},
    }
    lines = (
        f'"{name}":{json.dumps(each, separators=(",", ":"))}' for name, each in figures.items()
    )
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
