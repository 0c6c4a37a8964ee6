"""Each player's own review of a match at a table."""

from random import Random

import pytest

from tests.support.driving import Driver
from tests.support.reviewing import COACH, REFUSED, reviewed
from tests.support.seated import SHORT, Venue, all_in, contest_of, place_of, table_of
from tutor.engine.signs import Sign
from tutor.learners.ticket import Ticket
from tutor.match.model.contest import CLOCK, PERSON, Contest, Event
from tutor.match.model.played_hand import played_at
from tutor.multiplayer.tables.model.options import TableOptions
from tutor.review.model.judged_hand import format_review, parse_review, review_of
from tutor.review.service.stored_reviews import own_name
from tutor.review.widgets.history import History
from tutor.ui.context import Context

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
ACE, THREE = Sign.ESPADA, Sign.THREE


def pairs_hand(*script):
    """Chair 1 is mano, and then leaves. A string is the next move, which ! gives to the clock."""
    deal = {"mano": 1, "hands": ["1e 4c 5c", "6b 7c 10o", "3o 4b 5b", "6o 7b 11c"]}
    contest = Contest(TableOptions(seats=4)).after(Event("deal", deal))
    for step in script:
        if isinstance(step, str):
            by = CLOCK if step.endswith("!") else PERSON
            step = "play", {"chair": contest.to_act, "action": step.rstrip("!"), "by": by}
        contest = contest.after(Event(*step))
    assert not played_at(contest, 1)
    return contest.after(Event("leave", {"chair": 1}))


def signs(chair, sign):
    return "signs", {"chair": chair, "signs": [sign]}


TRICK, FOLD = ("1e", "6b", "4b", "6o"), ("truco", "no_quiero")


def test_a_decision_is_judged_with_only_the_senas_sent_by_then():
    script = signs(0, ACE), *TRICK[:2], signs(3, THREE), *TRICK[2:], signs(1, ACE), *FOLD
    (played,) = played_at(pairs_hand(*script), 1)
    review = parse_review(format_review(review_of(played, [])))
    for looked in (played, review):
        assert [looked.view(at).signs for at in (1, 2, 4)] == [
            (),
            ((), (), (THREE,), ()),
            ((ACE,), (), (THREE,), ()),
        ]
    (sooner,) = played_at(pairs_hand(signs(3, THREE), *TRICK, signs(1, ACE), *FOLD), 1)
    assert own_name(sooner) != own_name(played)


def test_the_clocks_moves_are_no_decisions_and_a_hint_is_its_players_own():
    hint = "hint", {"chair": 1, "step": 3}
    contest = pairs_hand("1e!", *TRICK[1:], hint, *FOLD)
    (mano,), (rival,) = played_at(contest, 1), played_at(contest, 2)
    assert mano.turns == [4] and mano.help_at(4) == ("truco", True)
    assert rival.turns[0] == 1 and not (rival.help or rival.timeouts)


def test_a_review_stored_before_there_were_tables_lock_open_tables():
    review = reviewed(REFUSED)
    stored = format_review(review)
    del stored["partner_from"], stored["timeouts"]
    assert parse_review(stored).tally == review.tally


def wait(page):
    while timer := page.page.select_one("[data-after]"):
        page.press(timer["data-act"], "")
    return page


def history(player):
    return wait(
        Driver(History(Context("en", Ticket(player.learner, dice=Random(0)), SHORT, True, COACH)))
    )


@sqlite_only
def test_a_best_of_three_is_listed_and_reviewed_a_game_at_a_time_with_no_hidden_card(group):
    venue = Venue(group.school)
    players = venue.match([venue.enter(student.id) for student in group.students[:2]], games=3)
    late = contest_of(players[0]).to_act
    venue.until_due(players[0])
    while not contest_of(players[0]).games[0].hand.finished:
        venue.step(players, all_in)
    assert not place_of(players[late]).played() and "No hands yet" in history(players[late]).text
    standing = venue.finish(players, all_in).standing
    page, rival = history(players[late]), group.students[1 - late].person.name
    word = "Won" if standing.winner == late else "Lost"
    result = f"{word}, {standing.won[late]}–{standing.won[1 - late]} in games"
    assert result in page.text and f"Against {rival}" in page.text
    page.press("open")
    assert result in wait(page).text and "The clock made 1 move for you" in page.text
    contest = contest_of(players[0])
    for index, game in enumerate(contest.games):
        page.press("review", f"game:{index}")
        graph = wait(page).page.select_one(".tt-graph")["aria-label"]
        last = sum(len(each.hands) for each in contest.games[: index + 1]) - 1
        won = game.hand.table.score[contest.seat_of(late, last)] == SHORT.target
        assert "this game" in graph and graph.endswith("to 100%." if won else "to 0%.")
        page.press("review", "go:0")
        seen = set()
        while not page.page.select(".tt-preface"):
            seen |= {card["data-key"] for card in page.page.select(".tt-card[data-key]")}
            page.press("review", "step:1")
        places = enumerate(game.hands, last + 1 - len(game.hands))
        views = [hand.view(contest.seat_of(late, place)) for place, hand in places]
        assert seen and seen <= {card for view in views for card in (*view.dealt, *view.face_up)}


@sqlite_only
def test_a_forfeit_is_said_and_its_unfinished_hand_left_out(group):
    venue = Venue(group.school)
    ana, beto = players = venue.match([venue.enter(student.id) for student in group.students[:2]])
    for _ in range(2):
        venue.step(players, lambda view: "mazo")
    beto.leave(table_of(beto).id, forfeit=True)
    assert "Won by forfeit" in history(ana).text and "Against Beto · 1 hand" in history(ana).text
    assert "Lost by forfeit" in history(beto).text
