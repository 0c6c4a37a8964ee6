"""The engine as a notebook uses it: cards in any form, their order, and the plain functions."""

import copy
import inspect
import json
import pickle
import subprocess
import sys
from itertools import product, repeat
from random import Random

import numpy as np
import pytest

from tutor import coach, engine
from tutor.engine import (
    DECK,
    LEVELS,
    Call,
    Card,
    CardRow,
    Hand,
    MalformedError,
    Match,
    Rules,
    call_points,
    envido_cards,
    envido_chains,
    envido_count,
    flor_count,
    hand_winner,
    is_flor,
    signs_for,
    trick_winner,
)

HAND = Hand.from_cards(["7o 6o 1e", "3b 12c 4e"], score=(18, 7))
FORMS = [" ".join, ", ".join, list, tuple, set, iter, np.array, CardRow]
COUNTERS = [envido_count, envido_cards, is_flor, flor_count]


@pytest.mark.parametrize("form", FORMS)
def test_cards_are_taken_in_any_form(form):
    def given(text="3o 6o 7o"):
        return form(text.split())

    assert [count(given()) for count in COUNTERS] == [33, ("6o", "7o"), True, 36]
    assert signs_for(given()) == ("seven_oros", "three")
    assert trick_winner(given("3e 7o")) == "pie"
    hand = Hand.from_cards(iter([given(), given("1e 1b 4c")]), duel=True, seen=given("5e 5b"))
    assert hand.view().face_up == ("5e", "5b")
    assert hand.dealt[0] == CardRow(given()) == ("3o", "6o", "7o")
    assert all(type(card) is Card for card in hand.dealt[1])


@pytest.mark.parametrize("count", COUNTERS)
@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("7o 6o", "has 2"),
        (DECK[:4], "has 4"),
        (Card("7o"), "has 1"),
        ((Card("7o"), Card("6o"), Card("7o")), "only one 7o"),
        ("7o 6o 8o", "'8o' is not a card"),
        (None, "not a string or a sequence"),
        (repeat("7o"), "too many"),
    ],
)
def test_anything_but_three_cards_is_refused(count, cards, cause):
    with pytest.raises(MalformedError, match=cause):
        count(cards)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: flor_count("7o 6o 1e"), "no flor"),
        (lambda: trick_winner("7o 6o 1e"), "has 3"),
        (lambda: hand_winner("mano won"), "'won'"),
        (lambda: hand_winner(["parda"] * 4), "three tricks"),
        (lambda: call_points("real_envido envido"), "not a bet"),
        (lambda: call_points(""), "not a bet"),
        (lambda: Hand.from_cards("7o 6o 1e 3b 12c 4e"), "each seat's cards"),
        (lambda: Hand.from_cards({"7o 6o 1e", "3b 12c 4e"}), "each seat's cards"),
        (lambda: Hand.from_cards(HAND.dealt, (3, 4)), "is a Rules"),
        (lambda: Hand.deal(np.random.default_rng(1)), "random.Random"),
        (lambda: HAND.view("mano"), "no seat"),
        (lambda: HAND.play("mazo").view(), "hand is over"),
    ],
)
def test_a_slip_is_named(attempt, cause):
    with pytest.raises((MalformedError, TypeError), match=cause):
        attempt()


def test_every_comparison_is_the_order_of_play():
    for a, b in product(DECK, repeat=2):
        x, y = a.strength, b.strength
        for left, right in ((a, b), (a, str(b)), (str(a), b)):
            found = left < right, left <= right, left > right, left >= right
            assert found == (x < y, x <= y, x > y, x >= y)
        assert (a == b) == (a is b)
    assert sorted(DECK, reverse=True) == [card for level in LEVELS for card in level]


def test_cards_keep_their_order_wherever_they_come_from():
    view = HAND.view()
    rows = HAND.dealt[0], HAND.held[0], view.held, view.dealt, HAND.legal()[:3], np.array(view.held)
    assert [max(row) for row in rows] == ["1e"] * len(rows)
    assert max(np.random.default_rng(1).permutation(DECK)) == "1e"


def test_calls_have_their_own_order_and_none_against_cards():
    assert Call.TRUCO < Call.RETRUCO < "vale_cuatro"
    assert Call.ENVIDO < Call.REAL_ENVIDO < Call.FALTA_ENVIDO
    for moves in (HAND.legal(), HAND.legal()[::-1], [Card("1e"), "seven"]):
        with pytest.raises(TypeError, match="no order of play"):
            max(moves)


def test_everything_can_be_copied_and_stored():
    hand = HAND.play_all("envido quiero 7o")
    for thing in (DECK[0], DECK, hand, hand.view(), hand.legal(), Match((hand,))):
        for twin in (pickle.loads(pickle.dumps(thing)), copy.deepcopy(thing)):
            assert (twin, type(twin)) == (thing, type(thing))
    assert pickle.loads(pickle.dumps(DECK))[0] is Card("1e")
    assert json.dumps([hand.held[0], hand.actions]) == '[["6o", "1e"], ["envido", "quiero", "7o"]]'


def test_the_plain_functions_agree_with_hands_played_out():
    rng, seen = Random(1), set()
    for _ in range(1500):
        hand = Hand.deal(rng, seats=rng.choice((2, 2, 4, 6)))
        while not hand.finished:
            assert hand_winner(hand.results) is None
            hand = hand.play(rng.choice(hand.held[hand.to_act]))
        tricks = zip(*map(hand.table.tricks.played_by, range(len(hand.dealt))), strict=True)
        assert tuple(map(trick_winner, tricks)) == hand.results
        assert hand_winner(hand.results) == ("mano", "pie")[hand.points.index(1)]
        seen.add(hand.results)
    assert len(seen) > 12
    assert hand_winner("mano parda pie") == hand_winner("parda parda parda") == "mano"


@pytest.mark.parametrize("rules", [Rules(), Rules(falta="leader"), Rules(falta="trailer")])
@pytest.mark.parametrize("score", [(0, 0), (12, 22), (28, 3), tuple(np.array([20, 28]))])
def test_a_chain_is_priced_as_a_hand_pays_it(rules, score):
    for chain in envido_chains():
        hand, points = Hand.from_cards(HAND.dealt, rules, score), call_points(chain, score, rules)
        assert hand.play_all([*chain, "quiero"]).points == (points.accepted, 0)
        if len(chain) % 2:  # mano called last
            assert hand.play_all([*chain, "no_quiero"]).points == (points.refused, 0)


def test_truco_and_flor_are_priced():
    calls = (
        "truco",
        "truco retruco",
        "vale_cuatro",
        "flor",
        "flor contraflor",
        "contraflor_al_resto",
    )
    assert [*map(call_points, calls)] == [(2, 1), (3, 2), (4, 3), (4, 3), (6, 4), (30, 4)]


def test_a_view_reads_from_its_own_side():
    hand = HAND.play_all("envido quiero 6o 3b truco quiero 4e retruco")
    mano, pie = hand.view(0), hand.view()
    assert (mano.is_mano, mano.score, mano.points) == (True, (20, 7), (2, 0))
    assert (pie.is_mano, pie.score, pie.points) == (False, (7, 20), (0, 2))
    assert (mano.results, mano.to_beat, mano.rival_count) == (("lost",), "4e", None)
    assert (pie.results, pie.to_beat, pie.rival_count) == (("won",), None, 33)
    assert (pie.pending, pie.stake, mano.legal()) == ("retruco", 2, ())
    assert HAND.play_all("truco envido").pending == "envido"
    assert HAND.play_all("truco envido quiero").pending == "truco"


def test_a_seat_with_no_flor_counts_its_envido():
    hands = ["7o 6o 1o", "3b 2b 4b", "7e 6b 5c", "1e 2c 3c"]
    hand = Hand.from_cards(hands, Rules(flor=True))
    assert [hand.view(seat).count for seat in range(4)] == [34, 29, 7, 25]
    assert hand.pending == "flor"


def test_help_is_there_for_every_public_name():
    view = HAND.view()
    things = [DECK[0], HAND, view, Match((HAND,)), Rules(), call_points("truco"), coach.Odds(view)]
    for thing in [*things, coach.advise(view)[0]]:
        own = {*vars(type(thing)), *getattr(type(thing), "__annotations__", ())}
        for name in (name for name in own if not name.startswith("_")):
            member = inspect.getattr_static(type(thing), name, None)
            if callable(member) or isinstance(member, property) or hasattr(member, "func"):
                assert member.__doc__, name
            else:
                assert thing.__custom_documentations__[name]
    for package in (engine, coach):
        names = set(package.__all__) - {"DECK", "LEVELS"}
        assert all(getattr(package, name).__doc__ for name in names)


def test_the_engine_needs_only_the_standard_library():
    code = "from tutor.engine import *; print(Match.start(__import__('random').Random(1)), DECK)"
    root = engine.__path__[0] + "/../.."
    subprocess.run([sys.executable, "-S", "-c", code], cwd=root, check=True, capture_output=True)
