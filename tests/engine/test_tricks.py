from itertools import product

import pytest

from tests.support.playing import FOUR, played
from tutor.engine import Hand
from tutor.engine.cards import LEVELS
from tutor.engine.tricks import judge_trick

ONE_PER_LEVEL = [level[0] for level in LEVELS]


@pytest.mark.parametrize("seats", [2, 4])
def test_every_trick(seats):
    for cards, leader in product(product(ONE_PER_LEVEL, repeat=seats), range(seats)):
        top = max(card.strength for card in cards)
        holders = [(leader + i) % seats for i, card in enumerate(cards) if card.strength == top]
        winner = holders[0] if len({seat % 2 for seat in holders}) == 1 else None
        trick = judge_trick(leader, cards)
        assert trick.winner == winner
        assert trick.next_leader == (leader if winner is None else winner)


# 0 and 1 are the sides and p is a parda. The winner follows each way that a hand can end.
ENDINGS = {
    "00": 0, "0p": 0, "010": 0, "01p": 0, "011": 1, "p0": 0, "pp0": 0, "ppp": 0,
    "11": 1, "1p": 1, "101": 1, "10p": 1, "100": 0, "p1": 1, "pp1": 1,
}  # fmt: skip
ROUNDS = [("3e", "3b", "4e"), ("2o", "2c", "5o"), ("12e", "12b", "6c")]  # high, its twin, low


@pytest.mark.parametrize("pattern", ["".join(run) for run in product("01p", repeat=3)])
def test_every_run_of_three_tricks(pattern):
    pairs = [
        {"0": (high, low), "1": (low, high), "p": (high, twin)}[result]
        for result, (high, twin, low) in zip(pattern, ROUNDS, strict=True)
    ]
    hand = Hand.from_cards(list(zip(*pairs, strict=True)))
    while not hand.finished:
        hand = hand.play(hand.held[hand.to_act][0])
    ending = pattern[: len(hand.actions) // 2]
    assert hand.points == ((0, 1) if ENDINGS[ending] else (1, 0))


def test_the_winner_leads_and_a_parda_keeps_the_lead():
    assert played("7c 12b").to_act == 1
    assert played("4e 4o").to_act == 0
    assert played("4c 2b 3o 12e", FOUR).to_act == 2


def test_after_a_parda_between_other_seats_the_leader_leads_again():
    hands = ("4e 4c 5o", "3b 6c 7b", "3o 4b 5c", "12e 6o 7c")
    assert played("4e 3b 3o 12e", hands).to_act == 0


def test_a_trick_is_played_out_under_an_unbeatable_card():
    hand = played("3c 5b 1e", ("1e 3c 4o", "5b 6o 12c"))
    assert hand.to_act == 1
    assert hand.play("6o").points == (1, 0)
