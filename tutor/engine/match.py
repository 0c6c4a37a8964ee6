"""A match: hands in a row, with mano moving on, until a team reaches the target."""

from dataclasses import dataclass
from random import Random

from tutor.engine.cards import NO_CARDS, CardRow
from tutor.engine.errors import IllegalMoveError, MalformedError, Refusal
from tutor.engine.hand import Deal, Hand, parse_deal
from tutor.engine.notebook import attribute_help, picture
from tutor.engine.rules import DEFAULT_RULES, Rules, Score, in_pica_pica
from tutor.engine.view import View

DUELS = 3  # in a deal of pica-pica
_SIX = 2 * DUELS


@attribute_help
@dataclass(frozen=True, slots=True)
class Match:
    """One moment of a match. It never changes: `play` and `deal` return the next one.

    Players keep their number while seats rotate. Even players are team 0, and player 0 is
    mano in the first hand. Each duel of a pica-pica is a two-seat hand of its own.

    Attributes:
        hands: Every hand so far, with the current one last.
        pica_pica: While six play duels, all their cards, from mano on.

    >>> rng = Random(1)
    >>> Match.start(rng).play("truco").play("no_quiero").deal(rng)
    <Match 1-0 to 30, hand 2: player 1 to act>
    """

    hands: tuple[Hand, ...]
    pica_pica: tuple[CardRow, ...] = ()

    def __repr__(self) -> str:
        state = "hand over" if self.to_act is None else f"player {self.to_act} to act"
        state = state if self.winner is None else f"won by team {self.winner}"
        (first, second), target = self.score, self.hand.table.setup.rules.target
        return f"<Match {first}-{second} to {target}, hand {len(self.hands)}: {state}>"

    _repr_mimebundle_ = picture

    @staticmethod
    def start(rng: Random, rules: Rules = DEFAULT_RULES, seats: int = 2) -> "Match":
        """A match of 2, 4 or 6 players, with its first hand dealt by a `random.Random`."""
        return Match((Hand.deal(rng, rules, seats=seats),))

    @staticmethod
    def from_duels(hands: Deal, rules: Rules = DEFAULT_RULES, score: Score = (0, 0)) -> "Match":
        """A match of six that begins with these cards played as pica-pica."""
        dealt = parse_deal(hands)
        if len(dealt) != _SIX:
            raise MalformedError(f"pica-pica is for {_SIX} players, not {len(dealt)}")
        return Match((Hand.from_cards(dealt[::DUELS], rules, score, duel=True),), dealt)

    @property
    def hand(self) -> Hand:
        """The hand being played, or the one that just ended."""
        return self.hands[-1]

    @property
    def seats(self) -> int:
        """How many players the match has, whoever sits in this hand."""
        return len(self.pica_pica or self.hand.dealt)

    def _place(self, index: int) -> tuple[int, int]:
        """How many deals came before that hand's, and how many duels of its own deal."""
        index = range(len(self.hands))[index]
        if self.seats != _SIX:
            return index, 0
        shares = (1 if hand.table.setup.duel else DUELS for hand in self.hands[:index])
        return divmod(sum(shares), DUELS)

    def players_in(self, index: int) -> tuple[int, ...]:
        """Who sat in `hands[index]`, by seat."""
        seats, first = self.seats, sum(self._place(index))
        step = seats // len(self.hands[index].dealt)
        return tuple(player % seats for player in range(first, first + seats, step))

    @property
    def players(self) -> tuple[int, ...]:
        """Who sits in this hand, by seat: everyone, or the two of a duel."""
        return self.players_in(-1)

    def seat_of(self, player: int, index: int = -1) -> int | None:
        """A player's seat in this hand, or in `hands[index]`. None if they sit out a duel."""
        if not 0 <= player < self.seats:
            raise MalformedError(f"this match has no player {player}")
        players = self.players_in(index)
        return players.index(player) if player in players else None

    @property
    def mano(self) -> int:
        """The player in seat 0."""
        return sum(self._place(-1)) % self.seats

    @property
    def duel(self) -> int | None:
        """Which duel of a pica-pica this hand is, from 0."""
        return self._place(-1)[1] if self.pica_pica else None

    @property
    def duel_follows(self) -> bool:
        """After this hand comes another duel of the same deal, so no cards are dealt."""
        return self.duel not in (None, DUELS - 1) and self.winner is None

    @property
    def pica_pica_follows(self) -> bool:
        """At this score, the next deal is played as duels."""
        table = self.hand.table
        return len(self.hand.dealt) == _SIX and in_pica_pica(table.setup.rules, table.score)

    @property
    def to_act(self) -> int | None:
        """The player to act; None between hands and after the match."""
        seat = self.hand.to_act
        return None if seat is None else self.players[seat]

    @property
    def score(self) -> Score:
        """The points of team 0 and of team 1, with what this hand has paid so far."""
        first, second = self.hand.table.score
        return (second, first) if self.mano % 2 else (first, second)

    @property
    def winner(self) -> int | None:
        """The team that reached the target, or None while the match goes on."""
        table = self.hand.table
        return self.score.index(table.setup.rules.target) if table.match_over else None

    def view(self, player: int) -> View:
        """What a player knows. One who sits out a duel sees it from a partner's seat."""
        seat = self.seat_of(player)
        if seat is not None:
            return self.hand.view(seat)
        partner = self.hand.view((player - self.mano) % 2)
        return View(partner.seat, NO_CARDS, partner.table, partner.shown)

    def cards_of(self, player: int) -> CardRow:
        """The three that a player was dealt, even while they sit out a duel."""
        seat = self.seat_of(player)
        if seat is not None:
            return self.hand.dealt[seat]
        return self.pica_pica[(player - self._place(-1)[0]) % _SIX]

    def play(self, action: str) -> "Match":
        """The match after the player to act has played a card or said a call."""
        return self.with_hand(self.hand.play(action))

    def with_hand(self, hand: Hand) -> "Match":
        """This match with its current hand at another moment."""
        return Match((*self.hands[:-1], hand), self.pica_pica)

    def deal(self, rng: Random) -> "Match":
        """The match with its next hand begun: the next duel, or else a new deal."""
        if self.duel_follows:
            return self.next_duel()
        if self.pica_pica_follows:
            return self.followed_by(Hand.deal(rng, seats=_SIX).dealt)
        return Match((*self.hands, Hand.deal(rng, *self._carried(), self.seats)))

    def next_duel(self) -> "Match":
        """The match with the next duel of a pica-pica begun."""
        hand, duel = self.hand, self.duel
        rules, score = self._carried()
        if duel is None or not self.duel_follows:
            raise MalformedError("no duel is waiting, so cards must be dealt")
        cards = self.pica_pica[duel + 1 :: DUELS]
        following = Hand.from_cards(cards, rules, score, duel=True, seen=hand.view(0).face_up)
        return Match((*self.hands, following), self.pica_pica)

    def followed_by(self, hands: Deal) -> "Match":
        """The match with these cards as its next deal, from that deal's mano on."""
        rules, score = self._carried()
        if self.duel_follows:
            raise IllegalMoveError("deal", Refusal.HAND_NOT_OVER)
        hands = parse_deal(hands)
        if len(hands) != self.seats:
            raise MalformedError(f"this match has {self.seats} players, not {len(hands)}")
        if self.pica_pica_follows:
            duels = Match.from_duels(hands, rules, score)
            return Match((*self.hands, duels.hand), duels.pica_pica)
        # The last duel's mano is on the team of its deal's mano, so the sides swap here too.
        return Match((*self.hands, Hand.from_cards(hands, rules, score)))

    def _carried(self) -> tuple[Rules, Score]:
        """What the next hand begins with. Its mano is always of the other team."""
        table = self.hand.table
        if table.match_over:
            raise IllegalMoveError("deal", Refusal.MATCH_OVER)
        if not self.hand.finished:
            raise IllegalMoveError("deal", Refusal.HAND_NOT_OVER)
        first, second = table.score
        return table.setup.rules, (second, first)
