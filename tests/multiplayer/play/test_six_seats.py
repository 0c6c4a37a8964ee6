"""A table of six: two partners' señas, and pica-pica with its watchers, clocks and bots."""

import pytest

from tests.support.multiplayer.match_screens import Seat, seated
from tests.support.multiplayer.seated import SHORT, Venue, log_of, place_of, table_of
from tutor.engine.signs import Sign
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.teacher.pages import onlooker_table
from tutor.review.model.judged_hand import format_review, parse_review, review_of
from tutor.text.messages import RefusedError
from tutor.ui.html import to_html

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def venue(school, clock):
    return Venue(school)


def make(players, *actions):
    for action in actions:
        log = log_of(players[0])
        place_of(players[log.to_act]).play(log.turn, action)


def in_pica_pica(venue, **options):
    """The players by chair, and their pages from the first duel's mano on."""
    players = venue.match(seats=6, **options)
    make(players, "truco", "quiero", "mazo")
    assert "Coming next. Pica-pica" in Seat(players[0]).text
    venue.until_due(players[0])
    mano = log_of(players[0]).to_act
    return players, [Seat(player) for player in players[mano:] + players[:mano]]


def test_each_partners_senas_count_from_when_they_were_sent(venue):
    seats = seated(venue, seats=6)
    mano, players = seats[0].player, [seat.player for seat in seats]
    place_of(players[4]).signal(1, (Sign.TWO,))
    venue.step(players, lambda view: view.held[0])
    place_of(players[2]).signal(1, (Sign.THREE,))
    heard = seats[0].hear()
    assert f"{seats[2].name} signals a 3." in heard and f"{seats[4].name} signals a 2." in heard
    assert "signals" not in seats[1].hear()
    venue.step(players, lambda _: "mazo")
    seats[0].press("open", "leave")
    assert "so will your partners" in seats[0].text
    seats[0].press("forfeit")
    (played,) = place_of(mano).played()
    for looked in (played, parse_review(format_review(review_of(played, [])))):
        assert [looked.view(at).signs[2::2] for at in (0, 1)] == [
            ((), (Sign.TWO,)),
            ((Sign.THREE,), (Sign.TWO,)),
        ]
    seats[0].press("review_match")
    assert f"With {seats[2].name} and {seats[4].name}, against" in seats[0].text


def test_whoever_sits_out_a_duel_sees_it_by_name_and_can_talk_but_not_play(venue):
    players, seats = in_pica_pica(venue, hints=True)
    mano, waiting, partner, pie = seats[:4]
    assert mano.controls("hint") and not mano.controls("ready")
    assert f"Waiting for {mano.name}" in partner.text and "Pica-pica · duel 1 of 3" in partner.text
    assert not partner.controls("play") and not partner.controls("hint")
    assert len(partner.page.select(".tt-hand .tt-card")) == 3
    chairs = [chair.select_one(".tt-name").text for chair in partner.page.select(".tt-chair")]
    names = ["You", *(seat.name for seat in seats[3:] + seats[:2])]
    assert all(name in chair for name, chair in zip(names, chairs, strict=True))
    with pytest.raises(RefusedError):
        place_of(partner.player).play(log_of(mano.player).turn, "truco")
    with pytest.raises(RefusedError):
        place_of(mano.player).signal(2, (Sign.TWO,))
    waiting.send("say", "luck")
    assert f"{waiting.name} says" in pie.hear() and pie.page.select(".tt-idle .tt-chatter")
    mano.press("play", "truco")
    assert f"{mano.name} says “Truco”" in partner.hear()
    watched = to_html(onlooker_table(table_of(mano.player), log_of(mano.player).sight(None)), "en")
    assert all(seat.name in watched for seat in seats) and "duel 1 of 3" in watched
    make(players, "no_quiero")
    venue.until_due(mano.player)
    assert "This duel is yours." in waiting.hear() and waiting.controls("play")
    assert [b.text for b in waiting.page.select(".tt-duels b")] == ["0–1", "0–0", "…"]


def test_the_clock_waits_only_on_a_duellist_and_only_ones_own_duel_is_reviewed(venue):
    players, seats = in_pica_pica(venue)
    mano = log_of(players[0]).to_act
    venue.until_due(players[0])
    assert log_of(players[0]).sight(0).missed == tuple(int(chair == mano) for chair in range(6))
    make(players, "mazo")
    seats[5].player.leave(table_of(players[0]).id, forfeit=True)
    assert [len(place_of(seat.player).played()) for seat in seats] == [2, 1, 1, 2, 1, 1]
    assert place_of(seats[0].player).played()[1].timeouts == {0}
    assert "Your side wins!" in seats[0].hear()


def test_bots_fill_five_chairs_and_play_a_match_with_its_duels_to_the_end(venue):
    ana = venue.enter()
    ana.create(TableOptions(6, SHORT), bot="club")
    assert len(log_of(ana).current.sent) == 5
    standing = venue.finish([ana]).standing
    assert max(standing.score) == SHORT.target and standing.leaver is None
    assert {len(hand.chairs) for hand in log_of(ana).hands} == {2, 6}
