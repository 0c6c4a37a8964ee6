"""Consistent copies of a SQLite file, even while it is being written."""

import re
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from tutor.store.database import Database
from tutor.store.errors import StoreError

_DAYS_KEPT = 4


def is_file(path: Path) -> bool:
    """`Path.is_file`, with a `StoreError` where it may not look, as in another user's home."""
    try:
        return path.is_file()
    except OSError as error:
        raise StoreError(f"cannot read {path}: {error.strerror}") from error


def backup_path(source: Path, now: datetime, label: str = "") -> Path:
    """A name not yet taken in the store's backups folder."""
    stem = f"{source.stem}-{now:%Y%m%d-%H%M%S}{label}"
    names = (f"{stem}{f'-{n}' if n else ''}{source.suffix}" for n in count())
    return next(p for name in names if not is_file(p := source.parent / "backups" / name))


def copy_sqlite(source: Path, target: Path) -> None:
    """Makes one self-contained file, which appears only once it is whole and checked."""
    if not is_file(source):
        raise StoreError(f"there is no database at {source}")
    try:
        if target.exists():
            raise StoreError(f"{target} already exists; choose another name")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as folder:
            draft = Path(folder) / target.name
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
            if verdict != "ok":
                raise StoreError(f"{source} is damaged: {verdict}")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"cannot copy {source} to {target}: {cause}") from error


def back_up(database: Database, target: Path | None) -> Path:
    """Copies the store to `target`, or else into its backups folder, and returns the copy."""
    if database.path is None:
        raise StoreError("backup copies a SQLite file; for PostgreSQL, use pg_dump")
    target = target or backup_path(database.path, datetime.now(UTC))
    copy_sqlite(database.path, target)
    return target


def copy_at_start(source: Path, now: datetime) -> Path:
    """Copies the store, since SQLite before 3.51.3 has a rare fault that can damage one.

    Each recent day's first copy stays, so that restarts push none out.
    """
    target = backup_path(source, now, "-start")
    copy_sqlite(source, target)
    name = re.compile(rf"{re.escape(source.stem)}-(\d{{8}})-\d{{6}}-start(-\d+)?")
    paths = sorted(target.parent.glob(f"*{source.suffix}"), key=lambda path: path.stem)
    days = {path: found[1] for path in paths if (found := name.fullmatch(path.stem))}
    first = {day: path for path, day in reversed(days.items())}
    for path in days.keys() - {target, *list(first.values())[:_DAYS_KEPT]}:
        with suppress(OSError):  # it is open somewhere; the next start tries again
            path.unlink()
    return target
