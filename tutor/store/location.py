"""Where the store is: by the options, the environment, or else in the user's data folder."""

import os
import sys
from pathlib import Path

from tutor.store.database import CONNECTIONS, Database, sqlite_url

DATA_VARIABLE, DATABASE_VARIABLE = "TRUCO_TUTOR_DATA", "TRUCO_TUTOR_DATABASE"
STORE = "truco.sqlite3"
_NAME = "truco-tutor"
_STORE_PYTHONS = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{_NAME}/{STORE}"


def locate(
    data: Path | None = None, database: str | None = None, connections: int = CONNECTIONS
) -> Database:
    """The database that these options mean. Nothing is opened yet."""
    if data is None and database is None:
        database = os.environ.get(DATABASE_VARIABLE) or None
    if database is not None:
        return Database(database, connections)
    return Database(sqlite_url(sqlite_file(data)))


def sqlite_file(data: Path | None) -> Path:
    """The store's file in the folder `data`, or in the usual one."""
    folder = data or os.environ.get(DATA_VARIABLE)
    if not folder:
        import platformdirs  # the static site names its folder, and goes without

        usual = platformdirs.user_data_path(_NAME, appauthor=False)
        folder = outside_app_data(Path.home(), usual.parent) if sys.platform == "win32" else usual
    return Path(folder).expanduser() / STORE


def outside_app_data(home: Path, app_data: Path) -> Path:
    """Windows' folder for the store, to which one still in AppData is moved with its backups.

    The Microsoft Store's Python has an AppData of its own, which is deleted along with it.
    """
    folder = home / "TrucoTutor"
    earlier = [*app_data.glob(_STORE_PYTHONS), *app_data.glob(f"{_NAME}/{STORE}")]
    if earlier and not folder.exists():
        latest = max(earlier, key=lambda store: store.stat().st_mtime).parent
        try:
            latest.rename(folder)
        except OSError:  # another program has it open; the next start tries again
            return latest
    return folder
