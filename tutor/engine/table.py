"""The public side of a hand, and how each action changes it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tutor.engine import stakes
from tutor.engine.bets import Bets, Waiting, after_call, legal_calls, refusal
from tutor.engine.calls import FLOR_CALLS, Action, Call, MoveRow
from tutor.engine.cards import Card, Cards
from tutor.engine.counting import announce, envido_of, flor_of
from tutor.engine.errors import Refusal
from tutor.engine.events import Cause, Event, Moved, SangFlor, Scored
from tutor.engine.rules import Rules, Score, falta_value
from tutor.engine.tricks import Tricks, judge_hand

# There are few of these events and they are frozen, so every hand shares them.
_moved = cache(Moved)
_scored = cache(Scored)

_NO_BETS = Bets()
_MAZO = (Call.MAZO,)
_FLOR_CALLS = frozenset(FLOR_CALLS)
_ANSWERS = frozenset((Call.QUIERO, Call.NO_QUIERO, Call.MAZO))


class Setup(NamedTuple):
    """What is fixed once the cards are dealt."""

    rules: Rules
    score: Score  # by side, before this hand
    flors: tuple[int, ...]  # the seats that announced one
    duel: bool = False  # one of the three of a pica-pica
    seen: Cards = ()  # left face up by the earlier duels of the deal

    def falta(self, winner: int) -> int:
        """What an accepted falta pays to that side in this hand, before the cap."""
        return stakes.DUEL_FALTA if self.duel else falta_value(self.rules, self.score, winner)


class Table(NamedTuple):
    """Everything that all seats know. It holds no hidden card."""

    setup: Setup
    tricks: Tricks
    bets: Bets
    log: tuple[Event, ...]
    points: Score  # by side, won in this hand
    to_act: int | None  # None once the hand or the match is over

    @staticmethod
    def open(setup: Setup, seats: int) -> "Table":
        """The table before the first action, with any flor announced."""
        flors = setup.flors
        if not flors:
            return Table(setup, Tricks(seats), _NO_BETS, (), (0, 0), 0)
        log = tuple(SangFlor(seat) for seat in flors)
        rivals = [seat for seat in flors if (seat - flors[0]) % 2]
        if rivals:
            bets = Bets(flor=True, contest=Waiting(flors[0], rivals[0]))
            return Table(setup, Tricks(seats), bets, log, (0, 0), rivals[0])
        table = Table(setup, Tricks(seats), Bets(flor=True), log, (0, 0), 0)
        return table._award(flors[0] % 2, stakes.LONE_FLOR, Cause.FLOR_ALONE)

    @property
    def score(self) -> Score:
        """The match score by side, with this hand's points so far."""
        before = self.setup.score
        return before[0] + self.points[0], before[1] + self.points[1]

    @property
    def match_over(self) -> bool:
        return self.setup.rules.target in self.score

    @property
    def pending(self) -> str | None:
        """The call that is to be answered. A flor is no `Call`, since nobody chooses to say it."""
        bets = self.bets
        if self.to_act is None:
            return None
        if bets.contest:
            return bets.chain[-1] if bets.chain else "flor"
        return bets.waiting_truco

    @property
    def actions(self) -> MoveRow:
        return MoveRow(event.action for event in self.log if isinstance(event, Moved))

    @property
    def turn(self) -> str:
        """Whose turn it is, for a repr."""
        if self.to_act is None:
            return "over"
        return f"seat {self.to_act} to " + (f"answer {self.pending}" if self.pending else "act")

    def lacks(self, side: int) -> int:
        return self.setup.rules.target - self.setup.score[side] - self.points[side]

    def legal(self, held: Cards, mazo: bool = True) -> tuple[Action, ...]:
        """What the seat to act may do, given the cards that it still holds."""
        seat, bets = self.to_act, self.bets
        if seat is None:
            return ()
        calls = legal_calls(bets, seat, self.tricks.has_played(seat))
        if mazo:
            calls += _MAZO
        return calls if bets.contest or bets.truco else held + calls

    def why_not(self, action: Action, held: Cards) -> Refusal | None:
        """Why the seat to act may not do this, or None if it may."""
        seat = self.to_act
        if seat is None:
            return Refusal.MATCH_OVER if self.match_over else Refusal.HAND_OVER
        if isinstance(action, Card):
            if action not in held:
                played = action in self.tricks.played_by(seat)
                return Refusal.CARD_ALREADY_PLAYED if played else Refusal.CARD_NOT_HELD
            return Refusal.CALL_WAITS if self.bets.contest or self.bets.truco else None
        if action in _FLOR_CALLS and not self.setup.rules.flor:
            return Refusal.FLOR_NOT_PLAYED
        return refusal(self.bets, action, seat, self.tricks.has_played(seat))

    def count(self, cards: Cards) -> int:
        """What these three cards would announce in this hand."""
        return flor_of(cards) if self.bets.flor else envido_of(cards)

    def contest_value(self, winner: int) -> int:
        """What the envido or flor chain pays `winner` if accepted, before the cap."""
        value = stakes.chain_accepted(self.bets.chain, self.bets.flor)
        return value or self.setup.falta(winner)

    def after_card(self, seat: int, card: Card) -> "Table":
        tricks = self.tricks.after(card)
        log = (*self.log, _moved(seat, card))
        table = Table(self.setup, tricks, self.bets, log, self.points, tricks.due)
        verdict = judge_hand(tricks.results)
        if verdict is None:
            return table
        return table._award(verdict.side, self.bets.stake, Cause.TRICKS, ends=True)

    def after_call(self, seat: int, call: Call, count: Callable[[int], int]) -> "Table":
        """`count` gives a seat's envido or flor, and is asked only after a quiero."""
        before, tricks = self.bets, self.tricks
        bets = after_call(before, call, seat, tricks.seats)
        waiting = bets.contest or bets.truco
        to_act = waiting.answerer if waiting else tricks.due
        log = (*self.log, _moved(seat, call))
        table = Table(self.setup, tricks, bets, log, self.points, to_act)
        if call not in _ANSWERS:
            return table
        if call is Call.QUIERO:
            return table._compare_counts(count) if before.contest else table

        rival = 1 - seat % 2
        if before.contest:
            cause = Cause.FLOR_REFUSED if bets.flor else Cause.ENVIDO_REFUSED
            table = table._award(rival, stakes.chain_refused(bets.chain, bets.flor), cause)
        if call is Call.NO_QUIERO:
            if before.contest:
                return table
            return table._award(rival, bets.stake, Cause.TRUCO_REFUSED, ends=True)
        table = table._award(rival, bets.stake, Cause.MAZO, ends=True)
        if self.setup.rules.mazo_penalty and not self.log:  # an announced flor is in the log too
            table = table._award(rival, 1, Cause.MAZO_PENALTY, ends=True)
        return table

    def _compare_counts(self, count: Callable[[int], int]) -> "Table":
        seats = self.setup.flors or range(self.tricks.seats)
        said, winner = announce([(seat, count(seat)) for seat in seats])
        cause = Cause.FLOR_WON if self.bets.flor else Cause.ENVIDO_WON
        return self._award(winner % 2, self.contest_value(winner % 2), cause, said=said)

    def _award(
        self, side: int, value: int, cause: Cause, ends: bool = False, said: tuple[Event, ...] = ()
    ) -> "Table":
        lacks = self.lacks(side)
        if lacks == 0:
            return self
        if value >= lacks:
            value, ends = lacks, True
        first, second = self.points
        points = (first, second + value) if side else (first + value, second)
        log = (*self.log, *said, _scored(side, value, cause))
        return Table(self.setup, self.tricks, self.bets, log, points, None if ends else self.to_act)
