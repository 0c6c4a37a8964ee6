import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.learners.school import School
from tutor.store.errors import ConflictError, StoreError
from tutor.store.location import locate
from tutor.store.models import metadata


def journal(school, learner="ana", activity="quiz/envido"):
    opened = Journal(school.learner(learner), activity)
    opened.read()
    return opened


def test_the_migrations_build_the_declared_tables(school):
    with school.database.connecting() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_opening_again_keeps_the_secret_and_makes_no_backup(school, database_url):
    again = School(locate(database=database_url))
    assert (again.derive("cookies"), again.backup) == (school.derive("cookies"), None)


def test_a_journal_gives_back_its_latest_round_with_text_as_text(school):
    odd = {"answer": "'); DROP TABLE events; -- señas 🃏"}
    written = journal(school)
    written.start({"round": 1})
    written.start({"round": 2})
    written.add(Entry("answer", odd))
    assert journal(school).entries == [Entry("start", {"round": 2}), Entry("answer", odd)]
    assert journal(school, "beto").entries == journal(school, activity="practice").entries == []


def test_looking_writes_nothing(school):
    journal(school).propose({"round": 1})
    with school.database.reading() as connection:
        assert connection.scalar(text("SELECT count(*) FROM learners")) == 0


def test_of_many_writers_at_one_position_exactly_one_counts(school):
    def write(page):
        try:
            page.start({"by": id(page)})
        except ConflictError:
            return None
        return id(page)

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(write, [journal(school) for _ in range(8)]))
    assert journal(school).entries == [Entry("start", {"by": winner})]


def test_a_write_is_whole_or_absent(school):
    page = journal(school)
    page.start({})
    with pytest.raises(StoreError):
        page.add(Entry("play", {}), Entry(None, {}))
    assert page.entries == journal(school).entries == [Entry("start", {})]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_connection_is_not_carried_across_a_fork(school):
    journal(school).start({})
    with school.database.reading() as connection:
        parents = connection.connection().connection.dbapi_connection
    if (child := os.fork()) == 0:
        try:
            journal(school).add(Entry("child", {}))
            with school.database.reading() as connection:
                os._exit(connection.connection().connection.dbapi_connection is parents)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    journal(school).add(Entry("parent", {}))
    assert [entry.kind for entry in journal(school).entries] == ["start", "child", "parent"]


def test_sqlite_is_private_durable_and_in_wal_mode_whatever_its_folder_is_called(tmp_path):
    database = School(locate(tmp_path / "mis cosas 100% ¿ñ?#")).database
    assert stat.S_IMODE(database.path.stat().st_mode) == 0o600
    assert locate(database=database.address).path == database.path
    assert database.path.parent.name == "mis cosas 100% ¿ñ?#"
    with database.reading() as connection:
        pragmas = [connection.scalar(text(f"PRAGMA {p}")) for p in ("journal_mode", "synchronous")]
    assert pragmas == ["wal", 2]


def someone_elses(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (someone_elses, "not a Truco Tutor database"),
        (lambda path: path.write_text("name,mark\n" * 50), "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, make, cause):
    make(tmp_path / "truco.sqlite3")
    before = (tmp_path / "truco.sqlite3").read_bytes()
    with pytest.raises(StoreError, match=cause):
        School(locate(tmp_path))
    assert (tmp_path / "truco.sqlite3").read_bytes() == before


def test_errors_never_repeat_a_password(postgres):
    for url in (
        "mysql://ana:hunter2@x/y",
        f"postgresql://ana:hunter2@127.0.0.1:{postgres.port}/no",
    ):
        with pytest.raises(StoreError) as refused:
            School(locate(database=url))
        assert "hunter2" not in str(refused.value)
