"""When the cards in sight and the counts said have already decided a hand of teams."""

from functools import lru_cache
from itertools import permutations

import numpy as np

from tutor.coach.hand_arrays import CARDS, possible
from tutor.coach.teams.open_trick import OpenTrick
from tutor.engine.cards import DECK, Card, strength
from tutor.engine.tricks import Results, judge_hand
from tutor.engine.view import View


@lru_cache(maxsize=16)
def _may_hold(view: View, seat: int) -> frozenset[Card]:
    cards = frozenset(DECK[place] for place in np.unique(CARDS[possible(view, seat)]))
    return cards - {*view.table.tricks.played_by(seat)}


def _taker(results: Results, side: int, ours: list[int], theirs: list[int]) -> int | None:
    """Once the remaining tricks have been played with those strengths as each side's best."""
    for our, their in zip(ours, theirs, strict=True):
        results += (None if our == their else side ^ (our < their),)
        if verdict := judge_hand(results):
            return verdict.side
    return None


@lru_cache(maxsize=4)
def _lines(view: View, seats: tuple[int, ...], top: bool) -> set[tuple[int, ...]]:
    """What those seats can add to each trick that is left: at the most, or else at the least."""
    tricks = view.table.tricks
    left = 3 - len(tricks.done)
    due = [seat for seat in seats if len(tricks.played_by(seat)) == len(tricks.done)]
    if not top:
        least = {s: min(map(strength, _may_hold(view, s)), default=0) for s in seats}
        now = max((least[seat] for seat in due), default=0)
        return {(now, *[max(least.values())] * (left - 1))}
    now = max((card.strength for seat in due for card in _may_hold(view, seat)), default=0)
    cards = frozenset().union(*(_may_hold(view, seat) for seat in seats))
    best = [*sorted(map(strength, cards), reverse=True), 0, 0, 0][:left]
    return {(min(first, now), *later) for first, *later in permutations(best)}


def certain(view: View, card: Card | None) -> int | None:
    """The side that takes the hand wherever the unseen cards are, if there is one.

    `card` is this seat's for the open trick, or None if it is on the table already.
    """
    trick, side, results = OpenTrick(view), view.side, view.table.tricks.results
    ours = max((c.strength for c in (trick.ours, card) if c), default=0)
    theirs = trick.theirs.strength if trick.theirs else 0

    def takers(later: tuple[int, ...], lucky: bool) -> set[int | None]:
        return {
            _taker(results, side, [*map(max, (ours, *later), help_)], [max(theirs, now), *rest])
            for help_ in _lines(view, view.partners, lucky)
            for now, *rest in _lines(view, view.rivals, not lucky)
        }

    orders = [*permutations(c.strength for c in view.held if c != card)]
    if any(takers(later, lucky=False) == {side} for later in orders):
        return side
    return None if any(side in takers(later, lucky=True) for later in orders) else 1 - side
