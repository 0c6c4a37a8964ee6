"""A hand as one seat knows it."""

from dataclasses import dataclass

from tutor.engine.calls import Action
from tutor.engine.cards import DECK, Cards
from tutor.engine.rules import Rules
from tutor.engine.table import Table


@dataclass(frozen=True, slots=True)
class View:
    """A seat's own cards and what is public. Bots, hints and widgets get this, never the hand."""

    seat: int
    dealt: Cards
    table: Table
    shown: Cards = ()  # the cards that won the envido or flor, once the hand is over

    @property
    def rules(self) -> Rules:
        return self.table.setup.rules

    @property
    def side(self) -> int:
        return self.seat % 2

    @property
    def held(self) -> Cards:
        played = self.table.tricks.played_by(self.seat)
        return tuple(card for card in self.dealt if card not in played)

    @property
    def count(self) -> int:
        """This seat's envido, or its flor in a hand with flor."""
        return self.table.count(self.dealt)

    @property
    def unseen(self) -> Cards:
        tricks = self.table.tricks
        seen = {card for seat in range(tricks.seats) for card in tricks.played_by(seat)}
        seen.update(self.dealt, self.shown)
        return tuple(card for card in DECK if card not in seen)

    def legal(self) -> tuple[Action, ...]:
        """What this seat may do; nothing when it is not its turn."""
        return self.table.legal(self.held) if self.table.to_act == self.seat else ()
