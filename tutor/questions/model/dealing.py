"""Deals made to order, so that tricky cases come up far more often than by chance."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import TypeVar

from tutor.coach.count_odds import ALL_COUNTS, draw_counting
from tutor.engine.calls import Action, parse_action
from tutor.engine.cards import DECK, LEVELS, Card, Cards, Suit, strength
from tutor.engine.counting import is_flor
from tutor.engine.hand import Hand
from tutor.engine.rules import DEFAULT_RULES, Rules
from tutor.engine.tricks import Results
from tutor.engine.view import View
from tutor.questions.model.question import Situation

T = TypeVar("T")
TOP_FOUR = tuple(card for level in LEVELS[:4] for card in level)
LOW_CARDS = tuple(card for level in LEVELS[-3:] for card in level)
_TRIES = 100_000


def until(draw: Callable[[], T], wanted: Callable[[T], object]) -> T:
    """The first draw that is `wanted`."""
    for _ in range(_TRIES):
        if wanted(found := draw()):
            return found
    raise RuntimeError("no deal fits what was asked for")


def by_difficulty(rng: Random, difficulty: int, *tiers: Sequence[T]) -> T:
    """One case from this difficulty's tier."""
    return rng.choice(tiers[difficulty - 1])


def draw(rng: Random, count: int, without: Sequence[Card] = ()) -> Cards:
    """Some cards from the deck, at random."""
    return tuple(rng.sample([card for card in DECK if card not in without], count))


def shuffled(rng: Random, items: Sequence[T]) -> tuple[T, ...]:
    return tuple(rng.sample(items, len(items)))


def is_fair(hands: Sequence[Cards]) -> bool:
    """Six different cards and no flor, so it plays the same whether or not the house has flor."""
    return len({*hands[0], *hands[1]}) == 6 and not any(map(is_flor, hands))


def plain_deal(rng: Random) -> tuple[Cards, ...]:
    """A heads-up deal with no flor."""
    return until(lambda: Hand.deal(rng).dealt, is_fair)


def deal_for(rng: Random, results: Results, last: tuple[int, Card] | None = None) -> Situation:
    """A deal played so far that its tricks have these results. `last` fixes a seat's third card."""

    def trick(result: int | None) -> Cards:
        low, high = until(
            lambda: sorted(rng.sample(DECK, 2), key=strength),
            lambda pair: (pair[0].strength == pair[1].strength) == (result is None),
        )
        return (high, low) if result == 0 else (low, high)

    def attempt() -> tuple[Cards, ...]:
        rounds = [*map(trick, results), *(draw(rng, 2) for _ in range(3 - len(results)))]
        hands = [list(cards) for cards in zip(*rounds, strict=True)]
        if last:
            hands[last[0]][2] = last[1]
        return tuple(map(tuple, hands))

    hands = until(attempt, is_fair)
    return scripted(hands, "card " * 2 * len(results))


def scripted(hands: tuple[Cards, ...], script: str, seat: int | None = None) -> Situation:
    """Play out a script of calls, in which "card" is the next card of whoever is to act.

    The learner sits in `seat`, or by default in the seat that acts next.
    """
    hand = Hand.from_cards(hands)
    actions: list[Action] = []
    for word in script.split():
        actions.append(hand.held[hand.to_act or 0][0] if word == "card" else parse_action(word))
        hand = hand.play(actions[-1])
    return Situation(hands, tuple(actions), (hand.to_act or 0) if seat is None else seat)


def any_hand(script: str, rules: Rules = DEFAULT_RULES) -> Hand:
    """A hand after a script, for when its cards do not matter."""
    return scripted(plain_deal(Random(0)), script).hand(rules)


def any_view(script: str, rules: Rules = DEFAULT_RULES) -> View:
    """What the seat to act sees of `any_hand`."""
    return scripted(plain_deal(Random(0)), script).view(rules)


def counted_hand(rng: Random, counts: Collection[int], without: Cards = ()) -> Cards:
    """Three cards with one of these counts, that are no flor."""
    return shuffled(rng, until(lambda: draw_counting(rng, counts), set(without).isdisjoint))


def counted_deal(rng: Random, seat: int, count: int, least: int = 0) -> tuple[Cards, ...]:
    """A deal in which this seat has that count, and the other one `least` or more."""
    mine = counted_hand(rng, [count])
    theirs = counted_hand(rng, [each for each in ALL_COUNTS if each >= least], mine)
    return (theirs, mine) if seat else (mine, theirs)


def draw_flor(rng: Random, without: Cards = ()) -> Cards:
    suit = rng.choice(list(Suit))
    return tuple(rng.sample([c for c in DECK if c.suit is suit and c not in without], 3))


def one_flor(rng: Random, holder: int) -> tuple[Cards, Cards]:
    """A deal in which `holder` has a flor, and the other seat would have liked an envido."""
    flor = draw_flor(rng)
    other = until(lambda: draw(rng, 3, flor), just_two_alike)
    return (other, flor) if holder else (flor, other)


def just_two_alike(cards: Cards) -> bool:
    """Whether exactly two of three cards share a suit."""
    return len({card.suit for card in cards}) == 2


def figures(cards: Cards) -> int:
    """How many of these cards are figures."""
    return sum(card.is_figure for card in cards)
