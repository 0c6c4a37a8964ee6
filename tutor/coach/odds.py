"""Exact heads-up odds, by listing every hand that the rival could hold.

Each hand that fits what was played and said counts once. Calls are not read as evidence.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from tutor.engine.cards import LEVELS, Card, Cards, strength
from tutor.engine.counting import announce, one_suit
from tutor.engine.errors import quote
from tutor.engine.events import Said
from tutor.engine.notebook import attribute_help
from tutor.engine.table import Table
from tutor.engine.tricks import Results, Tricks, judge_hand, judge_trick
from tutor.engine.view import View

# One card stands for its whole level, so that equal positions are searched once.
_STAND_IN = {card: level[0] for level in LEVELS for card in level}


def _levels(cards: Cards) -> Cards:
    return tuple(sorted(map(_STAND_IN.__getitem__, cards), key=strength))


def _without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


@lru_cache(maxsize=2000)
def _winner(held: tuple[Cards, Cards], results: Results, leader: int, current: Cards) -> int:
    if len(current) == 2:
        trick = judge_trick(leader, current)
        results, leader, current = (*results, trick.winner), trick.next_leader, ()
    if verdict := judge_hand(results):
        return verdict.side
    seat = (leader + len(current)) % 2
    for card in held[seat]:
        rest = _without(held[seat], card)
        left = (rest, held[1]) if seat == 0 else (held[0], rest)
        if _winner(left, results, leader, (*current, card)) == seat:
            return seat
    return 1 - seat


def face_up_winner(tricks: Tricks, seat: int, mine: Cards, theirs: Cards) -> int:
    """The seat that takes the hand if both play perfectly with their cards showing."""
    held = (_levels(mine), _levels(theirs))
    return _winner(held[::-1] if seat else held, tricks.results, tricks.leader, tricks.current)


def _could_win(tricks: Tricks, seat: int, mine: Cards, theirs: Cards) -> bool:
    """Whether any order of the cards, however poor for the rival, gives this seat the hand."""
    if verdict := judge_hand(tricks.results):
        return verdict.side == seat
    if tricks.due == seat:
        return any(_could_win(tricks.after(c), seat, _without(mine, c), theirs) for c in mine)
    return any(_could_win(tricks.after(c), seat, mine, _without(theirs, c)) for c in theirs)


def slip_could_help(view: View) -> bool:
    """Whether the rival could hold cards that win if played right, and lose if played wrong."""
    tricks, seat = view.table.tricks, view.seat
    played = len(tricks.played_by(1 - seat))
    if played >= 2:  # their last card leaves them no choice
        return False
    weakest = _levels(view.unseen)[: 3 - played]
    if not _could_win(tricks, seat, view.held, weakest):  # which spares listing every hand
        return False
    tried = set[Cards]()
    for hand in possible_hands(view):
        if (theirs := _levels(hand[played:])) not in tried:
            tried.add(theirs)
            beaten = face_up_winner(tricks, seat, view.held, theirs) != seat
            if beaten and _could_win(tricks, seat, view.held, theirs):
                return True
    return False


def check_heads_up(table: Table) -> None:
    """Raises `ValueError` for a hand of teams."""
    if table.tricks.seats != 2:
        raise ValueError("the coach advises on heads-up hands only")


def possible_hands(view: View) -> list[Cards]:
    """The rival's possible deals, with the cards already played first."""
    table, rival = view.table, 1 - view.seat
    check_heads_up(table)
    played = table.tricks.played_by(rival)
    known = played + tuple(card for card in view.shown if card not in view.dealt + played)
    hands = [known + rest for rest in combinations(view.unseen, 3 - len(known))]
    if view.rules.flor:
        hands = [hand for hand in hands if one_suit(hand) == (rival in table.setup.flors)]
    said = tuple(event for event in table.log if isinstance(event, Said))
    if said:
        fits = _by_count(view, lambda counts: announce(counts)[0] == said)
        hands = [hand for hand in hands if fits(hand)]
    return hands


def _by_count(view: View, test: Callable[[list[tuple[int, int]]], bool]) -> Callable[[Cards], bool]:
    """Turn a test of both seats' counts into a test of the rival's hand."""
    mine = (view.seat, view.count)
    passes = {count: test(sorted([mine, (1 - view.seat, count)])) for count in range(39)}
    return lambda hand: passes[view.table.count(hand)]


@attribute_help
@dataclass(frozen=True)
class Odds:
    """Exact heads-up odds, as counts of the hands that the rival could hold.

    Each hand that fits the cards played and the counts said is counted once, whatever was called.

    Attributes:
        view: The seat's view, which is all that the odds rest on.
        hands: Every three cards that the rival could have been dealt.
        count_wins: How many of those this seat's envido or flor beats. A tie goes to mano.
        hand_wins: How many it beats in the tricks, if both play perfectly with cards face up.
        card_wins: The same for each card that it could play next.

    >>> from tutor.engine import Hand
    >>> odds = Odds(Hand.from_cards(["7o 6o 1e", "3b 12c 4e"]).view())
    >>> odds.count_wins, odds.total
    (7770, 7770)
    """

    view: View

    def __post_init__(self) -> None:
        if not isinstance(self.view, View):
            raise TypeError(f"Odds takes a seat's view, like hand.view(), not {quote(self.view)}")

    @cached_property
    def hands(self) -> list[Cards]:
        """Every three cards that the rival could have been dealt."""
        return possible_hands(self.view)

    @property
    def total(self) -> int:
        """How many hands the rival could hold."""
        return len(self.hands)

    @cached_property
    def holdings(self) -> Counter[Cards]:
        """What the rival may still hold, by levels."""
        played = len(self.view.table.tricks.played_by(1 - self.view.seat))
        return Counter(_levels(hand[played:]) for hand in self.hands)

    @cached_property
    def count_wins(self) -> int:
        """Hands that this seat's envido or flor beats; a tie goes to mano."""
        wins = _by_count(self.view, lambda counts: announce(counts)[1] == self.view.seat)
        return sum(map(wins, self.hands))

    @cached_property
    def card_wins(self) -> dict[Card, int]:
        """For each card that could be played next, the hands that it goes on to beat face up."""
        tricks, held = self.view.table.tricks, self.view.held
        if tricks.due != self.view.seat or judge_hand(tricks.results):
            return {}
        return {card: self.wins(tricks.after(card), _without(held, card)) for card in held}

    @cached_property
    def hand_wins(self) -> int:
        """Hands that this seat beats face up, playing its best card next."""
        if self.card_wins:
            return max(self.card_wins.values())
        return self.wins(self.view.table.tricks, self.view.held)

    def wins(self, tricks: Tricks, mine: Cards) -> int:
        """The hands that these cards beat face up, from that state of the tricks."""
        seat, held = self.view.seat, self.holdings.items()
        return sum(n for theirs, n in held if face_up_winner(tricks, seat, mine, theirs) == seat)
