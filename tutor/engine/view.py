"""A hand as one seat knows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tutor.engine.calls import MoveRow
from tutor.engine.cards import DECK, NO_CARDS, Card, CardRow, as_row, strength
from tutor.engine.counting import envido_count, flor_count
from tutor.engine.events import Said
from tutor.engine.notebook import attribute_help, picture
from tutor.engine.rules import Rules, Score
from tutor.engine.signs import Sign, Signs
from tutor.engine.table import Table


@attribute_help
@dataclass(frozen=True, slots=True)
class View:
    """A hand as one seat knows it: its own cards, and what is public. Get one from `hand.view()`.

    A bot is a function that takes a view and returns one of `view.legal()`. Most read `held`,
    `count`, `to_beat`, `pending`, `results`, `stake`, `score` and `is_mano`.

    Attributes:
        seat: Whose view it is. Seat 0 is mano.
        dealt: This seat's three cards, played or not; none for one who only watches a duel.
        table: The engine's own record of all that is public.
        shown: The cards that won the envido or the flor, once the hand is over.
        signs: By seat, the señas that this side has sent. A seña may be false.

    >>> from tutor.engine import Hand
    >>> view = Hand.from_cards(["7o 6o 1e", "3b 12c 4c"]).play("6o").view()
    >>> view.to_beat, view.count, min(card for card in view.held if card > view.to_beat)
    ('6o', 24, '12c')
    """

    seat: int
    dealt: CardRow
    table: Table
    shown: CardRow = NO_CARDS
    signs: tuple[Signs, ...] = ()

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}, {str(self.held) or 'no cards'}: {self.table.turn}>"

    _repr_mimebundle_ = picture

    def with_signs(self, sent: Mapping[int, Sequence[Sign]]) -> "View":
        """This view with the señas that each seat sent. Those of the other side are not seen."""
        seats = range(self.table.tricks.seats)
        signs = tuple(tuple(sent.get(s, ())) if s % 2 == self.side else () for s in seats)
        return replace(self, signs=signs if self.partners and any(signs) else ())

    def signs_of(self, seat: int) -> Signs:
        """The señas that a seat of this side has sent."""
        return self.signs[seat] if self.signs else ()

    @property
    def partners(self) -> tuple[int, ...]:
        """The other seats of this side; none heads-up."""
        return tuple(s for s in range(self.side, self.table.tricks.seats, 2) if s != self.seat)

    @property
    def rivals(self) -> tuple[int, ...]:
        """The seats of the other side."""
        return tuple(range(1 - self.side, self.table.tricks.seats, 2))

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self.table.setup.rules

    @property
    def side(self) -> int:
        """0 for mano's side, and 1 for the other."""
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
    def actions(self) -> MoveRow:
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
        """The cards that this seat has not yet played. `max(view.held)` is the strongest."""
        played = self.table.tricks.played_by(self.seat)
        return as_row([card for card in self.dealt if card not in played])

    @property
    def count(self) -> int:
        """This seat's envido, or its flor if it announced one, from the three cards dealt."""
        has_flor = self.seat in self.table.setup.flors
        return (flor_count if has_flor else envido_count)(self.dealt)

    @property
    def face_up(self) -> CardRow:
        """The cards of this deal that everyone has seen."""
        tricks, seen = self.table.tricks, self.table.setup.seen
        played = (card for trick in tricks.done for card in trick.cards)
        return as_row(dict.fromkeys((*seen, *played, *tricks.current, *self.shown)))

    @property
    def unseen(self) -> CardRow:
        """The cards that this seat has not seen: in other hands, or still in the deck."""
        seen = {*self.face_up, *self.dealt}
        return as_row([card for card in DECK if card not in seen])

    def legal(self) -> MoveRow:
        """The cards and calls open to this seat; none when it is not its turn."""
        acts = self.table.to_act == self.seat and self.dealt
        return MoveRow(self.table.legal(self.held) if acts else ())
