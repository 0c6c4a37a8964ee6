"""What the lessons claim in words rather than figures, against the engine."""

from itertools import combinations, product

import pytest

from tests.support.playing import played
from tutor.engine.cards import DECK, Card
from tutor.engine.counting import envido_count
from tutor.engine.rules import CHOICES
from tutor.topics.variants.questions import piezas

CHAINS = ("envido", "real_envido", "envido envido", "envido envido real_envido")
# By trick: mano's card and pie's, where mano wins, loses and ties.
TRICKS = [
    {"W": (f"3{suit}", f"4{suit}"), "L": (f"5{suit}", f"2{suit}"), "P": (f"6{suit}", f"{tie}")}
    for suit, tie in (("e", "6b"), ("o", "6c"))
]


def strength(card):
    return Card(card).strength


def test_the_surprises_of_the_ladder():
    assert strength("3c") > strength("12e")
    assert set(sorted(DECK, key=strength)[-2:]) == {"1e", "1b"}
    assert strength("10e") > strength("7b") == strength("7c")
    rest = [card for card in DECK if card.strength <= strength("12e")]
    assert all((a.number > b.number) == (a.strength > b.strength) for a, b in product(rest, rest))


def test_a_third_trick_follows_only_one_each_or_two_pardas():
    needed = set()
    for first, second in product("WLP", repeat=2):
        mano, pie = zip(TRICKS[0][first], TRICKS[1][second], ("10e", "10b"), strict=True)
        hand = played("", (" ".join(mano), " ".join(pie)))
        for _ in range(4):
            hand = hand.play(hand.view(hand.table.to_act).held[0])
        if not hand.finished:
            needed.add(first + second)
    assert needed == {"WL", "LW", "PP"}


@pytest.mark.parametrize("calls", ["truco", "truco retruco", "truco retruco vale_cuatro"])
def test_refusing_a_truco_call_costs_one_less_than_losing_it(calls):
    assert (
        sum(played(f"{calls} no_quiero").points) == played(f"{calls} quiero").table.bets.stake - 1
    )


def test_envido_comes_first_only_if_it_has_not_been_played():
    assert "envido" in played("truco").legal()
    assert "envido" not in played("envido no_quiero truco").legal()


@pytest.mark.parametrize("penalty", [False, True])
@pytest.mark.parametrize("chain", CHAINS)
def test_a_fold_pays_a_waiting_envido_and_the_hand_and_keeps_what_was_won(chain, penalty):
    refused = sum(played(f"{chain} no_quiero").points)
    assert sum(played(f"{chain} mazo", mazo_penalty=penalty).points) == refused + 1
    won, _ = played(f"{chain} quiero").points
    assert played(f"{chain} quiero mazo", mazo_penalty=penalty).points == (won, 1)


@pytest.mark.parametrize("falta", CHOICES["falta"])
def test_refusing_a_falta_worth_less_than_the_calls_before_it_saves_nothing(falta):
    cheap = 0
    for chain, score in product(CHAINS, product((0, 22, 25, 28, 29), repeat=2)):
        caller = len(chain.split()) % 2
        hands = ("7c 6c 4e", "5o 4o 12b")[:: -1 if caller else 1]
        lost, refused = (
            played(f"{chain} falta_envido {answer}", hands, score, falta=falta)
            for answer in ("quiero", "no_quiero")
        )
        if lost.table.setup.falta(caller) < sum(played(f"{chain} quiero").points):
            cheap += 1
            assert refused.points[caller] >= lost.points[caller] > 0
    assert cheap


def test_two_rivals_who_share_the_highest_card_make_no_parda():
    hands = ("4e 4b 5e", "3e 5b 6e", "4o 4c 3c", "3b 5o 6b")
    assert played("4e 3e 4o 3b", hands).table.tricks.results == (1,)
    assert played("4e 3e 3c 3b", hands).table.tricks.results == (None,)


def test_a_pair_of_twenty_or_twenty_one_is_of_cards_that_no_big_count_needs():
    pairs = list(combinations((card for card in DECK if card.suit == DECK[0].suit), 2))
    odd = next(card for card in DECK if card.suit != DECK[0].suit)
    small, big = (
        {card for pair in pairs if envido_count((*pair, odd)) in counts for card in pair}
        for counts in ((20, 21), range(30, 34))
    )
    assert small and not small & big and {6, 7} <= {card.number for card in big}


def test_piezas_make_flors_far_more_common():
    muestra = Card("6c")
    hands, wild = list(combinations(set(DECK) - {muestra}, 3)), piezas(muestra)
    ours = sum(len({card.suit for card in hand}) == 1 for hand in hands)
    theirs = sum(len({card.suit for card in hand if card not in wild}) <= 1 for hand in hands)
    assert theirs > 3 * ours
