"""Which hands make each envido count, and how good it is. Questions ask it, so it has no NumPy.

Instead, the 9,880 hands are a byte each, and `bytes.translate` sifts them nearly as fast.
"""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import chain, combinations
from random import Random

from tutor.coach.hand_odds import stored_figure
from tutor.engine.cards import DECK, Cards
from tutor.engine.counting import SUIT_BONUS, envido_of, one_suit
from tutor.engine.view import View

ALL_COUNTS: list[int] = [*range(8), *range(SUIT_BONUS, SUIT_BONUS + 14)]
_NO_COUNT = 255


@cache
def hand_counts(flor: bool) -> bytes:
    """Each hand's count, in the order of `combinations(DECK, 3)`. With `flor`, a flor has none."""
    if not flor:
        return bytes(map(envido_of, combinations(DECK, 3)))
    hands = zip(hand_counts(False), map(one_suit, combinations(DECK, 3)), strict=True)
    return bytes(_NO_COUNT if is_flor else count for count, is_flor in hands)


@cache
def _places() -> list[bytes]:
    """Of each hand's first card in the deck, of its second and of its third."""
    places = bytes(chain.from_iterable(combinations(range(len(DECK)), 3)))
    return [places[card::3] for card in range(3)]


def _among(values: bytes, chosen: Iterable[int]) -> bytes:
    """1 for each value that is chosen, and 0 for the rest."""
    table = bytearray(256)
    for value in chosen:
        table[value] = 1
    return values.translate(table)


def hands_beaten(view: View, least: int = 0) -> tuple[int, int]:
    """How many of the rival's hands that count `least` or more this seat beats, and of how many."""
    counts, own = hand_counts(view.rules.flor), [*map(DECK.index, view.dealt)]
    first, second, third = (int.from_bytes(_among(places, own)) for places in _places())
    free = ~(first | second | third)

    def under(count: int) -> int:
        return (int.from_bytes(_among(counts, range(least, count))) & free).bit_count()

    return under(view.count + (view.seat == 0)), under(_NO_COUNT)  # a tie goes to mano


def draw_counting(rng: Random, counts: Collection[int]) -> Cards:
    """Any hand with one of those counts and no flor, in the order of the deck."""
    fitting = _among(hand_counts(True), counts)
    # It is the one after so many others that fit.
    hand = fitting.replace(b"\1", b"\0", rng.randrange(fitting.count(1))).index(1)
    return tuple(DECK[places[hand]] for places in _places())


def win_shares(seat: int, callers: Iterable[float] = (1,) * len(ALL_COUNTS)) -> list[float]:
    """By count, how often it wins. `callers` is how often the rival calls with each count."""
    calls = [*map(float, callers)]
    deals = (
        [hands * share for hands, share in zip(row, calls, strict=True)]
        for row in stored_figure("count_deals")
    )
    return [sum(row[: place + 1 - seat]) / sum(row) for place, row in enumerate(deals)]
