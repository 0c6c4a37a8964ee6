import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.classroom import Class
from tests.support.multiplayer.seated import SHORT, all_in, table_of
from tutor.multiplayer.tables.model import TableOptions, TableStatus
from tutor.multiplayer.tables.service.player_actions import PlayerActions, find_table
from tutor.text.messages import RefusedError


def seated(table):
    return [chair.person.id if chair.person else chair.bot for chair in table.chairs]


def test_play_now_waits_and_then_meets_the_next_to_press_it(venue):
    ana, beto = venue.enter(), venue.enter()
    assert re.fullmatch(r"\w+ \d+", ana.whereabouts()[0].name)
    ana.play_now(SHORT)
    ana.play_now(SHORT)
    assert [table.status for table in beto.lobby().listed] == [TableStatus.OPEN]
    beto.play_now(SHORT)
    assert (table_of(ana).status, seated(table_of(beto))) == (
        TableStatus.PLAYING,
        [ana.id, beto.id],
    )


def test_a_crowd_pressing_at_once_from_two_tabs_each_gets_one_seat_each(venue):
    crowd = [venue.enter() for _ in range(8)]
    tabs = [PlayerActions(player.learner) for player in crowd * 2]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda tab: tab.play_now(SHORT), tabs))
    tables = {table.id: table for table in map(table_of, crowd)}.values()
    assert [table.status for table in tables] == [TableStatus.PLAYING] * 4
    assert sorted(key for table in tables for key in seated(table)) == sorted(p.id for p in crowd)


def test_a_table_whose_host_is_away_is_not_offered_and_begins_on_their_return(venue):
    ana, beto = venue.enter(), venue.enter()
    ana.create(TableOptions())
    venue.exit(ana)
    assert beto.lobby().listed == []
    beto.sit(table_of(ana).id)
    assert table_of(beto).status is TableStatus.OPEN
    venue.enter(ana.id)
    assert table_of(beto).status is TableStatus.PLAYING


def test_an_open_table_lasts_only_while_someone_is_there(venue, clock):
    ana = venue.enter()
    ana.play_now(SHORT)
    for status in (TableStatus.OPEN, TableStatus.CALLED_OFF):
        clock.wait(31)
        venue.tick()
        assert table_of(ana).status is status
        venue.exit(ana)


def test_a_private_table_takes_its_code_however_typed(venue):
    ana, beto = venue.enter(), venue.enter()
    ana.create(TableOptions(private=True))
    table = table_of(ana)
    assert beto.lobby().listed == []
    with pytest.raises(RefusedError, match="no longer open"):
        beto.sit(table.id)
    typed = f" {table.code[:3].lower()}-{table.code[3:]} "
    beto.sit(find_table(beto.learner, typed).id, code=typed)
    assert table_of(beto).status is TableStatus.PLAYING


def test_students_meet_only_their_classmates(venue, group, school):
    ana, beto = (venue.enter(student.id) for student in group.students[:2])
    ana.play_now(SHORT)
    table = table_of(ana)
    assert [person.name for person in beto.lobby().online] == ["Ana"]
    for outsider in (venue.enter(), venue.enter(Class(school).students[0].id)):
        assert outsider.lobby()[1:4] == ([], [], [])
        for attempt in (
            lambda o: find_table(o.learner, table.code),
            lambda o: o.sit(table.id, code=table.code),
            lambda o: o.challenge(beto.id, SHORT),
        ):
            with pytest.raises(RefusedError):
                attempt(outsider)


def test_closing_calls_off_open_tables_and_refuses_new_ones(venue, group):
    ana, beto, cora = (venue.enter(student.id) for student in group.students)
    venue.match([ana, beto])
    cora.play_now(SHORT)
    venue.set(group.room.id, closed=True)
    assert (table_of(ana).status, table_of(cora).status) == (
        TableStatus.PLAYING,
        TableStatus.CALLED_OFF,
    )
    with pytest.raises(RefusedError, match="closed the tables"):
        cora.play_now(SHORT)


def test_a_challenge_keeps_its_seat_until_it_is_declined(venue):
    ana, beto, cora = (venue.enter() for _ in range(3))
    ana.challenge(beto.id, SHORT)
    (table,) = beto.lobby().invitations
    with pytest.raises(RefusedError, match="taken"):
        cora.sit(table.id)
    beto.decline(table.id)
    assert (beto.lobby().invitations, table_of(ana).chairs[1].declined) == ([], True)
    cora.play_now(SHORT)
    assert seated(table_of(cora)) == [ana.id, cora.id]


def test_two_who_challenge_each_other_play(venue):
    ana, beto = venue.enter(), venue.enter()
    ana.challenge(beto.id, SHORT)
    beto.challenge(ana.id, SHORT)
    assert table_of(ana).status is TableStatus.PLAYING


def test_a_chosen_partner_sits_opposite_and_bots_fill_the_rest(venue):
    ana, beto = venue.enter(), venue.enter()
    ana.create(TableOptions(seats=4))
    ana.invite(beto.id, 2)
    beto.sit(table_of(ana).id)
    with pytest.raises(RefusedError, match="host"):
        beto.add_bot("club")
    ana.add_bot("club")
    assert seated(table_of(ana)) == [ana.id, "club", beto.id, "club"]
    assert table_of(ana).status is TableStatus.PLAYING


def test_a_host_who_leaves_hands_the_table_on_and_the_last_one_closes_it(venue):
    ana, beto = venue.match([venue.enter(), venue.enter()], seats=4)
    table = table_of(ana)
    ana.leave(table.id)
    assert (table_of(ana), table_of(beto).host) == (None, beto.id)
    beto.leave(table.id)
    assert ana.lobby().listed == []


def test_leaving_a_table_that_has_just_begun_does_not_forfeit_it(venue):
    ana, _ = venue.match()
    with pytest.raises(RefusedError, match="Finish or leave"):
        ana.leave(table_of(ana).id)
    ana.leave(table_of(ana).id, forfeit=True)
    assert table_of(ana).standing[-2:] == (1, 0)


def test_a_rematch_is_one_table_with_the_same_seats(venue):
    ana, beto = players = venue.match(turbo=True)
    old = venue.finish(players, all_in)
    for player in (beto, beto, ana, ana):
        player.rematch(old.id)
    new = table_of(ana)
    assert new.id == table_of(beto).id != old.id
    assert (new.status, new.options, seated(new)) == (TableStatus.PLAYING, old.options, seated(old))
