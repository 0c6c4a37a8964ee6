"""What an earlier schema stored comes out of the upgrade alike on both databases."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData

from tutor.learners.school import School, locate
from tutor.store import models, rows

DUMPS = sorted((Path(__file__).parent / "released").glob("*.sql"))


def in_utc(value):
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


def copy_as_it_is(source, target, revision):
    with source.reading() as old, target.writing() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", "tutor.store:migrations")
        command.upgrade(config, revision)
        schema, theirs = MetaData(), MetaData()
        schema.reflect(new)
        theirs.reflect(old)
        for table in schema.sorted_tables:
            new.execute(table.delete())
            for row in rows.find_all(old, theirs.tables[table.name]):
                rows.add(new, table, {name: in_utc(v) for name, v in row._asdict().items()})


def everything(database):
    with School(database).database.reading() as connection:
        found = {
            name: sorted(map(repr, rows.find_all(connection, table)))
            for name, table in models.metadata.tables.items()
        }
    database.close()
    return found


@pytest.mark.parametrize("dump", DUMPS[1:-1], ids=lambda dump: dump.stem)
def test_postgresql_is_upgraded_row_for_row_as_sqlite_is(tmp_path, postgres, dump):
    with closing(sqlite3.connect(tmp_path / "truco.sqlite3")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8").replace('"Cora"', '"Ana"'))
    sqlite, postgresql = locate(tmp_path), locate(database=postgres.create_database())
    copy_as_it_is(sqlite, postgresql, dump.stem)
    upgraded = everything(postgresql)
    assert "'namesake': 2" in str(upgraded["students"])
    assert upgraded == everything(sqlite)
