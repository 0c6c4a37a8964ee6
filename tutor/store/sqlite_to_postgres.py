"""Copying a SQLite store into PostgreSQL, in one transaction that is checked before it commits."""

import json
import re
import sqlite3
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import psycopg
import sqlalchemy as sa
from sqlalchemy import Connection, Row, Table, func, select
from sqlalchemy.exc import DBAPIError

from tutor.store import models
from tutor.store.database import LISTENING_LOCK, Database, sqlite_url
from tutor.store.errors import StoreError
from tutor.store.models import BaseRow, metadata
from tutor.store.schema import known_revisions, migrate, read_revision, upgrade

_Batches = Generator[Sequence[Row[Any]], None, None]

_PASSING = (models.ServerRow, models.PresenceRow, models.ChangeRow)
_MADE_BY_STARTING = (models.SettingRow, models.RoomRow)
_BATCH = 1000
_INTEGERS = range(-(2**31), 2**31)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_SUSPECT = re.compile(r"\\u(0000|[dD][89a-fA-F])|NaN|Infinity")
_WAIT_S = 1  # for a server that is just closing it


def _damaged(path: Path, cause: object) -> StoreError:
    return StoreError(f"{path} is damaged ({cause}); move its latest backup instead")


@contextmanager
def _reading_from(path: Path) -> Iterator[None]:
    """Says what SQLite's errors mean here, before they can be taken for the target's."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        name = getattr(cause, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            raise StoreError(
                f"{path} is open in a running server or notebook. Stop that first: answers given "
                "after the copy would be lost"
            ) from error
        if name == "SQLITE_NOTADB":
            raise StoreError(f"{path} is not a SQLite file; name the store or a backup") from error
        if name.startswith("SQLITE_CORRUPT"):
            raise _damaged(path, cause) from error
        raise StoreError(
            f"cannot read {path}: {cause}. Run this as the user who runs the server, or move a "
            "backup"
        ) from error


@contextmanager
def _held(path: Path, now: datetime) -> Iterator[Connection]:
    """A connection to its rows, in this release's schema. Meanwhile no server can start on it."""
    source = Database(sqlite_url(path))
    with ExitStack() as stack:
        with _reading_from(path):
            link = stack.enter_context(closing(source.own_link(_WAIT_S)))
            # In WAL mode, a connection keeps a shared lock on the file for as long as it is open.
            # This makes our first read take the exclusive one, which even an idle server denies.
            link.execute("PRAGMA locking_mode = EXCLUSIVE")
            engine = sa.create_engine("sqlite://", creator=lambda: link, poolclass=sa.StaticPool)
            connection = stack.enter_context(engine.connect())
            revision = read_revision(source, connection)
            if revision is None:
                raise StoreError(f"{path} is empty; name the store or a backup")
            (verdict,) = link.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise _damaged(path, verdict.splitlines()[-1])
            if orphan := link.execute("PRAGMA foreign_key_check").fetchone():
                raise _damaged(path, f"a row of {orphan[0]} refers to one that {orphan[2]} lacks")
            if revision != known_revisions()[-1]:  # the file stays as it is: a copy is upgraded
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="truco-move-"))
                file = Path(folder) / "copy.sqlite3"
                with closing(sqlite3.connect(file)) as blank:
                    link.backup(blank)
                copy = stack.enter_context(closing(Database(sqlite_url(file))))
                migrate(copy, now)
                connection = stack.enter_context(copy.connecting())
        yield connection


def _tables_but(*left_out: type[BaseRow]) -> list[Table]:
    """Each comes after those that it refers to."""
    skipped = {model.__table__ for model in left_out}
    return [table for table in metadata.sorted_tables if table not in skipped]


def _batches(connection: Connection, table: Table) -> _Batches:
    """In the same order from either database. sa.JSON stays text, so it is kept to the letter."""
    bytewise = "BINARY" if connection.dialect.name == "sqlite" else "C"
    columns = (sa.cast(c, sa.Text) if isinstance(c.type, sa.JSON) else c for c in table.columns)
    order = (c.collate(bytewise) if isinstance(c.type, sa.String) else c for c in table.primary_key)
    query = select(*columns).order_by(*order).execution_options(yield_per=_BATCH)
    with connection.execute(query) as result:
        yield from result.partitions()


def _source_batches(path: Path, source: Connection, table: Table) -> _Batches:
    try:
        with _reading_from(path):
            yield from _batches(source, table)
    except (TypeError, ValueError) as error:
        raise _damaged(path, f"{table.name} holds a time that cannot be read") from error


def _bad_json(text: str) -> bool:
    """PostgreSQL takes an escaped NUL or half a surrogate pair, and fails on it in later reads."""
    if not _SUSPECT.search(text):
        return False
    try:
        plain = json.dumps(json.loads(text), ensure_ascii=False, allow_nan=False)
    except ValueError:
        return True
    # Once the escaped backslashes are gone, any \u0000 that is left is a NUL.
    return "\\u0000" in plain.replace("\\\\", "") or bool(_UNSTORABLE.search(plain))


def _key(table: Table, row: Row[Any]) -> str:
    pairs = zip(table.columns, row, strict=True)
    return ", ".join(f"{column.name} = {value!r}" for column, value in pairs if column.primary_key)


def _check_values(path: Path, table: Table, batch: Sequence[Row[Any]]) -> None:
    """The tutor stores none of these. To alter one would be a guess, so its row is named."""
    for place, column in enumerate(table.columns):
        filled = (row for row in batch if row[place] is not None)
        if isinstance(column.type, sa.JSON):
            what = "a NUL, half a surrogate pair, NaN or an infinity"
            bad = (row for row in filled if _bad_json(row[place]))
        elif isinstance(column.type, sa.String):
            what = "a NUL or bytes"
            bad = (row for row in filled if type(row[place]) is not str or "\0" in row[place])
        elif type(column.type) is sa.Integer:
            what = "something other than a 32-bit integer"
            bad = (r for r in filled if type(r[place]) is not int or r[place] not in _INTEGERS)
        else:
            continue
        for row in bad:
            raise StoreError(
                f"{column} in {path} holds {what}, which PostgreSQL cannot use. Correct the row "
                f"where {_key(table, row)}, and run this again"
            )


def _move_table(path: Path, source: Connection, target: Connection, table: Table) -> None:
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    link: Any = target.connection.driver_connection
    with closing(_source_batches(path, source, table)) as batches, link.cursor() as cursor:
        for batch in batches:
            _check_values(path, table, batch)
            with cursor.copy(f'COPY "{table.name}" ({names}) FROM STDIN') as copy:
                for row in batch:
                    copy.write_row(row)
    if (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        target.execute(select(func.setval(sequence, func.max(serial))))
    target.exec_driver_sql(f'ANALYZE "{table.name}"')


def _compare(path: Path, source: Connection, target: Connection, table: Table) -> int:
    """Returns how many rows it has."""
    count = 0
    sent, kept = _source_batches(path, source, table), _batches(target, table)
    with closing(sent), closing(kept):
        for ours, theirs in zip_longest(chain.from_iterable(sent), chain.from_iterable(kept)):
            if ours != theirs:
                raise StoreError(
                    f"{table.name} did not read back as it was written, where "
                    f"{_key(table, ours or theirs)}. Nothing was moved; try a newly made database"
                )
            count += 1
    return count


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _claim(database: Database, target: Connection, now: datetime) -> None:
    """Leaves every table there and empty. A server that starts meanwhile waits for the commit."""
    upgrade(database, target, now)
    unwatched = target.scalar(select(func.pg_try_advisory_xact_lock(LISTENING_LOCK)))
    if unwatched:  # never lock the tables under a server
        names = ", ".join(f'"{table.name}"' for table in metadata.sorted_tables)
        target.exec_driver_sql(f"LOCK TABLE {names}")
    peopled = _tables_but(*_PASSING, *_MADE_BY_STARTING)
    if any(target.scalar(select(sa.exists(table.select()))) for table in peopled):
        raise StoreError(
            f"{database} already has people in it, and two stores cannot be merged. Name an empty "
            "database; this one was left untouched"
        )
    if not unwatched:
        raise StoreError(
            f"a server is running on {database}, and would go on with the wrong secret for "
            "cookies and codes. Stop every replica, and start them after the move"
        )
    for model in (*_PASSING, *_MADE_BY_STARTING):
        target.execute(sa.delete(model))


def move(path: Path, database: Database, now: datetime) -> dict[str, int]:
    """Copies the store, and returns each table's count of rows. If it raises, nothing is kept."""
    try:
        with database.own_connection() as link:
            encoding = link.info.parameter_status("server_encoding")
    except psycopg.Error as error:
        raise StoreError(
            f"cannot reach {database}: {_first_line(error)}. Check that PostgreSQL is running, "
            "that the database exists, and the password"
        ) from error
    if encoding != "UTF8":
        raise StoreError(
            f"{database} is encoded in {encoding}, which cannot hold every name. Make one with "
            "`createdb --encoding=UTF8 --template=template0`"
        )
    lasting = _tables_but(*_PASSING)
    with _held(path, now) as source, database.connecting(writing=True) as target:
        _claim(database, target, now)
        for table in lasting:
            try:
                _move_table(path, source, target, table)
            except psycopg.Error as error:
                cause = f"{database} did not take {table.name}: {_first_line(error)}"
                raise StoreError(f"{cause}. Nothing was moved") from error
        return {table.name: _compare(path, source, target, table) for table in lasting}
