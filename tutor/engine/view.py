"""A hand as one seat knows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tutor.engine.calls import Action
from tutor.engine.cards import DECK, Card, CardRow, Cards, as_row, strength
from tutor.engine.events import Said
from tutor.engine.rules import Rules, Score
from tutor.engine.signs import Sign, Signs
from tutor.engine.table import Table


@dataclass(frozen=True, slots=True)
class View:
    """A seat's own cards and what is public. Bots, hints and widgets get this, never the hand."""

    seat: int
    dealt: Cards  # none for a player who only watches a duel from this seat
    table: Table
    shown: Cards = ()  # the cards that won the envido or flor, once the hand is over
    signs: tuple[Signs, ...] = ()  # by seat, of this side only; a seña may be false

    def with_signs(self, sent: Mapping[int, Sequence[Sign]]) -> "View":
        """This view with the señas that each seat sent. Those of the other side are not seen."""
        seats = range(self.table.tricks.seats)
        signs = tuple(tuple(sent.get(s, ())) if s % 2 == self.side else () for s in seats)
        return replace(self, signs=signs if self.partners and any(signs) else ())

    def signs_of(self, seat: int) -> Signs:
        return self.signs[seat] if self.signs else ()

    @property
    def partners(self) -> tuple[int, ...]:
        return tuple(s for s in range(self.side, self.table.tricks.seats, 2) if s != self.seat)

    @property
    def rivals(self) -> tuple[int, ...]:
        return tuple(range(1 - self.side, self.table.tricks.seats, 2))

    @property
    def rules(self) -> Rules:
        return self.table.setup.rules

    @property
    def side(self) -> int:
        return self.seat % 2

    @property
    def is_mano(self) -> bool:
        """Whether this seat leads the first trick, and so wins ties."""
        return self.seat == 0

    @property
    def score(self) -> Score:
        """The match's score, this seat's side first, with what this hand has paid so far."""
        score = self.table.score
        return score[self.side], score[1 - self.side]

    @property
    def points(self) -> Score:
        """What each side has won in this hand so far, this seat's side first."""
        points = self.table.points
        return points[self.side], points[1 - self.side]

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None once the hand is over."""
        return self.table.to_act

    @property
    def finished(self) -> bool:
        """Whether the hand is over."""
        return self.table.to_act is None

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every card played and call made so far, in order."""
        return self.table.actions

    @property
    def stake(self) -> int:
        """What the tricks are worth: 1, or 2, 3 or 4 once a truco call is accepted."""
        return self.table.bets.stake

    @property
    def pending(self) -> str | None:
        """The call that waits for an answer, like "truco", "envido" or "flor", or None."""
        return self.table.pending

    @property
    def results(self) -> tuple[str, ...]:
        """How each finished trick went for this seat's side: "won", "lost" or "parda"."""
        names = {self.side: "won", 1 - self.side: "lost", None: "parda"}
        return tuple(names[side] for side in self.table.tricks.results)

    @property
    def to_beat(self) -> Card | None:
        """The rivals' best card in the open trick, or None if they have not played to it."""
        tricks = self.table.tricks
        theirs = tricks.current[(1 - self.side - tricks.leader) % 2 :: 2]
        return max(theirs, key=strength, default=None)

    @property
    def rival_count(self) -> int | None:
        """The best envido or flor that a rival has said aloud, or None."""
        said = (event for event in self.table.log if isinstance(event, Said))
        counts = [e.count for e in said if e.seat % 2 != self.side and e.count is not None]
        return max(counts, default=None)

    @property
    def held(self) -> CardRow:
        played = self.table.tricks.played_by(self.seat)
        return as_row([card for card in self.dealt if card not in played])

    @property
    def count(self) -> int:
        """This seat's envido, or its flor in a hand with flor."""
        return self.table.count(self.dealt)

    @property
    def face_up(self) -> CardRow:
        """The cards of this deal that everyone has seen."""
        tricks, seen = self.table.tricks, self.table.setup.seen
        played = (card for trick in tricks.done for card in trick.cards)
        return as_row(dict.fromkeys((*seen, *played, *tricks.current, *self.shown)))

    @property
    def unseen(self) -> CardRow:
        seen = {*self.face_up, *self.dealt}
        return as_row([card for card in DECK if card not in seen])

    def legal(self) -> tuple[Action, ...]:
        """What this seat may do; nothing when it is not its turn."""
        return self.table.legal(self.held) if self.table.to_act == self.seat and self.dealt else ()
