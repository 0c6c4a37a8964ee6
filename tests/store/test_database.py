import os
import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tests.support.journals import journal_of
from tutor.learners.event_log import Entry
from tutor.learners.school import School
from tutor.store.errors import StoreError
from tutor.store.location import locate
from tutor.store.models import metadata


def test_the_migrations_build_the_declared_tables(school):
    with school.database.connecting() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_opening_again_keeps_the_secret_and_makes_no_backup(school, database_url):
    again = School(locate(database=database_url))
    assert (again.derive("cookies"), again.backup) == (school.derive("cookies"), None)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_connection_is_not_carried_across_a_fork(school):
    journal_of(school).start({})
    with school.database.reading() as connection:
        parents = connection.connection().connection.dbapi_connection
    if (child := os.fork()) == 0:
        try:
            journal_of(school).add(Entry("child", {}))
            with school.database.reading() as connection:
                os._exit(connection.connection().connection.dbapi_connection is parents)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    journal_of(school).add(Entry("parent", {}))
    assert [entry.kind for entry in journal_of(school).entries] == ["start", "child", "parent"]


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
