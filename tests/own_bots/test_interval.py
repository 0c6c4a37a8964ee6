from functools import cache
from math import comb

import pytest

from tutor.own_bots.model.interval import interval

ends = cache(interval)


def coverage(pairs, wins_both, loses_both):
    """Exactly: the chance of each way that the pairs can fall, if its interval holds the truth."""
    splits, truth = max(0, 1 - wins_both - loses_both), (1 + wins_both - loses_both) / 2
    total = 0
    for won in range(pairs + 1):
        for lost in range(pairs - won + 1):
            split = pairs - won - lost
            low, high = ends(won, split, lost)
            if low <= truth <= high:
                ways = comb(pairs, won) * comb(pairs - won, lost)
                total += ways * wins_both**won * splits**split * loses_both**lost
    return total


@pytest.mark.parametrize("pairs", [1, 2, 5, 12, 30])
def test_it_holds_the_true_share_95_times_in_100_whatever_the_bots(pairs):
    chances = [(won / 10, lost / 10) for won in range(11) for lost in range(11 - won)]
    assert min(coverage(pairs, *both) for both in [*chances, (0.01, 0), (0.97, 0.02)]) >= 0.95


def test_it_is_not_much_wider_than_it_must_be():
    assert 0.95 <= coverage(60, 0.3, 0.2) < 0.97


def test_a_verdict_takes_six_pairs_as_with_tosses_of_a_coin():
    assert interval(5, 0, 0)[0] < 0.5 < interval(6, 0, 0)[0]
    assert interval(6, 0, 0)[1] == 1 and interval(0, 0, 6)[0] == 0


def test_pairs_that_the_cards_decided_narrow_it_but_never_to_nothing():
    mirrored, loose = interval(0, 100, 0), interval(50, 0, 50)
    assert loose[0] < 0.41 and 0.47 < mirrored[0] < 0.49
    assert sum(mirrored) == pytest.approx(1)
