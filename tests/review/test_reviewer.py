import sqlite3
from contextlib import closing

import pytest

from tests.support.driving import Driver, this_learner
from tests.support.review_pages import history, tap, wait
from tests.support.reviewing import REFUSED, SOUND, UNBEATABLE, play, practise
from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Call
from tutor.match.model.events import Warn
from tutor.widgets import Tutor

pytestmark = pytest.mark.usefixtures("own_data")


def cards_on(page):
    return {node["data-key"] for node in page.page.select(".tt-card[data-key]")}


def test_a_newcomer_is_sent_to_play():
    assert history().page.select_one("a")["href"] == "/practice"


def test_a_match_is_judged_with_progress_and_stepped_through_without_hidden_cards():
    match = practise(this_learner(), REFUSED)
    match.apply(*match.game.dealing())
    play(match, "mazo")  # a hand in which the learner never moves
    page = Driver(Tutor("en").review())
    assert page.page.select_one("[role=progressbar]")["aria-valuenow"] == "0"
    page.press("open")
    assert "Review of the match" in page.text and page.page.select("[role=progressbar]")
    wait(page)
    assert "Blunder 1" in page.text and page.page.select(".tt-graph circle.tt-is-blunder")
    tap(page, "go:0", "next_error:")
    assert "Blunder: No quiero" in page.text and "Better:" in page.text
    assert page.widget.frame["say"].startswith("Blunder: No quiero.")
    tap(page, "step:1")
    assert "This hand: you 0, your rival 1." in page.text
    assert cards_on(page) == set(UNBEATABLE[0].split())
    tap(page, "step:1")
    assert "Hand 2 of 2" in page.text and "you 1, your rival 0" in page.text
    tap(page, "step:1", "close:")
    assert "Unfinished, 1–1" in page.text and not page.page.select("[data-after]")


def test_a_mistake_comes_back_until_it_is_right_at_the_first_try():
    practise(this_learner(), REFUSED)
    page = history()
    assert "Refusing a truco that was worth playing" in page.text
    page.press("learn")
    assert "Last time you chose: No quiero" in page.text and "Better" not in page.text
    tap(page, "play:mazo")
    assert "Try another move" in page.text
    tap(page, "reveal:")
    best = page.page.select_one(".tt-ruling b").text.removeprefix("Best: ").lower()
    tap(page, "onward:", "close:")
    assert "Learnt: 0 of" in page.text
    page.press("learn")
    tap(page, f"play:{best}")
    assert "Learnt: 1 of" in history().text


def test_the_summary_says_why_accuracy_is_low_after_tutor_mode_saved_the_hand():
    match = practise(this_learner(), "1e truco")
    match.apply(Warn(Call.NO_QUIERO, Verdict.BLUNDER))
    play(match, "think: retruco vale_cuatro hint:3 quiero 4c 1b 5o")
    page = history()
    page.press("open")
    assert "counts 1 move that tutor mode held back" in page.text
    assert "leaves out 1 move that a hint showed" in page.text and "Blunder 0" in page.text


def test_the_trend_appears_with_enough_hands():
    for low in ("4c 5o 6b", "4c 5o 6o", "4c 5o 6c", "4c 5o 7b", "4c 5o 7c", "4c 5o 5b"):
        assert not history().page.select(".tt-graph")
        practise(this_learner(), SOUND, (UNBEATABLE[0], low))
    page = history("es")
    assert "reciente, en 6 manos" in page.text and page.page.select(".tt-graph")


def test_only_what_is_drawn_can_be_pressed():
    practise(this_learner(), REFUSED)
    page = history()
    page.press("open")
    before = page.page
    for value in ("go:99", "go:x", "step:1", "play:1e", "__init__:", ""):
        page.send(*value.split(":"))
    assert page.page == before


def test_an_unreachable_store_is_said_and_tried_again(tmp_path):
    practise(this_learner(), REFUSED)
    with closing(sqlite3.connect(tmp_path / "truco.sqlite3")) as other:
        other.execute("ALTER TABLE events RENAME TO hidden")
        page = Driver(Tutor("en").review())
        assert "cannot be reached" in page.text
        other.execute("ALTER TABLE hidden RENAME TO events")
    assert "Unfinished, 0–1" in wait(page).text


def pick(page, act, cards):
    for card in cards.split():
        page.press("suit", card[-1])
        page.press(act, card)


def set_up(cards, *rules):
    page = Driver(Tutor("en").ask())
    assert not page.controls("begin")
    pick(page, "hold", cards)
    page.press("fold", "rules")
    for rule in rules:
        page.press("rule", rule)
    return page


@pytest.mark.parametrize(("act", "value"), [("advise", ""), ("play", "1e")])
def test_the_first_press_after_the_form_counts_in_a_new_kernel(act, value):
    page = set_up("1e 1b 7e")
    page.press("begin")
    again = Driver(Tutor("en").ask())
    again.send(act, value, page.widget.frame["step"])
    assert not again.controls("begin")
    assert bool(again.page.select(".tt-hint")) == (act == "advise")


def test_a_hand_is_set_up_asked_about_and_judged_and_its_stand_ins_never_show():
    page = set_up("1e 1b 7e", "target=15")
    page.press("fold", "1")
    assert len(page.controls("points")) == 15
    page.press("points", "9")
    page.press("begin")
    for step in ("envido", "quiero", "33", "1e", "truco"):
        page.press("play", step)
    assert [b.text for b in page.page.select(".tt-tally b")] == ["0", "11"]
    assert Driver(Tutor("en").ask()).page == page.page
    page.press("advise")
    assert page.page.select(".tt-hint .tt-bar")
    page.press("play", "no_quiero")
    page.press("judge")
    tap(wait(page), "go:0", "go:2")
    assert "Blunder: No quiero" in page.text
    tap(page, "step:1")
    assert cards_on(page) == {"1e", "1b", "7e"}
    tap(page, "close:")
    page.press("another")
    assert "Pick your three cards" in page.text
    listed = history()
    assert "A hand that you set up" in listed.text and listed.controls("learn")
    assert "Recent accuracy" not in listed.text


def test_half_a_hand_can_be_judged_even_with_a_flor():
    page = set_up("3e 2b 12o", "flor=True")
    page.press("flor")
    page.press("seat", "1")
    page.press("begin")
    assert "Your rival scores 3 points" in page.text and not page.controls("judge")
    pick(page, "play", "4c")
    page.press("play", "12o")
    page.press("play", "3e")
    page.press("suit", "o")
    assert not [c for c in page.controls("play") if c["data-value"][0].isdigit()]
    page.press("judge")
    tap(wait(page), "go:0")
    assert "Estimate" not in page.text
    tap(page, "step:1", "step:1")
    assert "as far as the hand goes" in page.text
    assert "No hands yet" in history().text
