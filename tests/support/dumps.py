"""Stores as earlier formats left them. A dump's name starts with its format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config

from tutor.learners.school import School
from tutor.store.location import locate

_FOLDER = Path(__file__).parents[1] / "store" / "released"
DUMPS = sorted(path.stem for path in _FOLDER.glob("*.sql"))


def run_script(file, script):
    with closing(sqlite3.connect(file)) as link:
        link.executescript(f"PRAGMA synchronous = OFF; {script}")
    return file


def load_dump(folder, name, changes=None):
    """Returns the store's file. `changes` maps text in the dump to what replaces it."""
    script = (_FOLDER / f"{name}.sql").read_text(encoding="utf-8")
    for old, new in (changes or {}).items():
        assert old in script
        script = script.replace(old, new)
    return run_script(folder / "truco.sqlite3", script)


def restore(folder, name, changes=None):
    """The school in a dump, upgraded."""
    load_dump(folder, name, changes)
    return School(locate(folder))


def build_schema(connection, revision):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tutor.store:migrations")
    command.upgrade(config, revision)


def every_row(database, tables):
    with database.connecting() as connection:
        return {t.name: sorted(map(repr, connection.execute(t.select()))) for t in tables}
