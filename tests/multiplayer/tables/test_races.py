"""Orders of events that only PostgreSQL allows, since SQLite has one writer at a time."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, text

from tests.support.app.serving import wait_until
from tests.support.classroom import Class
from tests.support.multiplayer.seated import SHORT, Venue, table_of
from tutor.multiplayer.tables.model import TableOptions, TableStatus
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.presence import lock_matches_in_play
from tutor.multiplayer.tables.service.storage import lock_table
from tutor.multiplayer.teacher import service as teacher_controls

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def test_someone_who_sits_down_in_the_instant_that_they_come_online_is_dealt_in(school, clock):
    """As when a page sends a press again on finding the server."""
    venue = Venue(school)
    ana, beto = venue.enter(), PlayerActions(school.learner("beto"))
    ana.play_now(SHORT)
    with school.database.reading() as connection:
        engine = connection.connection().engine
    table = table_of(ana).id
    event.listen(engine, "commit", lambda _: beto.sit(table), once=True)  # before the heartbeat's
    venue.enter(beto.id)
    assert (table_of(beto).id, table_of(beto).status) == (table, TableStatus.PLAYING)


def test_calling_off_every_match_takes_their_locks_in_the_order_that_a_pause_does(school, clock):
    group, venue = Class(school, "ABCD"), Venue(school, seed=2)
    ids = []
    for student in group.students:
        (player := venue.enter(student.id)).create(TableOptions(), bot="club")
        ids.append(table_of(player).id)
        venue.wait(0.1)
    assert ids[0] != min(ids)
    waits = text(
        "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    )
    with ThreadPoolExecutor(1) as pool:
        with school.database.writing() as pausing:
            lock_table(pausing, min(ids))
            stopping = pool.submit(teacher_controls.stop_everything, group.room)
            wait_until(lambda: pausing.execute(waits).first())
            assert len(lock_matches_in_play(pausing)) == len(ids)
        stopping.result()
    assert teacher_controls.live_tables(group.room) == []
