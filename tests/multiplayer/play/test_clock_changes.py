"""The computer's clock is set back or forward an hour while people play."""

import asyncio
import time
from datetime import timedelta

import pytest
from tornado.ioloop import IOLoop, PeriodicCallback

from tests.support.asynchronous import synchronous
from tests.support.multiplayer.seated import SHORT, Venue, log_of, table_of
from tests.support.multiplayer.seated_class import SeatedClass
from tutor.multiplayer.lobby.widgets.room_lists import LINGER, StableList
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.tables.service.presence import GRACE
from tutor.multiplayer.tournaments.model import Format
from tutor.server.event_loop import use_monotonic_time

either_way = pytest.mark.parametrize("minutes", [-60, 60])
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@either_way
@pytest.mark.parametrize("restarted", [False, True])
def test_a_turn_keeps_the_time_that_it_had(school, clock, minutes, restarted):
    venue = Venue(school)
    ana, _ = venue.match()
    venue.wait(20)
    clock.wait(minutes)
    venue = Venue(school) if restarted else venue
    venue.wait(0.001)
    assert round((table_of(ana).due_at - clock.now - GRACE).total_seconds()) == 40
    assert [person.online for person in table_of(ana).people] == [not restarted] * 2
    venue.wait(54)
    assert not log_of(ana).hand.actions
    venue.wait(2)
    assert len(log_of(ana).hand.actions) == 1


@on_sqlite
@either_way
def test_a_turn_that_began_before_the_server_noticed_is_whole(school, clock, minutes):
    venue = Venue(school)
    players = venue.match()
    clock.wait(minutes)
    venue.step(players, lambda view: view.held[0])
    venue.tick()
    assert table_of(players[0]).due_at - clock.now == timedelta(seconds=60) + GRACE


@on_sqlite
@either_way
def test_a_bot_goes_on(school, clock, minutes):
    venue = Venue(school)
    ana = venue.enter()
    ana.create(TableOptions(rules=SHORT), bot="club")
    while (log := log_of(ana)).to_act == table_of(ana).chair_of(ana.id):
        venue.step([ana], lambda view: view.held[0])
    clock.wait(minutes)
    venue.tick()
    venue.wait(GRACE.total_seconds() + 2)
    assert log_of(ana).turn > log.turn


@on_sqlite
@either_way
def test_a_tournament_seats_its_next_round(school, clock, minutes):
    lesson = SeatedClass(school, 4)
    lesson.start(Format.KNOCKOUT)
    for table in lesson.live:
        lesson.concede(table)
    lesson.venue.tick()
    assert not lesson.live
    clock.wait(minutes)
    lesson.venue.keeper.tick(lesson.venue.online)  # with no news of any room
    assert len(lesson.live) == 1


@on_sqlite
def test_a_row_that_has_gone_from_a_list_does_not_linger_for_the_hour(clock):
    listed = StableList()
    for items in ({"table": 1}, {}):
        listed.follow(items, clock.now)
    listed.follow({}, clock.at(-60) + LINGER)
    assert not listed.lines


@synchronous
async def test_the_servers_sweeps_go_on(monkeypatch):
    use_monotonic_time(IOLoop.current())
    sweeps, wall = asyncio.Queue(), time.time
    sweeper = PeriodicCallback(lambda: sweeps.put_nowait(None), 1)
    sweeper.start()
    monkeypatch.setattr(time, "time", lambda: wall() - 3600)
    for _ in range(3):
        await asyncio.wait_for(sweeps.get(), 10)
    sweeper.stop()
