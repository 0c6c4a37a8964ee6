import copy
import pickle
from collections import Counter
from itertools import combinations, permutations

import pytest

from tutor.engine import MalformedError
from tutor.engine.cards import DECK, LEVELS, Card, parse_cards
from tutor.engine.counting import envido_cards, envido_count, flor_count, is_flor

HANDS = list(combinations(DECK, 3))


def test_the_deck_has_forty_cards_on_fourteen_levels():
    assert len(set(DECK)) == 40
    assert {card.number for card in DECK} == {1, 2, 3, 4, 5, 6, 7, 10, 11, 12}
    assert [len(level) for level in LEVELS] == [1, 1, 1, 1, 4, 4, 2, 4, 4, 4, 2, 4, 4, 4]
    ladder = parse_cards("1e 1b 7e 7o 3c 2c 1c 12c 11c 10c 7c 6c 5c 4c")
    assert [card.strength for card in ladder] == list(range(14, 0, -1))
    assert all(len({card.number for card in level}) == 1 for level in LEVELS)


@pytest.mark.parametrize("text", ["8e", "9o", "1x", "", "7O", " 7o", "07o", 7, None, ["7o"]])
def test_what_is_not_a_card_is_malformed(text):
    with pytest.raises(MalformedError, match="is not a card"):
        Card(text)


def test_cards_are_immutable_and_survive_copying():
    card = Card("7o")
    with pytest.raises(AttributeError):
        card.strength = 99
    assert pickle.loads(pickle.dumps(card)) is card is copy.deepcopy(card)


def count_from_the_text(names):
    by_suit = {}
    for name in names:
        by_suit.setdefault(name[-1], []).append(int(name[:-1]) if len(name) == 2 else 0)
    return max(20 + sum(sorted(v)[-2:]) if len(v) > 1 else v[0] for v in by_suit.values())


def test_every_hand_in_every_order_counts_right():
    for hand in HANDS:
        expected = count_from_the_text(hand)
        assert {envido_count(order) for order in permutations(hand)} == {expected}
        assert count_from_the_text(envido_cards(hand)) == expected


def test_the_published_totals():
    counts = Counter(map(envido_count, HANDS))
    assert counts.total() == 9880
    assert set(counts) == {*range(8), *range(20, 34)}
    assert counts[33] == 152
    assert sum(counts[value] for value in range(8)) == 4000
    flors = [flor_count(hand) for hand in HANDS if is_flor(hand)]
    assert (len(flors), min(flors), max(flors)) == (480, 20, 38)
