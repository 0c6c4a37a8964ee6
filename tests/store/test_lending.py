"""Kernels on the server's connections to PostgreSQL."""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.classroom import Class
from tests.support.multiplayer.seated import Venue, all_in
from tutor.classroom.assignments.model.marks import Mark, mark_of
from tutor.learners.journal import Journal
from tutor.learners.school import School
from tutor.store.database import Database
from tutor.store.errors import ConflictError, StoreError
from tutor.store.location import locate
from tutor.store.models import SettingRow

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"


@pytest.fixture
def lender(postgres):
    """With two connections to lend."""
    url = postgres.create_database().replace("tutor@", "tutor:hunter2@")
    database = School(locate(None, url, connections=3)).database
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        database.lend(folder)
        yield database
    database.close()


@pytest.fixture
def school(lender):
    """It borrows, as a kernel does."""
    borrower = School(lender)
    borrower.database = Database(lender.address)
    yield borrower
    borrower.database.close()


def setting(database, name):
    with database.reading() as connection:
        row = connection.get(SettingRow, name)
    return row and row.value


def put(connection, name):
    connection.insert(SettingRow(name=name, value="set"))


def test_a_kernel_is_not_given_the_password(lender):
    assert "hunter2" not in lender.address


def test_a_class_s_work_and_a_match_go_through_it(school, clock):
    group = Class(school)
    quiz, ana = group.assign(), group.students[0]
    group.sit(ana, quiz, "+-++")
    assert mark_of(group.work(ana, quiz)) == Mark(0.75)
    venue = Venue(school)
    venue.set(chips=True)
    players = venue.match()
    venue.finish(players, all_in)
    assert sorted(player.purse().chips for player in players) == [24_000, 36_000]


def test_many_kernels_share_the_few_connections_and_collide_as_ever(lender, school):
    def write(number):
        journal = Journal(school.learner(f"learner {number // 2}"), "quiz")
        try:
            journal.start({"text": "ñ\"'%s"})
        except ConflictError:
            return False
        journal.read()
        return journal.entries[0].data == {"text": "ñ\"'%s"}

    with ThreadPoolExecutor(12) as pool:
        assert sum(pool.map(write, range(120))) == 60
    with lender.own_connection() as link:
        assert link.execute(f"SELECT count(*) {OTHERS}").fetchone()[0] <= 2


def test_a_write_is_whole_or_absent(lender, school):
    with pytest.raises(KeyError), school.database.writing() as connection:
        put(connection, "undone")
        assert setting(lender, "undone") is None
        raise KeyError
    assert setting(school.database, "undone") is None


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_transaction_whose_connection_is_lost_fails_whole(lender, school, goes_on):
    with pytest.raises(StoreError), school.database.writing() as connection:
        put(connection, "first")
        with lender.own_connection() as link:
            link.execute(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
        if goes_on:
            put(connection, "second")
    assert (setting(school.database, "first"), setting(lender, "second")) == (None, None)


def test_kernels_killed_mid_write_give_back_their_locks_and_connections(lender):
    script = f"""import os
from tutor.store.database import Database
with Database({lender.address!r}).writing() as connection:
    connection.connection().exec_driver_sql("INSERT INTO settings VALUES ('held', 'by a kernel')")
    os.kill(os.getpid(), {int(signal.SIGKILL)})"""
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", script], env=os.environ).returncode == -9
    with lender.writing() as connection:
        put(connection, "held")
    assert setting(lender, "held") == "set"
