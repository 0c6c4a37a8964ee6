"""Terms whose mean is zero, which take most of the noise out of a sampled best response."""

from collections.abc import Callable

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import COUNTS, RANK, TYPE
from tutor.coach.equity import lacks_after
from tutor.coach.levels import TYPES
from tutor.coach.solver.card_game import bets_after, calls
from tutor.coach.solver.contest_game import PASS, contest_game, steps
from tutor.coach.solver.tree import Choice, Game, Policy, evaluate, sweep
from tutor.coach.valuing import Valuer
from tutor.engine.calls import ENVIDO_CALLS, Action, Call
from tutor.engine.cards import LEVELS, Card

_CALLS = (*ENVIDO_CALLS, Call.TRUCO)
# The responder's worth against these real hands; the first move is made for them, if one is given.
Worth = Callable[[Array, Action | None], float]


def _fixed_response(game: Game, seat: int, reach: Array, book: Policy):
    """A best response to that range, then held still, so that its value is linear in the range."""
    own, theirs = {}, {}

    def rival(node: Choice, reach: Array) -> Array:
        theirs[node] = book(node)
        return reach[:, None] * theirs[node]

    def choose(node: Choice, values: Array) -> Array:
        own[node] = np.arange(len(node.legal))[:, None, None] == values.argmax(axis=1)[:, None]
        return values.max(axis=1)

    def value(reach: Array, first: Array | None) -> Array:
        mixes = {**own, **theirs}
        if first is not None:
            mixes[game[0]] = (np.arange(len(game[0].legal))[:, None] == first)[None, ..., None]
        return evaluate(game, seat, reach, mixes.__getitem__, mixes.__getitem__)[0]

    sweep(game, seat, reach, rival, choose)
    return value


def _cards(valuer: Valuer, base: float, book: Policy) -> Worth:
    reading, seat = valuer.reading, valuer.view.seat
    game = valuer.card_game(reading.equity.payoffs(reading.lacks) - base)
    value = _fixed_response(game, seat, valuer.card_reach(valuer.rivals), book)
    options = calls(bets_after(reading.history, reading.stage), 1 - seat, reading.shape)

    def worth(hands: Array, move: Action | int | None) -> float:
        first = None
        if isinstance(move, Card):
            first = reading.places(1 - seat, move)
        elif isinstance(move, int):
            first = np.array([move])
        elif move and not reading.in_contest(move):
            first = np.array([len(game[0].legal) - len(options) + options.index(move)])
        return float(value(valuer.card_reach(hands), first)[valuer.kind, 0])

    return worth


def _contest(valuer: Valuer, base: float, against: Array) -> Worth:
    reading, size = valuer.reading, len(COUNTS[False])
    if not reading.contest_is_live:
        return lambda _hands, _move: 0.0
    rules, score, *_ = reading.table.setup
    book, code = reading.contest_book

    def prize(side: int, points: int | None) -> Array:
        return np.array(
            [reading.equity.before_cards(lacks_after(rules, score, side, points)) - base]
        )

    def reach(hands: Array) -> Array:
        return np.bincount(RANK[False], hands, size)[:, None]

    game = contest_game(np.ones((size, size)), prize, code, reading.line)
    value = _fixed_response(game, valuer.view.seat, reach(against), book)

    def worth(hands: Array, move: Action | None) -> float:
        step = move if move and reading.in_contest(move) else PASS
        first = np.array([steps(reading.line).index(step)]) if move else None
        return float(value(reach(hands), first)[RANK[False][valuer.index], 0])

    return worth


def _first_luck(before: Valuer, action: Action, after: Valuer, base: float) -> float:
    """Mano's first move belongs to both games, and decides which table the cards follow."""
    reading, hands = before.reading, before.rivals
    passed, opened = (_cards(before, base, reading.shipped_book(o)) for o in (False, True))
    first = reading.first_move
    fold = base - reading.equity.after(reading.lacks[0], reading.lacks[1] - 1)

    def share(worth: Worth, chance: Array, move) -> float:
        total = hands @ chance
        return total * worth(hands * chance / total, move) if total > 0 else 0

    # The envido is answered according to the level of the lead, so each has its own response.
    moves = {level[0]: first.of(level[0]) for level in LEVELS} | {c: first.of(c) for c in _CALLS}
    contests = {move: _contest(before, base, hands * chance) for move, chance in moves.items()}
    levels, each = TYPES[3][TYPE].T, np.arange(len(TYPE))
    distinct = np.diff(levels, axis=0, prepend=-1) > 0
    passes = [*(first.leads[levels, each] * distinct), first.of(Call.TRUCO)]
    expected = (
        hands @ first.of(Call.MAZO) * fold
        + sum(share(passed, chance, place) for place, chance in enumerate(passes))
        + share(opened, sum(map(first.of, ENVIDO_CALLS)), None)
        + sum(share(contests[move], chance, move) for move, chance in moves.items())
    )
    if action is Call.MAZO:
        return fold - expected
    cards = opened if action in ENVIDO_CALLS else passed
    contest = contests[LEVELS[-action.strength][0] if isinstance(action, Card) else action]
    return cards(after.rivals, action) + contest(after.rivals, action) - expected


def luck(before: Valuer, action: Action, after: Valuer) -> float:
    """How much better this step went for the responder than was to be expected."""
    reading = before.reading
    own, base = reading.table.to_act == before.view.seat, reading.equity.before_cards(reading.lacks)
    if own and not (reading.table.bets.contest and action is Call.QUIERO):
        return 0.0  # nothing was left to chance
    if not reading.table.log:
        return _first_luck(before, action, after, base)
    return sum(
        worth(after.rivals, action) - worth(before.rivals, action if own else None)
        for worth in (_cards(before, base, reading.book), _contest(before, base, before.rivals))
    )
