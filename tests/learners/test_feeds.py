from contextlib import suppress
from queue import Queue

import pytest

from tutor.learners.feeds import Listener, announce
from tutor.learners.school import School
from tutor.store.location import locate


@pytest.fixture
def listen():
    listeners = []

    def start(database):
        heard = Queue()
        listeners.append(Listener(database, heard.put, lambda: True))
        assert heard.get(timeout=30) is None  # whatever came before it listened
        return lambda: heard.get(timeout=30)

    yield start
    for listener in listeners:
        listener.stop()


def test_only_what_is_committed_is_heard(school, listen):
    hear = listen(school.database)
    with suppress(KeyError), school.database.writing() as session:
        announce(session, ["undone"])
        raise KeyError
    with school.database.writing() as session:
        announce(session, ["it's done"])
    assert hear() == {"it's done"}


def test_a_listener_that_sqlite_has_outrun_is_told_to_look_at_everything(tmp_path, listen):
    database = School(locate(tmp_path)).database
    hear = listen(database)
    with database.writing() as session:
        announce(session, [str(number) for number in range(1500)])
    assert hear() is None


def test_a_listener_outlasts_its_connection(postgres, listen):
    database = School(locate(database=postgres.create_database())).database
    hear = listen(database)
    with database.writing() as session:
        session.connection().exec_driver_sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
    assert hear() is None
    with database.writing() as session:
        announce(session, ["again"])
    assert hear() == {"again"}
