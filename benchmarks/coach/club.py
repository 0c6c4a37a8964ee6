"""The club player as a strategy that the solver can read, for its exact exploitability."""

from functools import cache, cached_property

import numpy as np

from benchmarks.coach.as_played import SHAPE, stage_of
from tutor.coach.arrays import Array
from tutor.coach.deals import CARDS, RANK
from tutor.coach.levels import COUNT, levels_of
from tutor.coach.players import ACCEPTS_TRUCO, TOP_FOUR, TWO, club_move
from tutor.coach.reading import Reading
from tutor.coach.solver.card_game import bets_after, calls
from tutor.coach.solver.contest_game import PASS, steps
from tutor.coach.solver.stages import LAST, Stage
from tutor.coach.solver.tree import Choice
from tutor.engine.calls import Call
from tutor.engine.cards import DECK
from tutor.engine.rules import Rules
from tutor.engine.table import Setup, Table
from tutor.engine.view import View

_KEYS = np.array([1, *ACCEPTS_TRUCO.values(), TOP_FOUR]) - 1  # the levels at which its bets change


class ClubStage(Stage):
    kinds = _KEYS.searchsorted(np.arange(COUNT), "right") - 1


def _key(stage: Stage, seat: int) -> Array:
    """As a strength, by [type, batch]."""
    tricks = stage.tricks
    if len(stage.order) == LAST and seat == tricks.due:
        return _KEYS.repeat(2)[:, None] + 1
    live = [*stage.held(seat)[0].T[..., None]] if stage.order.count(seat) < 3 else []
    if tricks.current and seat != tricks.due:
        live.append(stage.sequences[None, :, -1])
    ahead = seat in tricks.results or None in tricks.results
    return np.sort(np.broadcast_arrays(*live), axis=0)[-1 if ahead else -2] + 1


def _place(stage: Stage, seat: int) -> Array:
    """Of the card that it plays, by [type, batch]."""
    tricks, held = stage.tricks, stage.held(seat)[0][..., None]
    if held.shape[1] == 1:
        return np.zeros((1, 1), np.intp)
    if tricks.current:
        led = stage.sequences[:, -1]
        cheapest = np.where(held > led, held, COUNT).min(axis=1)
        level = np.where((held == led).any(axis=1), led, held[:, 0])
        level = np.where(cheapest < COUNT, cheapest, level)
    elif not tricks.done:
        level = np.where(held[:, -1] + 1 >= TOP_FOUR, held[:, -2], held[:, -1])
    else:
        level = held[:, 0 if tricks.results[0] == seat else -1]
    return (held < level[:, None]).sum(axis=1)


def club_cards(node: Choice) -> Array:
    stage = stage_of(node, ClubStage)
    bets, key = bets_after(node.histories[0], stage), _key(stage, node.seat)
    options = calls(bets, node.seat, SHAPE)
    index = {call: len(node.legal) - len(options) + i for i, call in enumerate(options)}
    if bets.truco:
        action = np.where(
            key >= ACCEPTS_TRUCO[bets.stake], index[Call.QUIERO], index[Call.NO_QUIERO]
        )
    else:
        action = _place(stage, node.seat)
    if bets.next_truco in index:
        needs = TWO if bets.next_truco is Call.TRUCO else TOP_FOUR
        action = np.where(key >= needs, index[bets.next_truco], action)
    chosen = (np.arange(len(node.legal))[:, None, None] == action).astype(np.float32)
    return np.broadcast_to(chosen, (len(node.histories), len(chosen), *node.shape(node.seat)[1:]))


@cache
def _contest_mix(name: str) -> Array:
    """Asks the player itself, with one hand of each count."""
    line = tuple(PASS if step == "-" else Call(step) for step in name.split())
    table = Table.open(Setup(Rules(), (0, 0), ()), 2)
    for step in line:
        table = table.after_call(table.to_act, step or Call.TRUCO, None)
    examples = CARDS[np.unique(RANK[False], return_index=True)[1]]
    moves = [club_move(View(table.to_act, tuple(DECK[i] for i in h), table)) for h in examples]
    taken = [
        move if (move in steps(line) and table.bets.contest) or move is Call.ENVIDO else PASS
        for move in moves
    ]
    return np.array([[move is step for move in taken] for step in steps(line)], np.float32)


def club_envido(node: Choice) -> Array:
    return _contest_mix(node.name)[None, ..., None].repeat(len(node.codes), axis=3)


class ClubReading(Reading):
    folds, book = False, staticmethod(club_cards)
    shape = SHAPE

    @cached_property
    def stage(self) -> Stage:
        return ClubStage.at(levels_of(self.played)[None])

    @property
    def contest_book(self):
        return club_envido, np.zeros(1, np.intp)

    def shipped_book(self, opened: bool):
        return club_cards
