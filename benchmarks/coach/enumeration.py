"""What can still happen in a hand, from one seat's view. It uses the engine and none of the coach.

A seat's possible hands are an array of bit sets, which its cards narrow down as it plays them.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.engine.cards import DECK, Card, Cards, strength
from tutor.engine.counting import envido_of, flor_of, one_suit
from tutor.engine.events import Said
from tutor.engine.tricks import Tricks, judge_hand
from tutor.engine.view import View

Ints = NDArray[np.int64]
_BIT = {card: 1 << place for place, card in enumerate(sorted(DECK, key=strength))}


def _bits(cards: Cards) -> int:
    return sum(_BIT[card] for card in set(cards))


def _cards(bits: int) -> list[Card]:
    """Weakest first."""
    return [card for card, bit in _BIT.items() if bits & bit]


@cache
def _every_hand() -> Ints:
    """Each one's cards, its envido, and its flor or 0."""
    hands = combinations(DECK, 3)
    return np.array([(_bits(h), envido_of(h), one_suit(h) * flor_of(h)) for h in hands]).T


def _possible(view: View, seat: int) -> tuple[Ints, Ints]:
    """The unplayed cards and the count of each hand that the seat could have been dealt."""
    table, (hands, envidos, flors) = view.table, _every_hand()
    played, counts = _bits(table.tricks.played_by(seat)), flors if table.bets.flor else envidos
    fits = hands & _bits((*view.dealt, *view.face_up)) == played
    if view.rules.flor:
        fits &= (flors > 0) == (seat in table.setup.flors)
    best = 0
    for said in (event for event in table.log if isinstance(event, Said)):
        if said.seat == seat:
            fits &= counts <= best if said.count is None else counts == said.count
        best = said.count or best
    return hands[fits] ^ played, counts[fits]


def count_is_certain(view: View) -> bool:
    """No rival can have a better envido or flor than this seat's own."""
    most = {seat: _possible(view, seat)[1].max() for seat in view.rivals}
    return all((view.count, -view.seat) > (count, -seat) for seat, count in most.items())


class Play(NamedTuple):
    """A moment of the card play, with the hands that each other seat could still hold."""

    seat: int
    held: Cards
    tricks: Tricks
    others: Mapping[int, Ints]

    @staticmethod
    def of(view: View) -> "Play":
        others = {seat: _possible(view, seat)[0] for seat in (*view.partners, *view.rivals)}
        return Play(view.seat, view.held, view.table.tricks, others)

    def after(self, card: Card) -> "Play":
        bit, due = _BIT[card], self.tricks.due
        others = {
            seat: hands[hands & bit > 0] ^ bit if seat == due else hands[hands & bit == 0]
            for seat, hands in self.others.items()
        }
        held = tuple(other for other in self.held if other != card)
        return Play(self.seat, held, self.tricks.after(card), others)

    def is_certain(self) -> bool:
        """This seat can take the hand, whatever the others hold and however they play."""
        return not self._reaches(1 - self.seat % 2)

    def is_alive(self) -> bool:
        """Some deal can be won: heads-up against the best play, and in teams against any."""
        if len(self.others) > 1:
            return self._reaches(self.seat % 2)
        [(rival, hands)] = self.others.items()
        deals = (self._replace(others={rival: hand}) for hand in _distinct(hands))
        return any(deal.is_certain() for deal in deals)

    def _reaches(self, side: int) -> bool:
        """Whether that side can get the hand, if all play for that but this seat, for its own."""
        if not all(map(len, self.others.values())):
            return False
        if verdict := judge_hand(self.tricks.results):
            return verdict.side == side
        due = self.tricks.due
        options = {s: _cards(int(np.bitwise_or.reduce(hands))) for s, hands in self.others.items()}
        if not self._hopes(side, options, self.tricks, frozenset()):
            return False
        if due == self.seat:
            helps = any if side == due % 2 else all
            return helps(self.after(card)._reaches(side) for card in self.held)
        cards = options[due][:: -1 if due % 2 == side else 1]
        return any(self.after(card)._reaches(side) for card in cards)

    def _hopes(
        self, side: int, options: Mapping[int, list[Card]], tricks: Tricks, spent: frozenset[Card]
    ) -> bool:
        """The same in an easier game, which prunes the search.

        Any seat may play its worst card again and again, and that side's may play their best.
        """
        if verdict := judge_hand(tricks.results):
            return verdict.side == side
        due = tricks.due
        if due != self.seat and self._hopes(side, options, tricks.after(options[due][0]), spent):
            return True
        cards = self.held if due == self.seat else options[due][-3:] if due % 2 == side else ()
        helps = any if due % 2 == side or due != self.seat else all
        return helps(
            self._hopes(side, options, tricks.after(card), spent | {card})
            for card in cards
            if card not in spent
        )


def _distinct(hands: Ints) -> Iterator[Ints]:
    """One of each set of strengths, the weak ones first."""
    seen = set()
    for hand in np.sort(hands):
        if (strengths := tuple(map(strength, _cards(int(hand))))) not in seen:
            seen.add(strengths)
            yield np.array([hand])
