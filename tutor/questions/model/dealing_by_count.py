"""Hands dealt to order by their envido count. None of them is a flor."""

from collections.abc import Collection
from random import Random

from tutor.coach.count_odds import ALL_COUNTS, hands_counting
from tutor.engine.cards import DECK, Cards
from tutor.questions.model.dealing import shuffled, until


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
