"""A SQLite store to be moved: held against every other program, checked, and only ever read."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from tutor.store.database import Database, sqlite_url
from tutor.store.errors import StoreError
from tutor.store.schema import known_revisions, migrate, read_revision

_WAIT_S = 1  # for a server that is just closing it


def damaged(path: Path, cause: object) -> StoreError:
    """The refusal to move a damaged file."""
    return StoreError(f"{path} is damaged ({cause}); move its latest backup instead")


@contextmanager
def reading_from(path: Path) -> Iterator[None]:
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
            raise damaged(path, cause) from error
        raise StoreError(
            f"cannot read {path}: {cause}. Run this as the user who runs the server, or move a "
            "backup"
        ) from error


def _check(path: Path, link: sqlite3.Connection) -> None:
    (verdict,) = link.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])
    if orphan := link.execute("PRAGMA foreign_key_check").fetchone():
        raise damaged(path, f"a row of {orphan[0]} refers to one that {orphan[2]} lacks")


@contextmanager
def _upgraded_copy(link: sqlite3.Connection, now: datetime) -> Iterator[Connection]:
    with tempfile.TemporaryDirectory(prefix="truco-move-") as folder:
        file = Path(folder) / "copy.sqlite3"
        with closing(sqlite3.connect(file)) as blank:
            link.backup(blank)
        with closing(Database(sqlite_url(file))) as copy:
            migrate(copy, now)
            with copy.connecting() as connection:
                yield connection


@contextmanager
def held(path: Path, now: datetime) -> Iterator[Connection]:
    """A connection to its rows, in this release's schema. Meanwhile no server can start on it."""
    source = Database(sqlite_url(path))
    with ExitStack() as stack:
        with reading_from(path):
            link = sqlite3.connect(f"{source.file_uri}?mode=rw", _WAIT_S, uri=True)
            stack.callback(link.close)
            # In WAL mode, a connection keeps a shared lock on the file for as long as it is open.
            # This makes our first read take the exclusive one, which even an idle server denies.
            link.execute("PRAGMA locking_mode = EXCLUSIVE")
            engine = create_engine("sqlite://", creator=lambda: link, poolclass=StaticPool)
            connection = stack.enter_context(engine.connect())
            revision = read_revision(source, connection)
            if revision is None:
                raise StoreError(f"{path} is empty; name the store or a backup")
            _check(path, link)
            if revision != known_revisions()[-1]:
                connection = stack.enter_context(_upgraded_copy(link, now))
        yield connection
