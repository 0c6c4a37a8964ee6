"""A match: hands in a row, with mano moving on, until a team reaches the target."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tutor.engine.errors import IllegalMoveError, MalformedError, Refusal
from tutor.engine.hand import Hand
from tutor.engine.rules import DEFAULT_RULES, Rules, Score
from tutor.engine.view import View


@dataclass(frozen=True, slots=True)
class Match:
    """An immutable moment of a match.

    Players keep their number while seats rotate. Even players are team 0, and player 0 is
    mano in the first hand.
    """

    hands: tuple[Hand, ...]

    @staticmethod
    def start(rng: Random, rules: Rules = DEFAULT_RULES, seats: int = 2) -> "Match":
        return Match((Hand.deal(rng, rules, seats=seats),))

    @property
    def hand(self) -> Hand:
        """The hand being played, or the one that just ended."""
        return self.hands[-1]

    @property
    def mano(self) -> int:
        """The player in seat 0."""
        return (len(self.hands) - 1) % len(self.hand.dealt)

    @property
    def to_act(self) -> int | None:
        """The player to act; None between hands and after the match."""
        seat = self.hand.to_act
        return None if seat is None else (seat + self.mano) % len(self.hand.dealt)

    @property
    def score(self) -> Score:
        """By team."""
        first, second = self.hand.table.score
        return (second, first) if self.mano % 2 else (first, second)

    @property
    def winner(self) -> int | None:
        """The team that reached the target."""
        table = self.hand.table
        return self.score.index(table.setup.rules.target) if table.match_over else None

    def view(self, player: int) -> View:
        seats = len(self.hand.dealt)
        if not 0 <= player < seats:
            raise MalformedError(f"this match has no player {player}")
        return self.hand.view((player - self.mano) % seats)

    def play(self, action: str) -> "Match":
        return self.with_hand(self.hand.play(action))

    def with_hand(self, hand: Hand) -> "Match":
        """This match with its current hand at another moment."""
        return Match((*self.hands[:-1], hand))

    def deal(self, rng: Random) -> "Match":
        """The match with its next hand dealt."""
        return self.followed_by(Hand.deal(rng, seats=len(self.hand.dealt)).dealt)

    def followed_by(self, hands: Sequence[str | Sequence[str]]) -> "Match":
        """The match with these cards as its next hand, in that hand's seat order."""
        table = self.hand.table
        if table.match_over:
            raise IllegalMoveError("deal", Refusal.MATCH_OVER)
        if not self.hand.finished:
            raise IllegalMoveError("deal", Refusal.HAND_NOT_OVER)
        first, second = table.score
        return Match((*self.hands, Hand.from_cards(hands, table.setup.rules, (second, first))))
