"""Where a result, or a table that was called off, leads."""

from random import Random

import pytest

from tests.multiplayer.play.test_match import Seat
from tests.support.classroom import Class
from tests.support.seated import SHORT, Venue, table_of
from tutor.multiplayer.tables.model.options import TableOptions
from tutor.multiplayer.tables.model.table import TableStatus
from tutor.multiplayer.teacher import service as teacher_controls
from tutor.multiplayer.tournaments.model.fixtures import Format, TournamentSetup
from tutor.multiplayer.tournaments.service.organising import (
    start_tournament,
)

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def venue(school, clock):
    return Venue(school)


def concede(player):
    player.leave(table_of(player).id, forfeit=True)


def test_a_rematch_says_the_stake_that_it_will_take(venue):
    ana, beto = venue.match()
    concede(ana)
    venue.set(chips=True)
    assert "6,000" in Seat(ana).controls("rematch")[0].text
    Seat(ana).press("rematch")
    assert "6,000" in Seat(beto).controls("rematch")[0].text
    Seat(beto).press("rematch")
    assert table_of(beto).options.stake == 6_000


def test_an_invitation_under_a_result_says_its_terms_and_can_be_declined(venue):
    venue.set(chips=True, waived=True)
    (ana, _), cora = venue.match(), venue.enter()
    concede(ana)
    cora.create(TableOptions(turbo=True, stake=12_000))
    cora.invite(ana.id, 1)
    seat = Seat(ana)
    assert "Stake: 12,000 · Turbo" in seat.text
    seat.press("decline")
    assert table_of(cora).chairs[1].declined and not seat.controls("sit")


def test_a_challenge_reaches_someone_whose_table_was_called_off(venue):
    ana, beto = venue.enter(), venue.enter()
    ana.play_now(SHORT)
    venue.set(closed=True)
    venue.set(closed=False)
    seat = Seat(ana)
    beto.challenge(ana.id, SHORT)
    assert "challenges you" in seat.hear()
    seat.press("accept")
    assert table_of(beto).status is TableStatus.PLAYING


def test_a_knockouts_result_leads_to_the_next_round_and_to_no_rematch(venue, school):
    group = Class(school, "ABCD")
    players = {student.id: venue.enter(student.id) for student in group.students}
    entry = TournamentSetup(Format.KNOCKOUT, TableOptions(rules=SHORT), 0, True)
    start_tournament(group.room, "once", entry, Random(1))
    loser, winner = (players[p.id] for p in teacher_controls.live_tables(group.room)[0].people)
    concede(loser)
    assert not Seat(loser).controls("rematch")  # it would hold up the whole bracket
    assert "it starts by itself" in Seat(winner).text
    teacher_controls.set_switches(group.room, closed=True)
    assert "It goes on when your teacher says" in Seat(winner).text
    Seat(winner).press("lobby")
    assert "It goes on when your teacher says" in Seat(winner).text
