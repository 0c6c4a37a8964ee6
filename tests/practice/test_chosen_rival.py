import random
import sqlite3
from contextlib import closing

import pytest

from tests.support.driving import Driver, hand_over, this_learner
from tutor.coach import advise
from tutor.coach.bots import club
from tutor.engine import Rules, View
from tutor.learners.ticket import Ticket
from tutor.widgets import Tutor


def meek(view):
    return "no_quiero" if view.pending else min(view.held)


def play_a_hand(table):
    while not table.widget.hand.finished:
        if table.controls("bot"):
            table.press("bot")
        elif table.controls("ready"):
            table.press("ready")
        elif table.controls("anyway"):
            table.press("anyway")
        else:
            table.press("play", club(table.widget.hand))


def stored():
    with closing(sqlite3.connect(this_learner().database.path)) as link:
        return list(link.iterdump())


def test_nothing_at_its_table_touches_what_the_learner_has_stored(own_data):
    tutor = Tutor("en")
    saved = Driver(tutor.practice())
    saved.press("tutor_mode")
    saved.press("play", "mazo")
    before, page = stored(), saved.text
    table = Driver(tutor.practice(rival=meek))
    assert table.controls("tutor_mode")[0]["aria-pressed"] == "false"
    table.take_whole_hint()
    table.press("play", "truco")
    table.wait_for_bot()
    table.press("review_hand")
    while table.page.select("[data-after]"):
        table.send("judge")
    assert "Accuracy" in table.text
    table.press("close")
    table.press("edit_rules")
    table.press("rule", "target=12")
    table.press("apply_rules")
    table.press("replace_match")
    assert table.widget.hand.rules.target == 12
    table.press("size", 4)
    assert stored() == before and Driver(tutor.practice()).text == page


def test_the_table_names_the_bot_and_a_new_cell_uses_the_edited_one():
    tutor = Tutor("en", seed=1)
    for answer in ("no_quiero", "quiero", "retruco"):

        def mine(view, answer=answer):
            return answer

        table = Driver(tutor.practice(rival=mine))
        assert table.page.select_one(".tt-theirs .tt-name b").text == "mine"
        table.press("tutor_mode")
        table.press("play", "truco")
        table.press("bot")
        assert table.widget.hand.actions == ("truco", answer)


def test_the_same_position_gets_the_same_reply_from_a_bot_that_plays_by_chance():
    draws = []

    def chancy(view):
        draws.append(random.random())
        return "quiero"

    table = Driver(Tutor("en", seed=1).practice(chancy))
    table.press("tutor_mode")
    for _ in range(2):
        table.press("play", "truco")
        table.press("bot")
        table.press("take_back")
    assert draws == [draws[0]] * 2


@pytest.mark.parametrize("rival", [None, meek, "club"])
def test_the_tables_hand_is_the_learners_view_and_can_be_followed(rival):
    table, seen = Driver(Tutor("en", seed=2).practice(rival)), []
    table.widget.observe(lambda change: seen.append(change.new), "hand")
    assert {move.action for move in advise(table.widget.hand)} == set(table.widget.hand.legal())
    table.press("tutor_mode")
    hidden = table.root.game.log.hand.dealt[1]
    assert not [card for card in hidden if f"tt-card-{card}" in str(table.widget.get_state())]
    play_a_hand(table)
    assert {(type(view), view.seat) for view in seen} == {(View, 0)}
    assert [len(view.actions) for view in seen] == list(range(1, len(seen[-1].actions) + 1))


def test_in_teams_it_plays_both_rivals_and_no_partner():
    seats = set()

    def noting(view):
        seats.add(view.seat)
        return "quiero" if view.pending else min(view.held)

    table = Driver(Tutor("en", seed=1).practice(noting))
    table.press("tutor_mode")
    table.press("size", 4)
    play_a_hand(table)
    assert seats == {1, 3}


def deaf(view):
    return max(view.held)


def broken(view):
    raise ValueError("the secret is 42")


def stuck(view):
    raise KeyboardInterrupt


def fail(tutor, bot):
    table = Driver(tutor.practice(bot))
    table.press("tutor_mode")
    table.press("play", "truco")
    table.press("bot")
    return table


@pytest.mark.parametrize(
    ("bot", "told"),
    [(deaf, "return max(view.held)"), (broken, "the secret is 42"), (stuck, "interrupted")],
)
def test_a_failure_stops_the_match_and_nothing_is_played_in_its_place(bot, told):
    tutor = Tutor("en", rules=Rules(), seed=1)
    table = fail(tutor, bot)
    assert told in table.text and table.widget.hand.actions == ("truco",)
    assert tutor.bot_error.view == table.root.game.log.view(1)
    table.post({"sync": True})
    assert [control["data-act"] for control in table.controls()] == ["new_match"]
    table.press("new_match")
    assert table.controls("play") and table.widget.hand.dealt != tutor.bot_error.view.dealt


@pytest.mark.parametrize("bot", [deaf, broken])
def test_a_served_table_shows_no_code(bot, own_data, monkeypatch):
    hand_over(Ticket(this_learner()), monkeypatch)
    sent = str(fail(Tutor("en", seed=1), bot).widget.get_state()["frame"])
    assert "legal moves" in sent
    assert not [text for text in ("view.", "secret", "ValueError", "bot_error") if text in sent]
