"""Every picker and explorer has a value to read, set, observe and link."""

from collections import deque
from random import Random

import numpy as np
import pytest
from ipywidgets import Dropdown, IntRangeSlider, IntSlider, ValueWidget, interactive, jslink
from traitlets import TraitError, dlink, link

from tests.support.driving import Driver
from tutor.engine import DECK, CardRow, Rules, envido_count, hand_winner
from tutor.widgets import Tutor
from tutor.widgets.explorers import ExplorerMethods, named_explorers

HAND = "7o 6o 1e"
EXAMPLE = {"mano": "6c 1c 4b", "pie": ["7b", "12b", "2o"], "actions": ["envido", "quiero"]}
# Each one's arguments, a value that it does not start with, and a near miss.
METHODS = {
    "picker": (["1e 4c"], CardRow("7o 6o"), HAND),
    "deck": ([], "11c", "8c"),
    "cards": (["1e 1c"], CardRow(HAND), "1e 1e"),
    "ladder": ([], 14, 15),
    "example": ([], 2, 3),
    "target": ([], 15, 16),
    "tricks": ([], ("parda", "pie"), ("mano", "pie")),
    "counts": (["4e 6c 12o", DECK[:3]], (CardRow(HAND),), [HAND, "1e"]),
    "counter": (["5e 2e 11o"], CardRow(HAND), "7o 6o"),
    "envido_calls": ([], ("envido", "falta_envido"), "real_envido envido"),
    "envido_timing": ([], True, "yes"),
    "falta": ([], (0, 29), (3, 30)),
    "truco_calls": ([], ("truco", "quiero", "retruco"), "truco no_quiero retruco"),
    "mazo": ([], True, 2),
    "dilemma": ([], "no_quiero", "envido"),
}
NAMED = {
    "pinta": ([], ("o", "b"), "o x"),
    "deal": ([], (6, 5), (3, 1)),
    "matchsticks": ([], 30, 31),
    "scorekeeper": ([], (2, 1), (1, 30)),
    "falta_answer": ([], ((1, 2), ("envido", "falta_envido")), ((1, 2), "envido")),
    "race": ([], "envido", "truco"),
    "late_fold": ([], "mazo", "7c"),
    "flor_setting": ([], True, None),
    "flors": ([["7o", "6o", "5o"]], (CardRow(HAND), DECK[:3]), "7o 6o"),
    "flor_counter": ([("6e", "3e", "11e")], CardRow(HAND), DECK),
    "flor_example": ([["6c 4c 12c", DECK[:3]], ["quiero"], 1], 1, 2),
    "flor_bets": ([], ("contraflor", "quiero"), "contraflor contraflor"),
    "flor_resto": ([], (4, 5), (4, 5, 6)),
    "seating": ([], 3, 4),
    "team_trick": ([], CardRow("5e 12e 3e 7e"), HAND),
    "team_example": (["5c 1c 4b, 4e 11o 3b, 7b 2b 12e, 6o 3o 10c", "envido quiero", "3"], 2, -1),
    "signs": ([], "three", "four"),
    "pica_pica": ([], 3, 4),
    "counts_dealt": ([], {27: 3, 7: 1}, {27: 3, 8: 1}),
    "count_odds": ([], (33, 0), (27, 2)),
    "hand_odds": ([], CardRow(HAND), "1e"),
    "call_price": ([], ("retruco", 10), ("truco", 11)),
    "envido_plan": ([], ("answer", 0, "ahead"), ("answer", 0, "far")),
    "sayings": ([], ("mano", "depends"), ("mano", "maybe")),
    "first_trick": ([], "7c", "2b"),
    "envido_lies": ([], 0, 2),
    "last_card_lies": ([], 14, 0),
    "read_hand": ([CardRow("7e 6e 12o"), "3c 11b 5b", "envido quiero 6e"], 1, 4),
    "ahead_behind": ([], (20, 3), (20, -1)),
    "targets": ([], 15, 14),
    "two_tables": (["flor"], 2, 3),
    "three_faltas": ([], (1, 28), "1 28"),
    "customs": ([], None, 7),
    "paulista": ([], "1e", "1e 1b"),
    "uruguayan": ([], "4b", ""),
    "questionnaire": ([], Rules(target=15, flor=True), {"target": 15}),
}
EVERY = METHODS | NAMED


def made(name):
    tutor, args = Tutor("en", seed=1), EVERY[name][0]
    if name in NAMED:
        return tutor.explore(name, *args)
    return getattr(tutor, name)(*args, **(EXAMPLE if name == "example" else {}))


def heard(widget):
    values = []
    widget.observe(lambda change: values.append(change.new), "value")
    return values


@pytest.fixture
def tutor():
    return Tutor("en", seed=1)


def test_none_is_left_out_here_or_in_the_help():
    assert {*METHODS, "explore"} == {name for name in vars(ExplorerMethods) if name[0] != "_"}
    assert (
        set(NAMED)
        == set(dict(named_explorers()))
        <= set(Tutor.explore.__doc__.replace(",", " ").split())
    )


@pytest.mark.parametrize("name", EVERY)
def test_a_value_is_set_shown_and_heard_once_and_a_bad_one_changes_nothing(name):
    widget, (_, good, bad) = made(name), EVERY[name]
    assert isinstance(widget, ValueWidget)
    values, first = heard(widget), widget.frame
    widget.value = widget.value
    for wrong in (bad, object(), 0.5, [[None]]):
        with pytest.raises(TraitError, match="bad value") as raised:
            widget.value = wrong
        assert isinstance(raised.value, ValueError)
    widget.redraw()
    assert (values, widget.frame, widget.root.value) == ([], first, widget.value)
    widget.value = good
    widget.value = good
    assert values == [good] == [widget.value]
    assert widget.frame["html"] != first["html"] or name == "questionnaire"  # shown at its end
    assert "value" not in widget.get_state()


@pytest.mark.parametrize("name", EVERY)
def test_whatever_is_pressed_a_linked_twin_follows(name):
    widget, twin, rng = made(name), made(name), Random(name)
    link((widget, "value"), (twin, "value"))
    driver, values = Driver(widget), heard(widget)
    for _ in range(4):
        if not (controls := driver.controls()):
            break
        control, before, events = rng.choice(controls), widget.value, len(values)
        driver.send(control["data-act"], control.get("data-value", control.get("min")))
        assert not widget.frame["notice"]
        assert widget.value == widget.root.value == twin.value
        assert len(values) - events == (widget.value != before)


def test_an_unfinished_pick_keeps_the_last_whole_hand(tutor):
    picker, counts = Driver(tutor.picker(HAND)), []
    interactive(lambda cards: counts.append(envido_count(cards)), cards=picker.widget)
    picker.press("pick", "7o")
    picker.press("pick", "6o")
    picker.press("pick", "2o")
    assert picker.widget.value == CardRow(HAND)
    picker.press("pick", "3o")
    assert counts == [33, 25]
    assert picker.text.startswith("cards")
    assert "25" not in picker.widget.frame["say"] + picker.text
    picker.press("pick", "3o")
    picker.widget.value = picker.widget.value
    assert len(picker.page.select("[role=group] > [data-act=pick]")) == 3


@pytest.mark.parametrize("size", [1, 2, 6, 40])
def test_a_picker_keeps_its_size(tutor, size):
    picker = Driver(tutor.picker(DECK[:size]))
    values = heard(picker.widget)
    for act, value in [("suit", "c"), ("pick", "12c"), ("random", None)]:
        picker.press(act, value)
    assert {len(cards) for cards in values} == {size}


@pytest.mark.parametrize("kind", [list, deque, np.array, iter, " ".join, ", ".join])
def test_cards_are_any_sequence(tutor, kind):
    for make in (tutor.picker, tutor.counter, tutor.cards):
        widget = make(kind(["1e", "2e", "3e"]))
        widget.value = kind(HAND.split())
        assert repr(widget.value) == f"CardRow('{HAND}')"
    worked = tutor.counts(kind(["1e", "2e", "3e"]))
    worked.value = kind(HAND.split())
    assert worked.value == (CardRow(HAND),)


def test_links_with_stock_widgets_go_both_ways(tutor):
    falta, deck, hand = Driver(tutor.falta()), Driver(tutor.deck()), tutor.example(**EXAMPLE)
    stock = IntRangeSlider(max=29), Dropdown(options=DECK), IntSlider(max=2)
    for ours, theirs in zip((falta.widget, deck.widget, hand), stock, strict=True):
        link((ours, "value"), (theirs, "value"))
    falta.press("mine", 4)
    deck.press("card", "7e")
    Driver(hand).press("go", "on")
    assert [widget.value for widget in stock] == [(4, 20), "7e", 1]
    for widget, value in zip(stock, [(1, 2), "12c", 2], strict=True):
        widget.value = value
    assert (falta.widget.value, deck.widget.value, hand.value) == ((1, 2), "12c", 2)
    with pytest.raises(TypeError, match="cannot be synced"):
        jslink((hand, "value"), (stock[2], "value"))


def test_the_tricks_are_as_the_engine_takes_them_from_either_seat(tutor):
    tricks = Driver(tutor.tricks())
    tricks.press("seat", 1)
    assert hand_winner(tricks.widget.value) == "pie"
    tricks.widget.value = "mano mano pie"
    assert tricks.widget.value == ("mano", "mano")


def test_a_change_of_rules_reaches_values_and_their_observers(tutor):
    falta, target, menu = tutor.falta(), Driver(tutor.target()), Dropdown(options=[15, 30])
    dlink((target.widget, "value"), (menu, "value"))
    values = heard(falta)
    target.press("rule", "target=15")
    assert (values, menu.value) == ([(10, 14)], 15)


def test_wrong_arguments_are_named(tutor):
    with pytest.raises(TypeError, match="takes mano, pie, actions"):
        tutor.explore("read_hand", HAND)
    with pytest.raises(TypeError, match="takes no arguments"):
        tutor.explore("race", HAND)
    with pytest.raises(ValueError, match="at least one card"):
        tutor.picker("")
