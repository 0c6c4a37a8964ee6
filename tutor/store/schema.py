"""Bringing a database up to this release's schema, or refusing to touch it."""

from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from tutor.store.backup import backup_path, copy_sqlite
from tutor.store.database import Database
from tutor.store.errors import NewerStoreError, StoreError

_MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK = 0x7472_7563  # any number that every server agrees on


def known_revisions() -> list[str]:
    """The formats that this release opens, oldest first. Each begins a migration's file name."""
    return sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


def read_revision(database: Database, connection: Connection) -> str | None:
    """The store's format, or None if it is empty. A foreign or unknown one is refused."""
    tables = inspect(connection).get_table_names()
    if "alembic_version" not in tables:
        if tables and database.is_sqlite:
            raise StoreError(f"{database} is not a Truco Tutor database; it was left untouched")
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision < known_revisions()[0]:
        raise StoreError(
            f"{database} was written before the first release of Truco Tutor (its schema is "
            f"{revision}), and cannot be upgraded. Start a new store; it was left untouched"
        )
    if revision is not None and revision not in known_revisions():
        raise NewerStoreError(
            f"{database} was written by a newer Truco Tutor (its schema is {revision}, and this "
            f"release knows up to {known_revisions()[-1]}). Upgrade; it was left untouched"
        )
    return revision


def upgrade(database: Database, connection: Connection, now: datetime) -> Path | None:
    """Does what `migrate` does, in the caller's transaction."""
    from alembic import command  # slow to import, and rarely needed
    from alembic.config import Config

    if not database.is_sqlite:
        connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _LOCK})
    revision = read_revision(database, connection)  # another server may have got here first
    backup = None
    if database.path and revision not in (None, known_revisions()[-1]):
        backup = backup_path(database.path, now, f"-schema-{revision}")
        copy_sqlite(database.path, backup)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    return backup


def migrate(database: Database, now: datetime) -> Path | None:
    """Upgrades in one transaction. Returns the backup, if there was a SQLite file to back up."""
    if database.path:
        try:
            database.path.parent.mkdir(parents=True, exist_ok=True)
            if not database.path.exists():
                database.path.touch(mode=0o600)  # it holds the secret that signs the cookies
        except OSError as error:
            raise StoreError(f"cannot create {database.path}: {error.strerror}") from error
    with database.connecting() as connection:
        revision = read_revision(database, connection)
        if database.path:
            connection.exec_driver_sql(f"PRAGMA journal_mode = {database.journal_mode}")
    if revision == known_revisions()[-1]:
        return None
    with database.connecting(writing=True) as connection:
        return upgrade(database, connection, now)
