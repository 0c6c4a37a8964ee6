"""What one chair knows of a match. Widgets get this, never the log."""

from dataclasses import dataclass
from typing import NamedTuple

from tutor.engine.calls import Action
from tutor.engine.cards import Cards
from tutor.engine.match import DUELS
from tutor.engine.rules import Score
from tutor.engine.signs import Signs
from tutor.engine.view import View
from tutor.match.model.events import Warn
from tutor.match.model.played_hand import Help, turns_of
from tutor.questions.model.question import Grade
from tutor.text.seats import Duel


class Standing(NamedTuple):
    """How a match stands, by side."""

    score: Score = (0, 0)  # of the latest game
    won: Score = (0, 0)  # games
    points: Score = (0, 0)  # over all the games
    winner: int | None = None
    leaver: int | None = None  # the chair that forfeited


class HeardRemark(NamedTuple):
    """A piece of table talk, and when it was said."""

    number: int  # its place in the log
    chair: int
    phrase: str
    at: int  # how many of the hand's actions came before it


@dataclass(frozen=True)
class Sight:
    """One moment of a match from one chair. An onlooker's is from chair 0, with no cards."""

    chair: int
    view: View  # in a duel that they sit out, from their partner's seat and with no cards
    cards: Cards  # their own three, even then
    chairs: tuple[int, ...]  # by seat of the view
    seats: int  # of the whole table
    turn: int  # names this moment: a move is made for one turn only
    hand: int  # from 1, over all the games
    game: int  # from 1
    standing: Standing
    over: bool
    duels: tuple[Score, ...]  # in a pica-pica, the points of each so far, their side's first
    duel_follows: bool
    pica_pica_follows: bool
    signalled: Signs | None  # their own señas, once they have sent some or chosen none
    help: Help  # with the decision that is due
    # Between people
    remarks: tuple[HeardRemark, ...]  # of this hand
    timeouts: frozenset[int]  # the actions of this hand that the clock chose
    missed: tuple[int, ...]  # by chair, how many turns in a row
    deserted: bool  # the clock called it off
    # Among bots
    signing: bool  # the bots wait for their señas, or for them to send none
    owes_count: bool  # the view stops short of their count until they have said it
    announcement: Grade | None  # how they just said it
    held: Warn | None

    @property
    def legal(self) -> tuple[Action, ...]:
        """The moves that they may make now."""
        return () if self.over or self.owes_count else self.view.legal()

    @property
    def hand_over(self) -> bool:
        return self.view.table.to_act is None

    @property
    def score(self) -> Score:
        """Their side's, then the rivals'."""
        return self.own_first(self.standing.score)

    def own_first(self, by_side: Score) -> Score:
        return by_side[self.chair % 2], by_side[1 - self.chair % 2]

    @property
    def watching(self) -> bool:
        """Whether this hand is a duel between two others."""
        return self.chair not in self.chairs

    @property
    def has_moved(self) -> bool:
        """In this hand."""
        return not self.watching and bool(turns_of(self.view.table, self.view.seat))

    @property
    def under_way(self) -> bool:
        """Whether they have something in this match, and it has not ended."""
        return (self.hand > 1 or self.hand_over or self.has_moved) and not self.over

    @property
    def may_signal(self) -> bool:
        """Whether they have partners, and have sent them no seña in a hand that goes on."""
        return bool(self.view.partners) and not (self.hand_over or self.signalled)

    @property
    def duel(self) -> Duel | None:
        """Which duel of a pica-pica this hand is."""
        return Duel(len(self.duels), self.duellist(len(self.duels))) if self.duels else None

    def duellist(self, number: int) -> int:
        """How far to their right their side's player sits, in a duel of this pica-pica."""
        mano = self.chairs[0] + number - len(self.duels) - self.chair
        return (mano + mano % 2 * DUELS) % self.seats

    @property
    def has_duelled(self) -> bool:
        """Whether their own duel of this pica-pica has begun."""
        return any(self.duellist(number + 1) == 0 for number in range(len(self.duels)))
