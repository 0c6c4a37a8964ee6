"""What the review page lists, and coming back to a place in a review."""

import pytest

from tests.review.test_reviewer import set_up
from tests.support.driving import Driver, this_learner
from tests.support.matches import deal
from tests.support.review_pages import history, tap, wait
from tests.support.reviewing import REFUSED, SOUND, UNBEATABLE, play, practise
from tutor.review.service import game_history
from tutor.review.service.game_history import read_game_history
from tutor.widgets import Tutor

pytestmark = pytest.mark.usefixtures("own_data")
THIRTY_THREE = ("7e 6e 1b", "4c 5o 6b")


def practice():
    return Driver(Tutor("en").practice())


def set_up_hands():
    return [(*game.hands.values(),)[0].hand for game in read_game_history(this_learner()).games]


def finished_story():
    page = set_up("1e 1b 7e")
    page.press("begin")
    for step in REFUSED.split():
        page.press("play", step)
    return page


def test_a_finished_hand_stays_listed_while_it_is_edited_and_a_correction_replaces_it():
    page = finished_story()
    page.press("edit")
    page.press("fold", "0")
    page.press("points", "5")
    (corrected,) = set_up_hands()
    assert corrected.table.setup.score == (5, 0)
    page.press("hold", "1e")
    assert set_up_hands() == [corrected]
    page.press("hold", "1e")
    page.press("begin")
    page.press("take_back")
    assert len(set_up_hands()) == 1
    page.press("play", "mazo")
    assert [hand.actions[-1] for hand in set_up_hands()] == ["no_quiero", "mazo"]


def test_half_a_hand_is_dropped_only_after_a_question():
    page = finished_story()
    page.press("take_back")
    for answer, cards in (("keep", 3), ("drop", 0)):
        page.press("another")
        page.press(answer)
        assert len(Driver(Tutor("en").ask()).root._entered.cards) == cards


def headline(page):
    return wait(page).page.select_one(".tt-lead-figure b").text


def test_a_match_won_after_a_take_back_is_won_and_has_one_accuracy_everywhere():
    match = practise(this_learner(), f"{REFUSED} replay: {SOUND}")
    deal(match, THIRTY_THREE)
    play(match, "falta_envido quiero")
    assert "Lost, 2–30" in history().text
    play(match, "replay:")
    assert "Unfinished, 2–0" in history().text
    play(match, "mazo")
    deal(match, THIRTY_THREE)
    play(match, "envido no_quiero take_back: falta_envido quiero")
    listed = history()
    row = [b.text for b in listed.controls("open")[0].select("span > b")]
    table = practice()
    table.press("review_match")
    listed.press("open")
    assert row == ["Won, 30–0", headline(table)] and headline(listed) == headline(table)
    assert table.page == listed.page and "hands 1 and 2 again" in table.text
    assert "30 for you, 0 against" in table.text and "to 100%" in str(table.page)


def test_the_review_of_a_replay_says_that_it_does_not_count():
    match = practise(this_learner(), REFUSED)
    for again in (False, True):
        table = practice()
        table.press("review_hand")
        assert ("played this deal before" in wait(table).text) == again
        play(match, f"replay: {SOUND}")


def test_only_the_recent_games_are_read_until_more_are_asked_for(monkeypatch):
    monkeypatch.setattr(game_history, "RECENT", 3)
    for card in ("4o", "4b", "4e", "5b", "5c", "5e", "6o", "6c", "6e", "7b", "7c"):
        practise(this_learner(), "mazo", (UNBEATABLE[0], f"4c 5o {card}"))
    latest = read_game_history(this_learner()).games
    assert [hand.hand.dealt[1][2] for g in latest for hand in g.hands.values()] == [
        "6e",
        "7b",
        "7c",
    ]
    page = Driver(Tutor("en").review())
    assert len(page.controls("open")) == 8
    page.press("more")
    assert len(page.controls("open")) == 11 and not page.controls("more")
    page.press("open", page.controls("open")[-1]["data-value"])
    assert returned(wait(page), Tutor.review).page == page.page


def returned(page, make):
    """The same page after a reload."""
    again = Driver(make(Tutor("en")))
    again.post({"return": True, "trail": page.widget.frame["trail"]})
    assert not again.widget.frame["fault"]
    return wait(again)


@pytest.mark.parametrize(
    ("make", "act"), [(Tutor.review, "open"), (Tutor.practice, "review_hand"), (Tutor.ask, "judge")]
)
def test_a_reload_back_and_a_new_kernel_all_keep_the_place_in_a_review(make, act):
    finished_story() if make is Tutor.ask else practise(this_learner(), REFUSED)
    page = Driver(make(Tutor("en")))
    page.press(act)
    summary = wait(page).page
    for presses in ([], ["learn:"], ["close:", "go:0", "step:1"]):
        tap(page, *presses)
        assert returned(page, make).page == page.page
    frame, fresh = page.widget.frame, Driver(make(Tutor("en")))
    fresh.post({"act": "step", "value": "1", "step": frame["step"], "trail": frame["trail"]})
    tap(page, "step:1")
    assert fresh.page == page.page and not fresh.widget.frame["notice"]
    page.post({"return": True, "trail": frame["trail"][:1]})
    assert page.page == summary
    page.post({"return": True, "trail": []})
    assert page.controls(act)


def test_a_sitting_of_mistakes_goes_on_after_a_reload_and_a_made_up_trail_opens_nothing():
    for low in ("4c 5o 6b", "4c 5o 6o"):
        practise(this_learner(), REFUSED, (UNBEATABLE[0], low))
    page = history()
    page.press("learn")
    tap(page, "play:retruco", "onward:")
    assert returned(page, Tutor.review).page == page.page
    for trail in (["open:8:0|"], ["learn:-1:x|9,9"], ["|"], [None], "x", ["review_match|"]):
        for widget in (history(), practice()):
            before = widget.page
            widget.post({"return": True, "trail": trail})
            assert widget.page == before and not widget.widget.frame["fault"]
