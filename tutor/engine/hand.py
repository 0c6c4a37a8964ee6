"""A hand: its deal plus its actions."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from tutor.engine.calls import ACTIONS, Action, parse_action
from tutor.engine.cards import DECK, Card, Cards, check_distinct
from tutor.engine.counting import envido_cards, is_flor
from tutor.engine.errors import IllegalMoveError, MalformedError, quote
from tutor.engine.events import Moved, Said
from tutor.engine.rules import DEFAULT_RULES, Rules, Score, check_score
from tutor.engine.table import Setup, Table
from tutor.engine.view import View

SEATS = (2, 4)


def check_seats(seats: int) -> None:
    if type(seats) is not int or seats not in SEATS:
        raise MalformedError(f"a table has 2 or 4 seats, not {quote(seats)}")


def _parse_deal(hands: Sequence[str | Sequence[str]]) -> tuple[Cards, ...]:
    check_seats(len(hands))
    dealt = []
    for seat, hand in enumerate(hands):
        names = hand.split() if isinstance(hand, str) else hand
        if not isinstance(names, list | tuple) or len(names) != 3:
            raise MalformedError(f"seat {seat} needs three cards, not {quote(hand)}")
        dealt.append(tuple(Card(name) for name in names))
    check_distinct(sum(dealt, ()))
    return tuple(dealt)


class Hand(NamedTuple):
    """An immutable moment of a hand; `play` returns the next one.

    Seat 0 is mano, and even seats are side 0. Make one with `deal` or `from_cards`.
    """

    dealt: tuple[Cards, ...]
    held: tuple[Cards, ...]
    table: Table

    @staticmethod
    def deal(
        rng: Random, rules: Rules = DEFAULT_RULES, score: Score = (0, 0), seats: int = 2
    ) -> "Hand":
        check_seats(seats)
        cards = iter(rng.sample(DECK, 3 * seats))
        return Hand._start(tuple(zip(cards, cards, cards, strict=True)), rules, score)

    @staticmethod
    def from_cards(
        hands: Sequence[str | Sequence[str]], rules: Rules = DEFAULT_RULES, score: Score = (0, 0)
    ) -> "Hand":
        """`hands` is in seat order, each as "3o 11e 6c" or as a list of cards."""
        return Hand._start(_parse_deal(hands), rules, score)

    @staticmethod
    def _start(dealt: tuple[Cards, ...], rules: Rules, score: Score) -> "Hand":
        flors = tuple(s for s, cards in enumerate(dealt) if is_flor(cards)) if rules.flor else ()
        setup = Setup(rules, check_score(rules, score), flors)
        return Hand(dealt, dealt, Table.open(setup, len(dealt)))

    @property
    def to_act(self) -> int | None:
        return self.table.to_act

    @property
    def finished(self) -> bool:
        return self.table.to_act is None

    @property
    def points(self) -> Score:
        """What each side has won in this hand so far."""
        return self.table.points

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(event.action for event in self.table.log if isinstance(event, Moved))

    def legal(self, *, mazo: bool = True) -> tuple[Action, ...]:
        """What the seat to act may do. Play-outs leave out folding with `mazo=False`."""
        seat = self.table.to_act
        return () if seat is None else self.table.legal(self.held[seat], mazo)

    def play(self, action: str) -> "Hand":
        """The hand after the seat to act has played a card or said a call."""
        dealt, held, table = self
        seat = table.to_act or 0
        try:
            move = ACTIONS[action]
        except (KeyError, TypeError):
            move = parse_action(action)
        if move not in table.legal(held[seat]):
            reason = table.why_not(move, held[seat])
            assert reason is not None
            raise IllegalMoveError(move, reason)
        if not isinstance(move, Card):
            return Hand(dealt, held, table.after_call(seat, move, self._count))
        cards = held[seat]
        index = cards.index(move)
        held = (*held[:seat], cards[:index] + cards[index + 1 :], *held[seat + 1 :])
        return Hand(dealt, held, table.after_card(seat, move))

    def play_all(self, actions: Iterable[str]) -> "Hand":
        hand = self
        for action in actions:
            hand = hand.play(action)
        return hand

    def rewind(self, actions: int) -> "Hand":
        """This hand after only its first few actions."""
        rules, score, _ = self.table.setup
        return Hand._start(self.dealt, rules, score).play_all(self.actions[:actions])

    def view(self, seat: int) -> View:
        if not 0 <= seat < len(self.dealt):
            raise MalformedError(f"this table has no seat {seat}")
        return View(seat, self.dealt[seat], self.table, self._shown() if self.finished else ())

    def _count(self, seat: int) -> int:
        return self.table.count(self.dealt[seat])

    def _shown(self) -> Cards:
        for event in reversed(self.table.log):
            if isinstance(event, Said) and event.count is not None:
                cards = self.dealt[event.seat]
                return cards if self.table.bets.flor else envido_cards(cards)
        return ()
