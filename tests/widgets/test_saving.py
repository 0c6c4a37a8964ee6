"""Widgets outside the app, where they belong to the local learner."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.driving import Driver
from tutor.engine import Rules
from tutor.widgets import Tutor

pytestmark = pytest.mark.usefixtures("own_data")

SAVED = {
    "quiz": (lambda tutor: tutor.quiz("parda"), "answer"),
    "drill": (lambda tutor: tutor.drill("who_leads"), "answer"),
    "dilemma": (lambda tutor: tutor.dilemma(), "play"),
    "guided": (lambda tutor: tutor.guided("hierarchy"), "play"),
    "practice": (lambda tutor: tutor.practice(), "play"),
}


@pytest.mark.parametrize(("make", "act"), SAVED.values(), ids=SAVED)
def test_a_second_page_opens_at_the_same_place_and_a_stale_one_catches_up(make, act):
    first, stale, synced = (Driver(make(Tutor("en"))) for _ in range(3))
    assert first.page == stale.page
    first.press(act)
    assert Driver(make(Tutor("en"))).page == first.page != stale.page
    stale.send(act, stale.controls(act)[-1]["data-value"])
    assert "another tab" in stale.widget.frame["notice"]
    synced.post({"sync": True})
    assert stale.page == synced.page == first.page


@pytest.mark.parametrize(("make", "act"), SAVED.values(), ids=SAVED)
def test_a_failed_write_shows_no_feedback_and_can_be_tried_again(make, act, tmp_path):
    page = Driver(make(Tutor("en")))
    before = page.page
    with closing(sqlite3.connect(tmp_path / "truco.sqlite3")) as other:
        other.execute("ALTER TABLE events RENAME TO hidden")
        page.press(act)
        assert "was not saved" in page.widget.frame["notice"]
        assert (page.page, page.widget.frame["say"]) == (before, "")
        unreachable = Driver(make(Tutor("en")))
        assert "cannot be reached" in unreachable.text
        other.execute("ALTER TABLE hidden RENAME TO events")
    page.press(act)
    assert page.page != before
    assert not page.widget.frame["notice"]
    unreachable.press("retry")
    assert unreachable.page == page.page


def test_a_press_sent_twice_counts_once():
    table = Driver(Tutor("en").practice())
    for _ in range(2):
        table.post({"act": "story", "value": "", "step": table.widget.frame["step"], "id": "a"})
    assert table.controls("story")[0]["aria-expanded"] == "true"


def test_house_rules_are_the_learners_unless_the_notebook_fixes_them():
    Driver(Tutor("en").target()).press("rule", "target=15")
    Driver(Tutor("en", rules=Rules()).target()).press("rule", "target=40")
    assert "played to 15" in Driver(Tutor("en").target()).text
    assert "played to 30" in Driver(Tutor("en", seed=1).target()).text


def test_a_match_under_way_is_not_lost_to_a_change_of_rules():
    tutor = Tutor("en")
    table = Driver(tutor.practice())
    table.press("play")
    before = table.page
    Driver(tutor.target()).press("rule", "target=15")
    assert table.page == before


def test_a_failure_is_reported_again_to_a_page_that_missed_it(tmp_path):
    quiz = Driver(Tutor("en").drill("who_leads"))
    press = {"act": "answer", "value": "you", "step": quiz.widget.frame["step"], "id": "a"}
    with closing(sqlite3.connect(tmp_path / "truco.sqlite3")) as other:
        other.execute("ALTER TABLE events RENAME TO hidden")
    quiz.post(press)
    first = quiz.widget.frame
    quiz.post(press)
    again = quiz.widget.frame
    assert again == {**first, "number": first["number"] + 1, "now": again["now"]}
    assert int(again["now"]) > int(first["now"])
    assert "was not saved" in first["notice"]


def carry_over(old, new, act):
    """Press on the old kernel's page, and deliver it to the kernel that has replaced it."""
    new.send(act, old.controls(act)[0]["data-value"], step=old.widget.frame["step"])


def test_an_order_of_cards_and_a_rules_form_survive_a_change_of_kernel():
    old, new = (Driver(Tutor("en").drill("order_cards")) for _ in range(2))
    for card in old.controls("arrange"):
        old.press("arrange", card["data-value"])
    carry_over(old, new, "answer")
    assert new.page.select(".tt-feedback")

    old, new = (Driver(Tutor("en").practice()) for _ in range(2))
    old.press("edit_rules")
    old.press("rule", "target=15")
    carry_over(old, new, "apply_rules")
    assert "to 15" in new.text


def test_a_sleeping_page_that_fell_behind_is_told_so_but_a_double_tap_is_not():
    asleep, other = (Driver(Tutor("en").drill("who_leads")) for _ in range(2))
    for _ in range(2):
        carry_over(asleep, other, "answer")
    assert not other.widget.frame["notice"]
    other.press("next")
    woken = Driver(Tutor("en").drill("who_leads"))
    carry_over(asleep, woken, "answer")
    assert "fallen behind" in woken.widget.frame["notice"]
    assert len(woken.root.round.answers) == 1
