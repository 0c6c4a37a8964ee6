"""A hand: its deal plus its actions."""

from collections.abc import Iterable, Set
from itertools import islice
from random import Random
from typing import NamedTuple

from tutor.engine.calls import ACTIONS, MoveRow, move_words, parse_action
from tutor.engine.cards import (
    DECK,
    NO_CARDS,
    AnyCards,
    Card,
    CardRow,
    Cards,
    as_row,
    check_distinct,
    words_of,
)
from tutor.engine.counting import envido_cards, one_suit
from tutor.engine.errors import IllegalMoveError, MalformedError, quote
from tutor.engine.events import Said
from tutor.engine.notebook import attribute_help, picture
from tutor.engine.reckoning import SIDE_NAMES
from tutor.engine.rules import DEFAULT_RULES, Rules, Score, check_score
from tutor.engine.signs import signs_for
from tutor.engine.table import Setup, Table
from tutor.engine.view import View

SEATS = (2, 4, 6)
_MOST_SEEN = 12  # the cards of two duels
_PACK = [*DECK]  # a list is quicker to draw from

Deal = Iterable[AnyCards]


def check_seats(seats: int) -> None:
    if type(seats) is not int or seats not in SEATS:
        raise MalformedError(f"a table has 2, 4 or 6 seats, not {quote(seats)}")


def card_names(seat: int, hand: AnyCards) -> tuple[str, ...]:
    """One seat's three, from a string or any sequence."""
    try:
        names = words_of(CardRow(hand) if isinstance(hand, Set) else hand)
    except MalformedError as error:
        raise MalformedError(f"seat {seat} needs three cards: {error}") from None
    if len(names) != 3:
        raise MalformedError(f"seat {seat} needs three cards, not {quote(hand)}")
    return names


def parse_deal(hands: Deal) -> tuple[CardRow, ...]:
    if isinstance(hands, str | Set | CardRow) or not isinstance(hands, Iterable):
        example = '["3o 11e 6c", "5c 11o 10b"]'
        raise MalformedError(f"a deal lists each seat's cards, like {example}, not {quote(hands)}")
    seats = [*islice(hands, len(DECK))]
    check_seats(len(seats))
    dealt = [as_row(map(Card, card_names(seat, hand))) for seat, hand in enumerate(seats)]
    check_distinct(sum(dealt, ()))
    return tuple(dealt)


@attribute_help
class Hand(NamedTuple):
    """One moment of a hand, with everyone's cards. It never changes: `play` returns the next one.

    Seat 0 is mano, and even seats are side 0. Make one with `Hand.deal` or `Hand.from_cards`.

    Attributes:
        dealt: By seat, the three cards that each was dealt.
        held: By seat, the cards that are not yet played.
        table: The engine's own record of all that is public.

    >>> hand = Hand.from_cards(["7o 6o 1e", "3b 12c 4e"]).play("truco")
    >>> hand
    <Hand 7o 6o 1e | 3b 12c 4e: seat 1 to answer truco>
    >>> hand.play("no_quiero").points
    (1, 0)
    """

    dealt: tuple[CardRow, ...]
    held: tuple[CardRow, ...]
    table: Table

    @staticmethod
    def deal(
        rng: Random, rules: Rules = DEFAULT_RULES, score: Score = (0, 0), seats: int = 2
    ) -> "Hand":
        """A random deal for 2, 4 or 6 seats. The same seed gives the same cards.

        `rng` is a `random.Random`, and `score` is the match's, mano's side first.

        >>> Hand.deal(Random(1)).dealt
        (CardRow('11e 7c 5e'), CardRow('7b 10e 2c'))
        """
        check_seats(seats)
        if not hasattr(rng, "sample"):
            raise TypeError(f"cards are dealt by a random.Random, like Random(1), not {quote(rng)}")
        cards = iter(rng.sample(_PACK, 3 * seats))
        return Hand._start(tuple(map(as_row, zip(cards, cards, cards, strict=True))), rules, score)

    @staticmethod
    def from_cards(
        hands: Deal,
        rules: Rules = DEFAULT_RULES,
        score: Score = (0, 0),
        *,
        duel: bool = False,
        seen: AnyCards = (),
    ) -> "Hand":
        """A hand with these cards: three for each of 2, 4 or 6 seats, from mano on.

        `score` is the match's, mano's side first. A `duel` is a hand of pica-pica, and `seen` is
        what earlier duels left face up.

        >>> Hand.from_cards(["7o 6o 1e", ["3b", "12c", "4e"]], score=(18, 0))
        <Hand 7o 6o 1e | 3b 12c 4e: seat 0 to act>
        """
        dealt, aside = parse_deal(hands), tuple(CardRow(seen))
        if duel and len(dealt) != 2:
            raise MalformedError(f"a duel has 2 seats, not {len(dealt)}")
        if aside:
            if not duel or len(aside) > _MOST_SEEN:
                raise MalformedError(f"only a duel has cards seen before it, {_MOST_SEEN} at most")
            check_distinct(sum(dealt, aside))
        return Hand._start(dealt, rules, score, duel, aside)

    @staticmethod
    def _start(
        dealt: tuple[CardRow, ...], rules: Rules, score: Score, duel: bool = False, seen: Cards = ()
    ) -> "Hand":
        score = check_score(rules, score)
        flors = tuple(s for s, cards in enumerate(dealt) if one_suit(cards)) if rules.flor else ()
        setup = Setup(rules, score, flors, duel, seen)
        return Hand(dealt, dealt, Table.open(setup, len(dealt)))

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None once the hand is over."""
        return self.table.to_act

    @property
    def finished(self) -> bool:
        """Whether the hand is over."""
        return self.table.to_act is None

    @property
    def points(self) -> Score:
        """What each side has won in this hand so far, mano's side first."""
        return self.table.points

    @property
    def score(self) -> Score:
        """The match's score, mano's side first, with what this hand has paid so far."""
        return self.table.score

    @property
    def stake(self) -> int:
        """What the tricks are worth: 1, or 2, 3 or 4 once a truco call is accepted."""
        return self.table.bets.stake

    @property
    def pending(self) -> str | None:
        """The call that waits for an answer, like "truco", or None."""
        return self.table.pending

    @property
    def results(self) -> tuple[str, ...]:
        """Which side took each finished trick: "mano", "pie" or "parda"."""
        return tuple(SIDE_NAMES[side] for side in self.table.tricks.results)

    @property
    def actions(self) -> MoveRow:
        """Every card played and call made so far, in order."""
        return self.table.actions

    def legal(self, *, mazo: bool = True) -> MoveRow:
        """The cards and calls open to the seat to act. `mazo=False` leaves out folding.

        >>> Hand.from_cards(["7o 6o 1e", "3b 12c 4e"]).play_all("7o 4e truco").legal()
        ('retruco', 'quiero', 'no_quiero', 'mazo')
        """
        _, held, table = self
        return MoveRow(table.legal(held[table.to_act or 0], mazo))

    def play(self, action: str) -> "Hand":
        """The hand after the seat to act has played a card or said a call, like "7o" or "truco".

        A move that the rules do not allow raises `IllegalMoveError`, which says why.
        """
        dealt, held, table = self
        seat = table.to_act or 0
        try:
            move = ACTIONS[action]
        except (KeyError, TypeError):
            move = parse_action(action)
        if reason := table.why_not(move, held[seat]):
            raise IllegalMoveError(move, reason)
        if not isinstance(move, Card):
            return Hand(dealt, held, table.after_call(seat, move, self._count))
        rows = [*held]
        rows[seat] = as_row([card for card in held[seat] if card is not move])
        return Hand(dealt, tuple(rows), table.after_card(seat, move))

    def play_all(self, actions: str | Iterable[str]) -> "Hand":
        """The hand after several moves, as a string like "envido quiero 7o" or any sequence."""
        hand = self
        for action in move_words(actions):
            hand = hand.play(action)
        return hand

    def rewind(self, actions: int) -> "Hand":
        """This hand after only its first few actions."""
        table = Table.open(self.table.setup, len(self.dealt))
        return Hand(self.dealt, self.dealt, table).play_all(self.actions[:actions])

    def view(self, seat: int | None = None) -> View:
        """What a seat knows: its own cards and what is public. By default, the seat to act."""
        seat = self.to_act if seat is None else seat
        if seat is None:
            raise MalformedError("the hand is over, so say whose view you want, as in view(0)")
        if seat not in range(len(self.dealt)):
            last = len(self.dealt) - 1
            raise MalformedError(f"this table has no seat {quote(seat)}: mano is 0, pie is {last}")
        return View(
            seat, self.dealt[seat], self.table, as_row(self._shown()) if self.finished else NO_CARDS
        )

    def signalled(self, seat: int) -> View:
        """A seat's view once all of its side have sent honest señas."""
        return self.view(seat).with_signs(dict(enumerate(map(signs_for, self.dealt))))

    def __repr__(self) -> str:
        return f"<Hand {' | '.join(str(cards) or '-' for cards in self.held)}: {self.table.turn}>"

    def _repr_mimebundle_(self, **_formats: object) -> dict[str, str]:
        return picture(self)

    def _count(self, seat: int) -> int:
        return self.table.count(self.dealt[seat])

    def _shown(self) -> Cards:
        for event in reversed(self.table.log):
            if isinstance(event, Said) and event.count is not None:
                cards = self.dealt[event.seat]
                return cards if self.table.bets.flor else envido_cards(cards)
        return ()
