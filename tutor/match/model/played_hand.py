"""A hand as one person played it, with the help and the señas that they had, ready to be judged."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from tutor.coach.tips import follows_tip
from tutor.engine.calls import Action
from tutor.engine.events import Moved
from tutor.engine.hand import Hand
from tutor.engine.signs import Signs
from tutor.engine.table import Table
from tutor.engine.view import View
from tutor.match.model.events import MOVE_STEP


def turns_of(table: Table, seat: int) -> list[int]:
    """How many actions came before each of that seat's."""
    moves = (event for event in table.log if isinstance(event, Moved))
    return [at for at, move in enumerate(moves) if move.seat == seat]


class Help(NamedTuple):
    """What a player was given before one decision."""

    hint: int = 0  # the furthest step shown
    warned: tuple[Action, ...] = ()


class PlayedHand(NamedTuple):
    """One seat's play of a hand. An `at` or a `_from` counts the actions before something."""

    hand: Hand
    seat: int
    help: Mapping[int, Help] = {}  # by `at`
    signs: tuple[Signs, ...] = ()  # by seat, of their side
    own_from: int = 0  # when they sent their señas
    partner_from: int = 0  # and the next of their side
    second_partner_from: int = 0  # and the third, in a side of three
    timeouts: frozenset[int] = frozenset()  # each `at` where the clock moved for them
    first_try: "PlayedHand | None" = None  # as it stood when they first took a move back
    count_said: str | None = None  # what they said their count was, if they said it themselves
    rivals: tuple[str, ...] = ()  # the bots that they played against in that match
    place: str = ""  # at a table: its match, their chair and the number of its deal

    def view(self, at: int) -> View:
        """What they knew then, with only the señas that had been sent."""
        times, seats = (self.own_from, self.partner_from, self.second_partner_from), len(self.signs)
        signs = tuple(
            sent if at >= times[(sender - self.seat) % seats // 2] else ()
            for sender, sent in enumerate(self.signs)
        )
        return replace(self.hand.rewind(at).view(self.seat), signs=signs if any(signs) else ())

    @property
    def turns(self) -> list[int]:
        """The `at` of each move that they chose themselves."""
        return [at for at in turns_of(self.hand.table, self.seat) if at not in self.timeouts]

    @property
    def hints(self) -> int:
        """How many decisions had any step of a hint."""
        return sum(bool(given.hint) for given in self.help.values())

    def is_tipped(self, view: View, action: Action) -> bool:
        """Whether they are told to make that move against one of their rivals."""
        return any(follows_tip(rival, view, action) for rival in self.rivals)

    def help_at(self, at: int) -> tuple[Action, bool]:
        """The move that they chose first, and whether a hint had shown them the best."""
        given = self.help.get(at, Help())
        return next(iter(given.warned), self.hand.actions[at]), given.hint >= MOVE_STEP
