"""A match as each of its players sees it, and as the room does."""

import json
import re
from random import Random

import pytest
from bs4 import BeautifulSoup

from tests.support.classroom import Class
from tests.support.driving import Driver
from tests.support.multiplayer.match_screens import Seat, seated
from tests.support.multiplayer.seated import SHORT, Venue, all_in, log_of, table_of
from tutor.engine.signs import signs_for
from tutor.match.model.played_hand import Help
from tutor.match.model.table_talk import PHRASES
from tutor.multiplayer.lobby.widgets.tables_widget import TablesWidget
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.tables.service.seating import lock_room
from tutor.multiplayer.teacher.pages import onlooker_table
from tutor.personal_data.service.erasing import erase_student
from tutor.store.database import sqlite_url
from tutor.text.messages import LANGUAGES, say
from tutor.ui.html import instant, to_html


@pytest.fixture
def database_url(tmp_path):
    return sqlite_url(tmp_path / "truco.sqlite3")


@pytest.fixture
def venue(school, clock):
    return Venue(school)


def finish(venue, seats, choose=all_in):
    venue.finish([seat.player for seat in seats], choose)
    for seat in seats:
        seat.hear()


def cards_in(text):
    """By name, or by the code that keys, buttons and drawings use."""
    found = re.findall(r"\b(\d+)(?: de (?=espadas|bastos|oros|copas)|(?=[eboc]\b))([eboc])", text)
    return {number + suit for number, suit in found}


@pytest.mark.parametrize("size", [2, 4, 6])
def test_a_match_is_played_to_its_end_and_no_frame_holds_a_hidden_card(venue, size):
    seats, dice = seated(venue, seats=size), Random(size)
    player = seats[0].player
    while not (log := log_of(player)).over:
        acting = None
        for seat in seats:
            seat.hear()
            chair = table_of(player).chair_of(seat.player.id)
            view, html = log.view(chair), seat.frame["html"]
            sight = log.sight(chair)
            own = () if sight.watching and sight.has_duelled else sight.cards
            # A duel shows only its own cards, and not those that earlier ones left face up.
            face_up = set(view.face_up) - set(view.table.setup.seen)
            assert cards_in(html) == {*own, *face_up}
            assert cards_in(seat.frame["say"]) <= {*own, *face_up}
            assert ("data-mine" in html) == ("data-title" in html) == (chair == log.to_act)
            acting = seat if chair == log.to_act else acting
        watched = to_html(onlooker_table(table_of(player), log.sight(None)), "en")
        assert cards_in(watched) == face_up
        assert not re.search(r"\b(you|your|us|them)\b", watched, re.IGNORECASE)
        if acting:
            values = [
                c["data-value"] for c in acting.controls("play") if not c.get("aria-disabled")
            ]
            own = log.view(log.to_act)
            assert {*values, "mazo"} == set(own.legal())
            acting.send("play", dice.choice(values[:4]) if log.turn < 30 else all_in(own))
        else:
            assert re.search("This (hand|duel):", seats[0].frame["html"])
            venue.until_due(player)
    for seat in seats:
        seat.hear()
        won = table_of(player).chair_of(seat.player.id) % 2 == log.standing.winner
        assert seat.root["data-result"] == ("won" if won else "lost")
        assert "Final score" in seat.text and not seat.controls("play")


def test_news_tells_the_move_by_name_and_whose_turn_it_is_once(venue):
    mano, pie = seated(venue)
    assert f"Waiting for {mano.name}" in pie.text and not pie.controls("play")
    mano.press("play", "truco")
    assert pie.hear() == f"{mano.name} says “Truco”. Your turn. Answer the call."
    assert pie.frame["news"] and pie.root["data-turn"] == mano.root["data-turn"]
    assert pie.hear() == ""
    pie.send("play", pie.page.select_one(".tt-hand button")["data-value"])
    assert "No card is played while a call waits" in pie.frame["notice"]
    assert not pie.frame["news"]


def test_folding_is_asked_twice(venue):
    mano, pie = seated(venue)
    assert not mano.page.select("[data-act=play][data-value=mazo]")
    mano.press("fold")
    assert "Fold this hand?" in mano.text and not log_of(mano.player).hand.actions
    mano.press("close")
    mano.press("fold")
    mano.press("play", "mazo")
    assert "This hand: you 1, your rival 0." in pie.hear()


def test_talk_and_signs_outlast_the_turn_but_a_move_does_not(venue):
    mano, second, partner, fourth = seated(venue, seats=4)
    old = second.frame["step"]
    true = second.controls("ready")[0]["data-value"]
    mano.press("play")
    second.hear()
    second.send("play", "truco", old)
    second.send("say", "come", old)
    second.send("ready", true, old)
    log = log_of(mano.player)
    assert len(log.hand.actions) == 1
    assert true.split() == list(signs_for(log.hand.dealt[1]))
    assert not second.controls("ready")
    assert f"{second.name} signals" in fourth.hear() and fourth.page.select(".tt-faces")
    for rival in (mano, partner):
        assert f"{second.name} says “Vení (Leave this trick to me)”." in rival.hear()
        assert not re.search("signals|A face|tt-faces", json.dumps(rival.frame))


def test_any_signs_can_be_chosen_but_not_for_a_later_hand(venue):
    mano, second, partner, _ = seated(venue, seats=4)
    old = second.frame["step"]
    mano.press("open", "signs")
    mano.press("sign", "espada")
    mano.press("ready", "espada")
    assert f"{mano.name} signals the 1 de espadas." in partner.hear()
    mano.send("play", "mazo")
    venue.until_due(mano.player)
    second.hear()
    second.send("ready", "nothing", old)
    assert not log_of(mano.player).current.sent


def test_a_bubble_shows_for_a_while_and_the_others_can_be_muted_for_good(venue):
    mano, pie = seated(venue)
    mano.press("open", "talk")
    assert "Vení" not in mano.text
    mano.press("say", "luck")
    pie.hear()
    assert "¡Suerte!" in pie.page.select_one(".tt-chatter").text
    assert not Seat(pie.player).page.select(".tt-chatter")
    venue.wait(6)
    pie.hear()
    assert not pie.page.select(".tt-chatter") and "¡Suerte!" in pie.text
    pie.press("open", "talk")
    pie.press("mute")
    pie = Seat(pie.player)
    mano.send("say", "fishy")
    assert pie.hear() == "" and "gato" not in pie.text and "gato" in mano.text
    mano.send("say", "any words at all")
    assert len(log_of(mano.player).current.remarks) == 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_phrase_holds_a_call(lang):
    calls = "envido|truco|flor|quiero|quero|mazo|baralho|vale cuatro|vale quatro|achico|buenas"
    for phrase in PHRASES.values():
        assert not re.search(calls, f"{phrase.words} {say(phrase.gloss, lang)}", re.IGNORECASE)


def test_the_clock_is_the_stored_one_and_missed_turns_are_told(venue):
    mano, pie = seated(venue, turbo=True)
    timer = mano.page.select_one("[data-due]")
    assert int(timer["data-due"]) - int(mano.frame["now"]) == 15_000
    assert (
        timer["data-due"] == instant(table_of(mano.player).due_at) and "data-always" in timer.attrs
    )
    venue.exit(mano.player)
    assert pie.hear() == f"{mano.name} is offline." and pie.page.select(".tt-away")
    venue.until_due(mano.player)
    assert f"{mano.name} ran out of time." in pie.hear()
    said = mano.hear()
    assert "Your time ran out" in said and "Miss 5 more turns" in said
    while not log_of(mano.player).over:
        said += mano.hear()
        venue.step([pie.player])
    pie.hear()
    assert "Miss 1 more turn in" in said
    assert f"{mano.name} missed too many turns" in pie.text and pie.root["data-result"] == "won"


def test_hints_are_only_at_a_table_that_has_them(venue):
    assert not seated(venue)[0].page.select("[data-act=hint]")
    mano, pie = seated(venue, hints=True)
    assert not pie.controls("hint")
    mano.press("hint")
    assert not mano.page.select(".tt-hinted") and log_of(mano.player).current.help == {(): Help(1)}
    mano = Seat(mano.player)  # the kernel has changed under the open hint
    mano.send("hint", "move")
    assert mano.page.select(".tt-hinted") and log_of(mano.player).current.help == {(): Help(3)}
    assert pie.hear() == ""
    mano.press("play")
    assert not mano.page.select(".tt-hint")


def test_leaving_says_what_it_costs_and_counts_after_the_turn_has_moved(venue):
    venue.set(chips=True)
    mano, pie = seated(venue)
    pie.press("open", "leave")
    assert "Your stake of 6,000 chips is lost too." in pie.text
    old = pie.frame["step"]
    mano.press("play")
    pie.hear()
    pie.send("forfeit", step=old)
    assert "You left the match." in pie.text and not pie.controls("review_match")
    assert f"You win! {pie.name} left the match. +6,000 chips" in mano.hear()
    pie.press("lobby")
    mano.hear()
    assert pie.root is None and f"No longer at this table: {pie.name}." in mano.text


def test_a_best_of_three_then_a_review_and_a_rematch(venue):
    mano, pie = seated(venue, games=3)
    mano.press("play", "falta_envido")
    pie.hear()
    assert "for this game" in pie.text and "the match" not in pie.page.select_one(".tt-calls").text
    pie.press("play", "quiero")
    assert re.search("Game 1 (won|lost)", mano.hear())
    assert (
        re.search("won 1, lost 0|won 0, lost 1", mano.text) and "data-result" not in mano.root.attrs
    )
    finish(venue, [mano, pie])
    assert re.search(r"Games: (2 to \d|\d to 2)", mano.text)
    pie.press("review_match")
    pie.press("game", 1)
    reloaded = Driver(TablesWidget(pie.widget.context))
    reloaded.post({"return": True, "trail": pie.frame["trail"]})
    assert reloaded.page.select_one("[aria-pressed=true]")["data-value"] == "1"
    mano.press("rematch")
    assert pie.hear() == f"Ready for a rematch: {mano.name}."
    assert "Review of the match" in pie.text and "Ready for a rematch" in pie.text
    assert pie.controls("rematch")
    pie.press("close")
    assert [each.text for each in pie.controls("rematch")] == ["Accept the rematch"]
    pie.press("rematch")
    assert "You hold" in mano.hear() and "game 1 · won 0, lost 0" in mano.text


def test_a_teacher_calls_a_match_off_and_has_the_next_table_ready(venue, school):
    group = Class(school, ("<b>Ana</b> " + "Larguísima " * 15, "Beto"))
    players = [venue.enter(student.id) for student in group.students]
    seat = next(seat for seat in seated(venue, players) if seat.name == "Beto")
    assert "<b>Ana</b> Larguísima" in seat.text and "Larguísima L" not in seat.text
    with lock_room(school.database, seat.player.room, school.clock()) as hall:
        later = hall.arrange(TableOptions(rules=SHORT), [seat.player.id, None])
    old = table_of(seat.player).id
    with lock_room(school.database, seat.player.room, school.clock()) as hall:
        hall.call_off(old)
    assert "called off" in seat.hear() and seat.root["data-result"] == "called_off"
    assert not seat.controls("rematch")
    erase_student(group.room, next(s for s in group.students if s.person.name != "Beto"))
    seat.hear()
    assert "Former student" in seat.text and "Ana" not in seat.text
    seat.press("sit", later.id)
    assert "Club player" in seat.text and seat.page.select_one(".tt-name b").text == "Bot"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_bots_are_told_apart_and_an_onlooker_sees_backs_and_no_signs(venue, lang):
    player = venue.enter()
    player.create(TableOptions(seats=4, rules=SHORT), "club")
    assert Seat(player, lang).page.select(".tt-faces")
    html = to_html(onlooker_table(table_of(player), log_of(player).sight(None)), lang)
    page = BeautifulSoup(html, "html.parser")
    assert len({name.text for name in page.select(".tt-name b")}) == 4
    assert len(page.select(".tt-card")) == 12 and not page.select(".tt-faces, [data-act]")
