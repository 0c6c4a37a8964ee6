"""Deals made to order, so that tricky cases come up far more often than by chance."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from tutor.engine.calls import Action, parse_action
from tutor.engine.cards import DECK, Card, Cards, strength
from tutor.engine.counting import is_flor
from tutor.engine.hand import Hand
from tutor.engine.rules import DEFAULT_RULES, Rules
from tutor.engine.tricks import Results
from tutor.questions.model.question import Situation

T = TypeVar("T")
_TRIES = 100_000


def until(draw: Callable[[], T], wanted: Callable[[T], object]) -> T:
    for _ in range(_TRIES):
        if wanted(found := draw()):
            return found
    raise RuntimeError("no deal fits what was asked for")


def by_difficulty(rng: Random, difficulty: int, *tiers: Sequence[T]) -> T:
    """One case from this difficulty's tier."""
    return rng.choice(tiers[difficulty - 1])


def draw(rng: Random, count: int, without: Sequence[Card] = ()) -> Cards:
    return tuple(rng.sample([card for card in DECK if card not in without], count))


def shuffled(rng: Random, items: Sequence[T]) -> tuple[T, ...]:
    return tuple(rng.sample(items, len(items)))


def is_fair(hands: Sequence[Cards]) -> bool:
    """Six different cards and no flor, so it plays the same whether or not the house has flor."""
    return len({*hands[0], *hands[1]}) == 6 and not any(map(is_flor, hands))


def plain_deal(rng: Random) -> tuple[Cards, ...]:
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
    hands, actions, *_ = scripted(plain_deal(Random(0)), script)
    return Hand.from_cards(hands, rules).play_all(actions)


def facing_truco(rng: Random, rules: Rules) -> Hand:
    """A hand in its second trick, with a truco waiting for its answer."""
    hands, actions, leader, _ = deal_for(rng, (rng.choice([0, 1, 0, 1, None]),))
    hand = Hand.from_cards(hands, rules).play_all(actions)
    if rng.random() < 0.5:
        hand = hand.play(hand.held[leader][0])
    return hand.play("truco")
