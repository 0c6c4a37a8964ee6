"""Who takes a trick, who leads the next, and who takes the hand."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from tutor.engine.cards import Card, Cards

Results = tuple[int | None, ...]  # the side that took each trick; None is a parda


class Trick(NamedTuple):
    leader: int
    cards: Cards  # in the order played
    winner: int | None  # a seat; None is a parda

    @property
    def next_leader(self) -> int:
        return self.leader if self.winner is None else self.winner


def judge_trick(leader: int, cards: Cards) -> Trick:
    seats, best = len(cards), 0
    winner = None
    for seat, card in enumerate(cards, leader):
        if card.strength > best:
            best, winner = card.strength, seat % seats
        elif card.strength == best and winner is not None and (seat - winner) % 2:
            winner = None
    return Trick(leader, cards, winner)


class Decider(Enum):
    """The rule that settles a hand."""

    TWO_TRICKS = auto()
    FIRST_TRICK = auto()  # a later trick was parda
    AFTER_PARDA = auto()  # the first trick was parda, so the first one won decides
    MANO = auto()  # three pardas


class HandResult(NamedTuple):
    side: int
    decider: Decider


@cache
def judge_hand(results: Results) -> HandResult | None:
    """Who takes the hand after these tricks, or None while another must be played."""
    if len(results) < 2:
        return None
    first, last = results[0], results[-1]
    if first is None:
        if last is not None:
            return HandResult(last, Decider.AFTER_PARDA)
        return HandResult(0, Decider.MANO) if len(results) == 3 else None
    if last is None:
        return HandResult(first, Decider.FIRST_TRICK)
    return HandResult(last, Decider.TWO_TRICKS) if results.count(last) == 2 else None


class Tricks(NamedTuple):
    """The cards on the table."""

    seats: int
    done: tuple[Trick, ...] = ()
    results: Results = ()
    current: Cards = ()
    due: int = 0  # the seat whose card comes next

    @property
    def leader(self) -> int:
        return self.done[-1].next_leader if self.done else 0

    def pie(self, side: int) -> int:
        """That side's last seat."""
        return self.seats - 2 + side

    def has_played(self, seat: int) -> bool:
        return bool(self.done) or seat < len(self.current)

    def played_by(self, seat: int) -> Cards:
        """That seat's cards on the table, trick by trick."""
        seats, done = self.seats, self.done
        played = tuple([trick.cards[(seat - trick.leader) % seats] for trick in done])
        place = (seat - self.leader) % seats
        return played + self.current[place : place + 1]

    def after(self, card: Card) -> "Tricks":
        seats, done, results, current, due = self
        current += (card,)
        if len(current) < seats:
            return Tricks(seats, done, results, current, (due + 1) % seats)
        trick = judge_trick(self.leader, current)
        side = None if trick.winner is None else trick.winner % 2
        return Tricks(seats, (*done, trick), (*results, side), (), trick.next_leader)
