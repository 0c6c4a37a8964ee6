"""The order of the moves and their verdicts, on made-up numbers."""

import pytest

from tests.support.playing import played
from tutor.coach.advice import Analysis
from tutor.coach.adviser import explain
from tutor.coach.ranking import folds_at_once, ranked
from tutor.coach.verdicts import Verdict, points_lost, verdict_of
from tutor.engine.calls import parse_action

HANDS = ("3e 12o 4c", "2b 6o 5e")
TEAMS = (*HANDS, "1e 7c 7b", "4e 4b 10c")
POINT = 0.03


def view_after(actions, hands=HANDS):
    hand = played(actions, hands)
    return hand.view(hand.to_act)


def numbers(view, points, often=(), wins=(), margins=(), chance=0.6, basis="solved"):
    """`points` are the values of the moves on offer, in points."""

    def by_action(given, scale=1):
        return {parse_action(action): scale * number for action, number in dict(given).items()}

    values = {action: 0.5 + value for action, value in by_action(points, POINT).items()}
    card_wins = dict.fromkeys(view.held, chance) | by_action(wins)
    return Analysis(
        basis=basis,
        values=values,
        frequencies=by_action(often),
        point=POINT,
        holds={},
        count_wins=chance,
        card_wins=card_wins,
        hand_wins=max(card_wins.values()),
        refusals=dict.fromkeys(values, 0.4),
        margins=by_action(margins, POINT),
    )


@pytest.mark.parametrize(
    ("points", "given", "first"),
    [
        ({"3e": 0.1, "4c": 0}, {"often": {"4c": 1}}, "3e"),
        ({"3e": 0.1, "4c": 0}, {"margins": {"4c": 0.1}}, "4c"),
        ({"3e": 0.01, "4c": 0}, {"often": {"3e": 0.55, "4c": 0.45}}, "4c"),
        ({"3e": 0, "4c": 0.01}, {"often": {"3e": 0.9, "4c": 0.1}}, "3e"),
        ({"3e": 0, "4c": 0.01}, {"often": {"4c": 1}, "wins": {"4c": 0}}, "3e"),
        ({"3e": 0, "4c": 0.01}, {"often": {"4c": 1}, "wins": {"3e": 1, "4c": 0.99}}, "3e"),
        ({"4c": 0, "truco": 0.01}, {"often": {"4c": 0.4, "truco": 0.6}, "chance": 0.2}, "4c"),
        ({"4c": 0, "truco": 0.01}, {"often": {"4c": 0.4, "truco": 0.6}, "chance": 0.8}, "truco"),
        ({"4c": 0, "truco": 0.2}, {"often": {"4c": 0.6, "truco": 0.4}, "chance": 0.2}, "truco"),
    ],
)
def test_habit_orders_only_the_moves_that_are_equal_within_noise(points, given, first):
    view = view_after("")
    order = ranked(view, numbers(view, points, **given))
    assert order[0] == first and sorted(order, key=str) == sorted(points)


def test_a_certain_win_is_not_refused_for_a_hair():
    view = view_after("falta_envido")
    found = numbers(view, {"no_quiero": 0.01, "quiero": 0}, {"no_quiero": 1}, chance=1)
    assert ranked(view, found)[0] == "quiero"


def test_slipping_out_of_ones_own_truco_is_not_recommended():
    view = view_after("truco envido")
    found = numbers(view, {"quiero": -3, "no_quiero": -2.5, "mazo": -2})
    assert ranked(view, found) == ["no_quiero", "mazo", "quiero"]


@pytest.mark.parametrize(
    ("actions", "hands", "at_once"),
    [
        ("", HANDS, True),
        ("4c", HANDS, False),
        ("envido no_quiero", HANDS, False),
        ("4c", TEAMS, True),
        ("truco", TEAMS, False),
        ("4c 5e 7c", TEAMS, False),
    ],
)
def test_folding_is_at_once_until_the_rivals_have_had_their_turn(actions, hands, at_once):
    assert folds_at_once(view_after(actions, hands), parse_action("mazo")) == at_once


@pytest.mark.parametrize(("fold", "verdict"), [(0.6, Verdict.GOOD), (-1, Verdict.BLUNDER)])
def test_neither_folding_at_once_nor_playing_on_is_an_error_for_that_alone(fold, verdict):
    view = view_after("")
    advice = explain(view, numbers(view, {"mazo": fold, "4c": 0, "truco": -2}))
    assert [option.action for option in advice.options] == ["4c", "truco", "mazo"]
    assert advice.options[-1].value == pytest.approx(0.5 + fold * POINT)
    assert verdict_of(advice, "4c") is Verdict.BEST
    assert verdict_of(advice, parse_action("mazo")) is verdict
    assert points_lost(advice, "mazo") == pytest.approx(max(-fold, 0))


def test_a_loss_is_marked_without_its_margin_and_at_half_in_an_estimate():
    view = view_after("")
    found = numbers(view, {"4c": 0, "3e": -1}, margins={"3e": 0.2}, basis="estimated")
    assert points_lost(explain(view, found), "3e") == pytest.approx(0.4)


@pytest.mark.parametrize("rounding", [-1e-6, 0, 1e-6])
def test_rounding_does_not_decide_between_a_lost_card_and_folding(rounding):
    view = view_after("3e 2b")
    found = numbers(view, {"12o": 1, "4c": 0, "mazo": rounding}, {"12o": 1}, {"4c": 0})
    assert ranked(view, found) == ["12o", "4c", "mazo"]
