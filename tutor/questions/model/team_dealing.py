"""Deals for four or six, made to order."""

from collections.abc import Sequence
from random import Random

from tutor.engine.cards import DECK, LEVELS, Cards
from tutor.engine.counting import is_flor
from tutor.questions.model.dealing import draw, until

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
