"""Which hands make each envido count, and how good it is. Questions ask it, so it has no NumPy."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import chain, combinations, compress, filterfalse
from random import Random

from tutor.coach.hand_odds import stored_figure
from tutor.engine.cards import DECK, Cards
from tutor.engine.counting import envido_of, one_suit
from tutor.engine.view import View

ALL_COUNTS = [*range(8), *range(20, 34)]


@cache
def all_hand_counts() -> bytes:
    """Each hand's count, in the order of `combinations(DECK, 3)`."""
    return bytes(map(envido_of, combinations(DECK, 3)))


def hands_beaten(view: View, least: int = 0) -> tuple[int, int]:
    """How many of the rival's hands that count `least` or more this seat beats, and of how many."""
    by_count = _rivals_by_count(frozenset(view.dealt), view.rules.flor)
    return sum(by_count[least : view.count + (view.seat == 0)]), sum(by_count[least:])


@lru_cache(maxsize=64)
def _rivals_by_count(dealt: frozenset[str], flor: bool) -> list[int]:
    found = [0] * (ALL_COUNTS[-1] + 1)
    for hand, count in zip(combinations(DECK, 3), all_hand_counts(), strict=True):
        if dealt.isdisjoint(hand) and not (flor and one_suit(hand)):
            found[count] += 1
    return found


def win_shares(seat: int, callers: Iterable[float] = (1,) * len(ALL_COUNTS)) -> list[float]:
    """By count, how often it wins. `callers` is how often the rival calls with each count."""
    calls = [*map(float, callers)]
    deals = (
        [hands * share for hands, share in zip(row, calls, strict=True)]
        for row in stored_figure("count_deals")
    )
    return [sum(row[: place + 1 - seat]) / sum(row) for place, row in enumerate(deals)]


def draw_counting(rng: Random, counts: Collection[int]) -> Cards:
    """Any hand with one of those counts and no flor, in the order of the deck."""
    places = _places_counting(frozenset(counts))
    start = 3 * rng.randrange(len(places) // 3)
    return tuple(DECK[place] for place in places[start : start + 3])


@lru_cache(maxsize=32)
def _places_counting(counts: frozenset[int]) -> bytes:
    """Three bytes to a hand: its cards' places in the deck."""
    hands = compress(combinations(DECK, 3), map(counts.__contains__, all_hand_counts()))
    places = {card: place for place, card in enumerate(DECK)}
    return bytes(map(places.__getitem__, chain.from_iterable(filterfalse(one_suit, hands))))
