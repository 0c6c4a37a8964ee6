"""Connections to SQLite or PostgreSQL, and the transactions on them."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, IntegrityError, SQLAlchemyError

from tutor.store.errors import ConflictError, StoreError
from tutor.store.session import Session

if TYPE_CHECKING:
    import psycopg

MEMORY = "sqlite://"
_WAIT_S = 5  # for SQLite's lock, before the learner is told that nothing was saved
CONNECTIONS = 10  # to PostgreSQL, the listener's included
LISTENING_LOCK = 0x7472_756C  # every server on PostgreSQL shares it, so that a move can tell
_NO_DRIVER = "PostgreSQL needs its driver here: pip install psycopg, and put libpq on the PATH"
_BORROWED = "borrowed"  # as the scheme of a kernel's address


def sqlite_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path.absolute())).render_as_string()


def _parse(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")  # the text is not repeated: it may hold a password
    if url.password is not None and text.split(":", 2)[2].count("@") > 1:
        # The rest of the password would be taken for the host, and shown in messages.
        raise StoreError("write an @ in the database's password as %40, or use PGPASSWORD")
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername in ("sqlite", _BORROWED):
        return url
    raise StoreError("the database URL must be postgresql://USER@HOST/NAME or sqlite:///FILE")


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # we begin transactions ourselves, so they cover DDL too
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # a commit outlives a power cut
    connection.execute("PRAGMA fullfsync = ON")  # on macOS too
    connection.execute("PRAGMA secure_delete = ON")  # an erased student is overwritten


class Database:
    """One store. It connects when it is first used, and raises only `StoreError`."""

    journal_mode = "WAL"  # of a SQLite file: its readers then wait for no writer

    def __init__(self, url: str, connections: int = CONNECTIONS) -> None:
        self.url = _parse(url)
        self.is_sqlite = self.url.drivername == "sqlite"
        name = self.url.database or ""
        in_file = self.is_sqlite and name not in ("", ":memory:")
        self.path = Path(name).absolute() if in_file else None
        if self.path:
            self.url = self.url.set(database=str(self.path))  # kernels run in other folders
        if self.is_sqlite:
            pool = {} if self.path else {"poolclass": StaticPool}
            self._engine = create_engine(
                self.url, connect_args={"timeout": _WAIT_S}, hide_parameters=True, **pool
            )
            event.listen(self._engine, "connect", _prepare_sqlite)
        elif self.url.drivername == _BORROWED:
            from tutor.store.lending import borrowing_engine  # psycopg is slow to import

            self._engine = borrowing_engine(name)
        else:
            try:
                from tutor.store.postgres import pooled_engine
            except ImportError as error:  # Windows on ARM is installed without it
                raise StoreError(_NO_DRIVER) from error

            self._engine = pooled_engine(self.url, connections - 1)
        self._pid, self._lent_at = os.getpid(), self.url

    def __str__(self) -> str:
        return str(self.path or self.url.set(drivername=self.url.get_backend_name(), query={}))

    @property
    def address(self) -> str:
        """The URL for another process to open the same database. It may hold a password."""
        return self._lent_at.render_as_string(hide_password=False)

    def lend(self, folder: str) -> list[str]:
        """From now on, whoever opens `address` uses this process's connections, where it can.

        Returns the modules that they will need.
        """
        if self.is_sqlite or sys.platform == "win32":
            return []
        from tutor.store import lending

        path = str(Path(folder) / "store")
        lending.lend(self._engine, path)
        self._lent_at = URL.create(_BORROWED, database=path)
        return [lending.__name__]

    def own_link(self, wait_s: float = _WAIT_S) -> sqlite3.Connection:
        """To the SQLite file, which it never creates, and for the caller to close."""
        assert self.path is not None
        return sqlite3.connect(f"{self.path.as_uri()}?mode=rw", wait_s, uri=True)

    def own_connection(self) -> "psycopg.Connection[Any]":
        """To PostgreSQL, outside any transaction, and for the caller to close."""
        from tutor.store.postgres import connect_alone

        return connect_alone(self._engine)

    @contextmanager
    def connecting(self, writing: bool = False) -> Iterator[Connection]:
        """A bare connection. For `writing`, it is one transaction, committed on the way out."""
        if self._pid != os.getpid():  # a connection must never be used on both sides of a fork
            self._engine.dispose(close=False)
            self._pid = os.getpid()
        try:
            with self._engine.connect() as connection:
                if writing:
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
                yield connection
                if writing:
                    connection.commit()
        except IntegrityError as error:
            raise ConflictError(f"{self}: {error.orig}") from error
        except (SQLAlchemyError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).strip().splitlines()[0]
            raise StoreError(f"cannot use the database {self}: {cause}") from error

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """It takes no lock, and each statement sees what has been committed by then."""
        with self.connecting() as connection, Session(connection, writing=False) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, committed on the way out."""
        with self.connecting(True) as connection, Session(connection, writing=True) as session:
            yield session
            session.flush()

    def close(self) -> None:
        self._engine.dispose()
