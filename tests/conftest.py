import os
from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.support.app.postgres import Postgres
from tests.support.app.serving import Server
from tests.support.classroom import Class, Clock
from tests.support.driving import hand_over
from tutor.learners.school import School
from tutor.learners.ticket import Ticket
from tutor.store.database import sqlite_url
from tutor.store.location import DATA_VARIABLE, locate
from tutor.widgets import Tutor

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Deals and questions come from secrets and ids, so a test draws the same ones on every run.

    A server that it starts is another process, and draws its own.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("random._urandom", Random(item.nodeid).randbytes)
        return (yield)


@pytest.fixture(autouse=True)
def no_real_clock(request, monkeypatch):
    """The day never turns. No two readings are alike, so comparing them fails every time."""
    clock = Clock()

    def now(_zone):
        clock.now += timedelta(milliseconds=1)
        return clock.now

    # A test that runs beside a server must keep the server's time.
    beside = request.path.parent.name in ("server", "browser", "faults", "install")
    if not (beside or "server" in request.fixturenames or hasattr(request.module, "Server")):
        monkeypatch.setattr("tutor.learners.school.datetime", SimpleNamespace(now=now))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real app for all the tests that only visit it."""
    with Server.app(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return sqlite_url(tmp_path / "store" / "truco.sqlite3")
    return request.getfixturevalue("postgres").create_database()


@pytest.fixture
def school(database_url):
    opened = School(locate(database=database_url))
    yield opened
    opened.database.close()


@pytest.fixture
def clock(school):
    school.clock = Clock()
    return school.clock


@pytest.fixture
def group(school, clock):
    """A class of three, whose time passes only when the test says so."""
    return Class(school)


@pytest.fixture
def own_data(tmp_path, monkeypatch):
    """A fresh local learner."""
    monkeypatch.setenv(DATA_VARIABLE, os.fspath(tmp_path))


@pytest.fixture
def enter(group, monkeypatch):
    """Gives the `Tutor` of a page on which the first student works at an assignment."""

    def tutor_for(assignment):
        ana = group.students[0]
        attempt = assignment.id, group.start(ana, assignment)
        hand_over(Ticket(group.school.learner(ana.id), attempt), monkeypatch)
        return Tutor("en")

    return tutor_for
