"""`truco-tutor move`: checking its arguments, and reporting what it moved to PostgreSQL."""

from pathlib import Path

from tutor.learners.school import utc_now
from tutor.store.backup import is_file
from tutor.store.errors import StoreError
from tutor.store.location import locate, sqlite_file

_TOLD = (
    ("teachers", "classes", "students", "guests"),
    ("assignments", "attempts", "events", "matches", "tournaments"),
)


def move_school(file: Path | None, data: Path | None, database: str | None) -> str:
    """Returns what was moved, for whoever runs the server."""
    if file and file.parts and file.parts[0].startswith("postgres") and ":" in file.parts[0]:
        raise StoreError("put --database before the URL")  # not repeated: it may hold a password
    if file and data:
        raise StoreError("name either a file or --data, not both")
    source, target = (file or sqlite_file(data)).absolute(), locate(database=database)
    if not is_file(source):
        raise StoreError(
            f"there is no database at {source}; name a backup, or a folder with --data"
        )
    if target.is_sqlite:
        raise StoreError("the store moves into PostgreSQL: --database postgresql://USER@HOST/NAME")
    from tutor.store.sqlite_to_postgres import move  # `locate` has checked for its driver

    counts = move(source, target, utc_now())
    told = {**counts, "guests": counts["learners"] - counts["students"]}
    return "\n".join(
        (
            f"Moved {source} to {target}",
            *("  " + ", ".join(f"{name}: {told[name]}" for name in line) for line in _TOLD),
            f"All {sum(counts.values())} rows read back the same, and the SQLite file is kept.",
            "From now on, start the server with this --database.",
        )
    )
