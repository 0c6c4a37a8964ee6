"""Where the SQLite store is when no option names its folder."""

import sys
from pathlib import Path

import platformdirs

STORE = "truco.sqlite3"
_NAME = "truco-tutor"
_STORE_PYTHONS = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{_NAME}/{STORE}"


def default_folder() -> Path:
    usual = platformdirs.user_data_path(_NAME, appauthor=False)
    return outside_app_data(Path.home(), usual.parent) if sys.platform == "win32" else usual


def outside_app_data(home: Path, app_data: Path) -> Path:
    """The Microsoft Store's Python has an AppData of its own, which is deleted along with it.

    A store that is still in either AppData is moved out, with its backups.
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
