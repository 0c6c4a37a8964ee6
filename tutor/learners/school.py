"""One store, and the people in it."""

import hmac
import os
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from tutor.learners.learner import Learner
from tutor.store import queries
from tutor.store.backup import backup_path, copy_at_start, copy_sqlite, is_file
from tutor.store.data_folder import STORE, default_folder
from tutor.store.database import CONNECTIONS, MEMORY, Database, sqlite_url
from tutor.store.errors import StoreError
from tutor.store.models import metadata
from tutor.store.schema import migrate

Store = Database  # for the packages above, which only pass it on
DATA_VARIABLE, DATABASE_VARIABLE = "TRUCO_TUTOR_DATA", "TRUCO_TUTOR_DATABASE"
LOCAL = "local"  # whoever opens the notebooks outside the app


def utc_now() -> datetime:
    return datetime.now(UTC)


def sqlite_file(data: Path | None) -> Path:
    return Path(data or os.environ.get(DATA_VARIABLE) or default_folder()).expanduser() / STORE


def locate(
    data: Path | None = None, database: str | None = None, connections: int = CONNECTIONS
) -> Database:
    """The database that these options mean. Nothing is opened yet."""
    if data is None and database is None:
        database = os.environ.get(DATABASE_VARIABLE) or None
    if database is not None:
        return Database(database, connections)
    return Database(sqlite_url(sqlite_file(data)))


def back_up(database: Database, target: Path | None) -> Path:
    if database.path is None:
        raise StoreError("backup copies a SQLite file; for PostgreSQL, use pg_dump")
    target = target or backup_path(database.path, utc_now())
    copy_sqlite(database.path, target)
    return target


class School:
    def __init__(self, database: Database, clock: Callable[[], datetime] = utc_now) -> None:
        """Migrates the database, or raises `StoreError` saying why it cannot be used."""
        self.database, self.clock = database, clock
        self.backup = migrate(database, clock())
        with database.reading() as connection:
            self._secret = queries.read_secret(connection).encode()

    def back_up_at_start(self) -> None:
        """Unless an upgrade has just done so. PostgreSQL has tools of its own."""
        if self.database.path and not self.backup:
            copy_at_start(self.database.path, self.clock())

    def check(self) -> None:
        """Raises `StoreError` unless the store answers, and is still the one that was opened."""
        with self.database.reading() as connection:
            if queries.read_secret(connection).encode() != self._secret:
                raise StoreError(f"{self.database} now holds another store; restart this server")

    def derive(self, purpose: str, text: str = "") -> str:
        """A key that only this store can make, and makes alike after a restart."""
        return hmac.new(self._secret, f"{purpose}/{text}".encode(), "sha256").hexdigest()

    def learner(self, learner_id: str) -> Learner:
        """Nothing is stored until they first answer, and yet their first question is fixed."""
        return Learner(self.database, learner_id, self.derive("seed", learner_id), self.clock)


def existing_school(data: Path | None, database: str | None) -> School:
    """For commands that would be no use on a store made by a slip in its folder's name."""
    store = locate(data, database)
    if store.path and not is_file(store.path):
        raise StoreError(f"there is no database at {store}; name its folder with --data")
    return School(store)


def new_guest_id() -> str:
    return secrets.token_hex(16)


def passing_learner(seed: str) -> Learner:
    """One whose work lasts only as long as this process."""
    database = Database(MEMORY)
    with database.connecting(writing=True) as connection:
        metadata.create_all(connection)
    return Learner(database, LOCAL, seed, utc_now)
