"""Where a result, or a table that was called off, leads."""

from random import Random

import pytest

from tests.support.classroom import Class
from tests.support.multiplayer.seated import SHORT, table_of
from tests.support.multiplayer.tables_page import TablesVisitor
from tutor.multiplayer.tables.model import TableOptions, TableStatus
from tutor.multiplayer.teacher import service as teacher_controls
from tutor.multiplayer.tournaments.model import Format, TournamentSetup
from tutor.multiplayer.tournaments.service import start_tournament

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def concede(player):
    player.leave(table_of(player).id, forfeit=True)


def test_a_rematch_says_the_stake_that_it_will_take(venue):
    ana, beto = venue.match()
    concede(ana)
    venue.set(chips=True)
    assert "6,000" in TablesVisitor(ana).controls("rematch")[0].text
    TablesVisitor(ana).press("rematch")
    assert "6,000" in TablesVisitor(beto).controls("rematch")[0].text
    TablesVisitor(beto).press("rematch")
    assert table_of(beto).options.stake == 6_000


def test_an_invitation_under_a_result_says_its_terms_and_can_be_declined(venue):
    venue.set(chips=True, waived=True)
    (ana, _), cora = venue.match(), venue.enter()
    concede(ana)
    cora.create(TableOptions(turbo=True, stake=12_000))
    cora.invite(ana.id, 1)
    seat = TablesVisitor(ana)
    assert "Stake: 12,000 · Turbo" in seat.text
    seat.press("decline")
    assert table_of(cora).chairs[1].declined and not seat.controls("sit")


def test_a_challenge_reaches_someone_whose_table_was_called_off(venue):
    ana, beto = venue.enter(), venue.enter()
    ana.play_now(SHORT)
    venue.set(closed=True)
    venue.set(closed=False)
    seat = TablesVisitor(ana)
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
    assert not TablesVisitor(loser).controls("rematch")  # it would hold up the whole bracket
    assert "it starts by itself" in TablesVisitor(winner).text
    teacher_controls.set_switches(group.room, closed=True)
    assert "It goes on when your teacher says" in TablesVisitor(winner).text
    TablesVisitor(winner).press("lobby")
    assert "It goes on when your teacher says" in TablesVisitor(winner).text
