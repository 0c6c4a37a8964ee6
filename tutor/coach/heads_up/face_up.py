"""Who takes the tricks with both hands showing, against many rival hands at once."""

from functools import cache

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.heads_up.stages import after_sign
from tutor.engine.tricks import Tricks, judge_hand

Places = tuple[int, ...]


def face_up_wins(tricks: Tricks, seat: int, mine: Array, theirs: Array) -> list[Array]:
    """Whether this seat wins, by the place of the card that is played next, by either seat.

    `mine` is [card] and `theirs` is [hand, card], as levels.
    """
    rows = np.broadcast_to(mine, (len(theirs), len(mine)))
    held = (theirs, rows) if seat else (rows, theirs)

    def choose(state: Tricks, outcomes: list[Array]) -> Array:
        found: Array = (np.any if state.due == seat else np.all)(outcomes, axis=0)
        return found

    def moves(state: Tricks, left: tuple[Places, Places], led: Array | None) -> list[Array]:
        outcomes = []
        for place in left[state.due]:
            rest = tuple(other for other in left[state.due] if other != place)
            after = (left[0], rest) if state.due else (rest, left[1])
            level = held[state.due][:, place]
            if led is None:
                reply = after_sign(state, 0)
                outcomes.append(choose(reply, moves(reply, after, level)))
            else:
                ways = [settled(after_sign(state, sign), after) for sign in (-1, 0, 1)]
                outcomes.append(np.choose(np.sign(level - led) + 1, ways))
        return outcomes

    @cache
    def settled(state: Tricks, left: tuple[Places, Places]) -> Array:
        if verdict := judge_hand(state.results):
            return np.full(len(theirs), verdict.side == seat)
        return choose(state, moves(state, left, None))

    left = tuple(range(held[0].shape[1])), tuple(range(held[1].shape[1]))
    if not tricks.current:
        return moves(tricks, left, None)
    led = np.full(len(theirs), tricks.current[0].strength - 1)
    return moves(after_sign(tricks._replace(current=(), due=tricks.leader), 0), left, led)
