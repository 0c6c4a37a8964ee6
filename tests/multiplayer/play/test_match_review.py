"""Each player's own review of a match at a table."""

from itertools import groupby

import pytest

from tests.support.multiplayer.seated import SHORT, Venue, all_in, log_of, place_of, table_of
from tests.support.review_pages import history_of, wait
from tests.support.reviewing import REFUSED, reviewed
from tutor.engine import Rules
from tutor.engine.signs import Sign
from tutor.match.model.events import Hint, Leave, NewDeal, Play, Signal, Start
from tutor.match.model.log import MatchLog
from tutor.review.model.judged_hand import format_review, parse_review, review_of
from tutor.review.service.stored_reviews import review_name

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
ACE, THREE = Sign.ESPADA, Sign.THREE


def pairs_hand(*script):
    """Chair 1 is mano, and then leaves. A string is the next move, which ! gives to the clock."""
    deal = NewDeal(1, ("1e 4c 5c", "6b 7c 10o", "3o 4b 5b", "6o 7b 11c"))
    log = MatchLog.open(Start(Rules(), 4)).after(deal)
    for step in script:
        log = log.after(Play(step.rstrip("!"), "!" in step) if isinstance(step, str) else step)
    assert not log.played(1)
    return log.after(Leave(1))


def signs(chair, sign):
    return Signal(chair, (sign,))


TRICK, FOLD = ("1e", "6b", "4b", "6o"), ("truco", "no_quiero")


def test_a_decision_is_judged_with_only_the_senas_sent_by_then():
    script = signs(0, ACE), *TRICK[:2], signs(3, THREE), *TRICK[2:], signs(1, ACE), *FOLD
    (played,) = pairs_hand(*script).played(1)
    review = parse_review(format_review(review_of(played, [])))
    for looked in (played, review):
        assert [looked.view(at).signs for at in (1, 2, 4)] == [
            (),
            ((), (), (THREE,), ()),
            ((ACE,), (), (THREE,), ()),
        ]
    (sooner,) = pairs_hand(signs(3, THREE), *TRICK, signs(1, ACE), *FOLD).played(1)
    assert review_name(sooner) != review_name(played)


def test_the_clocks_moves_are_no_decisions_and_a_hint_is_its_players_own():
    hint = Hint(1, 3)
    log = pairs_hand("1e!", *TRICK[1:], hint, *FOLD)
    (mano,), (rival,) = log.played(1), log.played(2)
    assert mano.turns == [4] and mano.help_at(4) == ("truco", True)
    assert rival.turns[0] == 1 and not (rival.help or rival.timeouts)


def test_a_review_stored_before_there_were_tables_still_opens():
    review = reviewed(REFUSED)
    stored = format_review(review)
    del stored["partner_from"], stored["timeouts"]
    assert parse_review(stored).scorecard == review.scorecard


@sqlite_only
def test_a_best_of_three_is_listed_and_reviewed_a_game_at_a_time_with_no_hidden_card(group):
    venue = Venue(group.school)
    players = venue.match([venue.enter(student.id) for student in group.students[:2]], games=3)
    late = log_of(players[0]).to_act
    venue.until_due(players[0])
    while not log_of(players[0]).hand.table.match_over:
        venue.step(players, all_in)
    assert not place_of(players[late]).played() and "No hands yet" in history_of(players[late]).text
    standing = venue.finish(players, all_in).standing
    page, rival = history_of(players[late]), group.students[1 - late].person.name
    word = "Won" if standing.winner == late else "Lost"
    result = f"{word}, {standing.won[late]}–{standing.won[1 - late]} in games"
    assert result in page.text and f"Against {rival}" in page.text
    page.press("open")
    assert result in wait(page).text and "The clock made 1 move for you" in page.text
    for index, (_, hands) in enumerate(groupby(log_of(players[0]).hands, lambda h: h.game)):
        views = [logged.view(late) for logged in hands]
        page.press("game", index)
        graph = wait(page).page.select_one(".tt-graph")["aria-label"]
        won = views[-1].table.score[views[-1].side] == SHORT.target
        assert "this game" in graph and graph.endswith("to 100%." if won else "to 0%.")
        page.press("go", 0)
        seen = set()
        while not page.page.select(".tt-preface"):
            seen |= {card["data-key"] for card in page.page.select(".tt-card[data-key]")}
            page.press("step", 1)
        assert seen and seen <= {card for view in views for card in (*view.dealt, *view.face_up)}


@sqlite_only
def test_a_forfeit_is_said_and_its_unfinished_hand_left_out(group):
    venue = Venue(group.school)
    ana, beto = players = venue.match([venue.enter(student.id) for student in group.students[:2]])
    for _ in range(2):
        venue.step(players, lambda view: "mazo")
    beto.leave(table_of(beto).id, forfeit=True)
    assert (
        "Won by forfeit" in history_of(ana).text and "Against Beto · 1 hand" in history_of(ana).text
    )
    assert "Lost by forfeit" in history_of(beto).text
