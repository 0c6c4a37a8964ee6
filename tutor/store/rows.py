"""Rows of one table, picked by their values. A list matches any of its items."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, select
from sqlalchemy.dialects import postgresql, sqlite

from tutor.store.session import Session

Values = Mapping[str, object]


def _matching(table: Table, where: Values) -> list[ColumnElement[bool]]:
    return [
        table.c[name].in_(value) if isinstance(value, list) else table.c[name] == value
        for name, value in where.items()
    ]


def insert(connection: Session, table: Table) -> sqlite.Insert | postgresql.Insert:
    return (sqlite if connection.is_sqlite else postgresql).insert(table)  # type: ignore[no-any-return]


def find_all(connection: Session, table: Table, /, **where: object) -> Sequence[Any]:
    return connection.execute(select(table).where(*_matching(table, where))).all()


def find(connection: Session, table: Table, /, **where: object) -> Row[Any] | None:
    return connection.execute(select(table).where(*_matching(table, where)).limit(1)).first()


def lock(connection: Session, table: Table, /, shared: bool = False, **where: object) -> bool:
    """Hold a row until the commit, if it is there. SQLite has one writer at a time anyway."""
    query = select(*table.primary_key).where(*_matching(table, where))
    held = query.with_for_update(read=shared, key_share=not shared)
    return connection.execute(held).first() is not None


def add(connection: Session, table: Table, /, *rows: Values) -> None:
    if rows:
        connection.execute(table.insert(), rows)


def add_new(connection: Session, table: Table, values: Values, /) -> None:
    """Does nothing if the row is already there."""
    connection.execute(insert(connection, table).values(**values).on_conflict_do_nothing())


def put(connection: Session, table: Table, values: Values, /, **key: object) -> None:
    """Add the row with this key, or change the one that is there."""
    row = insert(connection, table).values(**key, **values)
    connection.execute(row.on_conflict_do_update(index_elements=list(key), set_=dict(values)))


def change(connection: Session, table: Table, values: Values, /, **where: object) -> None:
    connection.execute(table.update().where(*_matching(table, where)).values(**values))


def remove(connection: Session, table: Table, /, **where: object) -> None:
    connection.execute(table.delete().where(*_matching(table, where)))
