from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from tests.playing import house_rules, played, random_states, seeds
from tutor.coach.advice import bot_move
from tutor.coach.hints import exact_odds, what_to_think
from tutor.coach.price import break_even, price_of_mazo, price_of_waiting
from tutor.coach.thumb import RuleOfThumb
from tutor.text.messages import LANGUAGES, say

COACH = RuleOfThumb()


def advice(hand):
    return COACH.advise(hand.view(hand.to_act))


@settings(max_examples=60)
@given(seeds, house_rules)
def test_every_position_gets_all_three_steps(seed, rules):
    for hand in random_states(seed, rules):
        if hand.finished:
            continue
        view, options = hand.view(hand.to_act), advice(hand).options
        assert sorted(option.action for option in options) == sorted(hand.legal())
        assert sum(option.frequency for option in options) == pytest.approx(1)
        assert options[0].frequency >= 0.5
        assert options[0].action != "mazo"
        report = exact_odds(view, view.legal())
        assert report.chances
        assert all(0 <= chance.wins <= chance.total > 0 for chance in report.chances)
        for lang in LANGUAGES:
            assert all(
                say(m, lang) for m in (what_to_think(view, view.legal()), *(o.why for o in options))
            )


@given(seeds, house_rules)
def test_prices_are_what_the_engine_then_pays(seed, rules):
    for hand in random_states(seed, rules):
        if hand.finished:
            continue
        me, rival = hand.to_act, 1 - hand.to_act
        view, before = hand.view(me), hand.points
        assert price_of_mazo(view) == hand.play("mazo").points[rival] - before[rival]
        if hand.table.bets.waiting:
            price = price_of_waiting(view)
            assert price.refuse == hand.play("no_quiero").points[rival] - before[rival]
        if hand.table.bets.contest:
            after = hand.play("quiero").points
            gained = after[me] - before[me], after[rival] - before[rival]
            assert gained in ((price.win, 0), (0, price.lose))


def test_a_plain_truco_breaks_even_near_one_in_four():
    assert break_even(played("truco").view(1)) == pytest.approx(0.25, abs=0.01)
    assert break_even(played("truco", score=(29, 0)).view(1)) == 0


@pytest.mark.parametrize(
    ("hand", "best"),
    [
        (played("", ("7c 2c 4e", "5o 4o 12b")), "envido"),
        (played("falta_envido", ("7c 6c 4e", "5o 4b 12e")), "no_quiero"),
        (played("falta_envido", ("7c 6c 4e", "5o 4b 12e"), (29, 3)), "quiero"),
        (played("truco", ("7c 6c 4e", "7o 2o 12b")), "envido"),
        (played("7c 4o truco", ("7c 6c 4e", "5o 4o 6b")), "no_quiero"),
        (played("7c 4o truco", ("7c 6c 4e", "5o 4o 6b"), (29, 3)), "quiero"),
        (played("3c 4o 4e truco", ("3c 1e 4e", "5o 4o 6b")), "retruco"),
        (played("3c 4o", ("3c 1e 4e", "5o 4o 6b")), "truco"),
        (played("12c", ("12c 6c 4e", "3o 1c 5b")), "1c"),
        (played("truco quiero 3c 3o", ("3c 2c 4e", "3o 1c 5b")), "2c"),
    ],
)
def test_sensible_moves(hand, best):
    assert advice(hand).options[0].action == best


def test_the_advice_cannot_depend_on_hidden_cards():
    weak, strong = (played("4e", (f"4e {rest}", "3o 1c 5b")) for rest in ("4c 5o", "1e 1b"))
    assert advice(weak) == advice(strong)


def test_the_bot_sometimes_bluffs_and_the_hint_calls_it_a_bluff():
    hand = played("3c 4o 4e", ("3c 1e 4e", "5o 4o 4b"))
    rng = Random(0)
    moves = Counter(bot_move(COACH, hand.view(1), rng) for _ in range(200))
    assert 25 < moves["truco"] < 75
    bluff = next(option for option in advice(hand).options if option.action == "truco")
    assert say(bluff.why, "en").startswith("A bluff")


def test_no_bluff_against_a_card_that_visibly_wins():
    hand = played("3c 4o 1e", ("3c 1e 4e", "5o 4o 4b"))
    assert [option.action for option in advice(hand).options if option.frequency] == ["4b"]


def test_refusing_with_a_high_count_says_why_that_is_not_enough():
    best = advice(played("falta_envido", ("5o 4o 12b", "7c 4c 3b"))).options[0]
    assert best.action == "no_quiero"
    assert "usually holds far better than average" in say(best.why, "en")
    assert "contra el 94% de las manos" in say(best.why, "es")
