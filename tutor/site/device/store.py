"""The store on a device: one SQLite file, which device_store.js keeps in IndexedDB."""

import secrets
import shutil
from pathlib import Path

from tutor.learners.school import School
from tutor.store.database import Database, sqlite_url
from tutor.store.models import SettingRow

# Made when the site is built, so that a first visit does not wait for the migrations.
EMPTY_STORE = Path(__file__).with_name("empty.sqlite3")
_INDEXES = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL ORDER BY name"


class DeviceDatabase(Database):
    """A commit must leave everything in the one file that is kept."""

    journal_mode = "DELETE"

    def __init__(self, path: Path) -> None:
        super().__init__(sqlite_url(path))

    def set_secret(self, secret: str) -> None:
        with self.writing() as session:
            session.update(SettingRow, {SettingRow.value: secret}, SettingRow.name == "secret")


def make_empty_store(path: Path) -> bytes:
    """The content of `EMPTY_STORE`, which has no secret yet."""
    database = DeviceDatabase(path)
    School(database)
    database.set_secret("")
    with database.connecting() as connection:
        # Migrations make a table's indexes in any order, and each build must have the same bytes.
        for name, sql in connection.exec_driver_sql(_INDEXES).all():
            connection.exec_driver_sql(f"DROP INDEX {name}")
            connection.exec_driver_sql(sql)
        connection.exec_driver_sql("VACUUM")
    database.close()
    return path.read_bytes()


def begin_store(path: Path) -> None:
    shutil.copyfile(EMPTY_STORE, path)
    database = DeviceDatabase(path)
    database.set_secret(secrets.token_hex(32))
    database.close()
