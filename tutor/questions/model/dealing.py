"""Deals made to order, so that tricky cases come up far more often than by chance."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import TypeVar

from tutor.coach.count_odds import ALL_COUNTS, hands_counting
from tutor.engine.calls import Action, parse_action
from tutor.engine.cards import DECK, LEVELS, Card, Cards, strength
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


def counted_hand(rng: Random, counts: Collection[int], without: Cards = ()) -> Cards:
    hands = hands_counting(counts)
    places = until(
        lambda: hands[rng.randrange(len(hands))],
        lambda hand: all(DECK[place] not in without for place in hand),
    )
    return shuffled(rng, [DECK[place] for place in places])


def counted_deal(rng: Random, seat: int, count: int, least: int = 0) -> tuple[Cards, ...]:
    """This seat has that count, and the other one `least` or more."""
    mine = counted_hand(rng, [count])
    theirs = counted_hand(rng, [each for each in ALL_COUNTS if each >= least], mine)
    return (theirs, mine) if seat else (mine, theirs)


# Whole levels with room under them, so that any seats can tie there.
_TOPS = [level for level in LEVELS if len(level) == 4 and level[0].strength > 5]


def team_deal(rng: Random, seats: int, tricks: Sequence[Cards] = ()) -> tuple[Cards, ...]:
    """Hands that begin with these tricks' cards, which are by seat. None of them is a flor."""
    used = sum(tricks, ())
    rest = draw(rng, 3 * seats - len(used), used)
    hands = tuple((used + rest)[seat::seats] for seat in range(seats))
    return team_deal(rng, seats, tricks) if any(map(is_flor, hands)) else hands


def team_trick(rng: Random, seats: int, shape: str) -> Cards:
    """A card for each seat.

    The highest is alone in a "plain" trick, and in a "buried" one, where two rivals tie under it.
    It is shared by "partners", by rivals in a "parda", and by both in a "crowded" one.
    """
    first = rng.randrange(seats)
    partner, rival = (first + 2) % seats, (first + rng.choice((1, -1))) % seats
    sharing = {"partners": [partner], "parda": [rival], "crowded": [partner, rival]}
    tops = [first, *sharing.get(shape, [])]
    level = rng.choice(_TOPS)
    lower = [card for card in DECK if card.strength < level[0].strength]

    def attempt() -> Cards:
        high, low = rng.sample(level, len(tops)), rng.sample(lower, seats)
        return tuple(high.pop() if seat in tops else low[seat] for seat in range(seats))

    return until(
        attempt, lambda cards: shape != "buried" or cards[partner].strength == cards[rival].strength
    )


def team_tricks(rng: Random, seats: int, *shapes: str) -> list[Cards]:
    return until(
        lambda: [team_trick(rng, seats, shape) for shape in shapes],
        lambda tricks: len(set(sum(tricks, ()))) == seats * len(shapes),
    )
