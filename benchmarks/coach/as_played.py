"""The coach's card play with no envido, at every position at once, re-solves included."""

import numpy as np

from tutor.coach.analysis import POOR
from tutor.coach.arrays import Array
from tutor.coach.levels import COUNT
from tutor.coach.mixing import TRUSTED
from tutor.coach.resolving import FLOOR, QUICK, resolve
from tutor.coach.solver.card_game import CARD, FAR, POINTS, card_game, opening
from tutor.coach.solver.stages import Stage
from tutor.coach.solver.tree import Choice, Game, Policy, best, sweep
from tutor.coach.training.cards import EVERY_HAND

SHAPE = (FAR, FAR)
Strategy = dict[Choice, Array]


def stage_of(node: Choice, kind: type[Stage] = Stage) -> Stage:
    places = COUNT ** np.arange(int(node.name[0]))
    return kind.at(node.codes[:, None] // places % COUNT)


def _floored(policy: Policy):
    return lambda node, reach: reach[:, None] * (policy(node) + np.float32(FLOOR) * node.legal)


def _second_trick_reach(game: Game, table: Policy, seat: int) -> dict[Choice, Array]:
    """What the table makes of one seat's hands, wherever the second trick can start."""
    reaches = {game[0]: EVERY_HAND[seat][None]}
    for node in game:
        if isinstance(node, Choice) and node.name[0] in "01":
            reach = reaches.pop(node)
            flow = _floored(table)(node, reach) if node.seat == seat else reach
            for actions, child, place, maps in node.edges:
                moved = maps[seat].forward(flow[:, actions] if node.seat == seat else flow)
                arrived = reaches.setdefault(child, np.zeros(child.shape(seat), np.float32))
                arrived[place] = moved.reshape(arrived[place].shape)
    return {node: reach for node, reach in reaches.items() if isinstance(node, Choice)}


def resolved(game: Game, table: Policy, iterations: int = QUICK) -> Strategy:
    choices = {node.name: node for node in game if isinstance(node, Choice)}
    strategy = {node: table(node) for node in choices.values()}
    manos, pies = (_second_trick_reach(game, table, seat) for seat in (0, 1))
    for entry in manos:
        for row, history in enumerate(entry.histories):
            if history.endswith(CARD):
                rest = card_game(stage_of(entry), history, POINTS, SHAPE)
                reach = manos[entry][row], pies[entry][row]
                book = resolve(rest, reach, table, iterations)
                for node in rest:
                    if isinstance(node, Choice) and len(node.legal) > 1:
                        whole = choices[node.name]
                        rows = [whole.histories.index(h) for h in node.histories]
                        strategy[whole][rows] = book(node)
    return strategy


def vetoed(game: Game, strategy: Strategy) -> Strategy:
    """Less the moves that the coach's own values rule out, as in `tutor.coach.mixing`."""
    by_name, kept = {node.name: mix for node, mix in strategy.items()}, dict(strategy)
    ones = card_game(opening(), "", np.ones(POINTS.shape), SHAPE)
    floored = _floored(lambda node: by_name[node.name])

    def weights(seat: int, rival) -> dict[str, Array]:
        found = {}

        def note(node: Choice, values: Array) -> Array:
            found[node.name] = abs(values[:, :1])
            return values[:, 0]

        sweep(ones, seat, EVERY_HAND[1 - seat], rival, note)
        return found

    def veto(node: Choice, values: Array) -> Array:
        top, total = best(node, values), totals[node.name]
        gaps = np.where(node.legal, top[:, None] - values, np.inf)
        mix = strategy[node] * ((gaps <= POOR * total) | (pure[node.name] < TRUSTED * total))
        first = np.arange(len(node.legal))[:, None, None] == gaps.argmin(axis=1)[:, None]
        kept[node] = mix + first * (1 - mix.sum(axis=1, keepdims=True))
        return top

    for seat in (0, 1):
        totals = weights(seat, floored)
        pure = weights(seat, lambda node, reach: reach[:, None] * by_name[node.name])
        sweep(game, seat, EVERY_HAND[1 - seat], floored, veto)
    return kept
