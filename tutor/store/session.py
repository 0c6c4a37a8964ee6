"""What a service reads and writes typed rows with, inside `Database.reading` or `writing`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import ColumnExpressionArgument, Connection, Executable, delete, orm, select, update
from sqlalchemy.dialects import sqlite

from tutor.store.models import BaseRow

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

R = TypeVar("R", bound=BaseRow)
Condition = ColumnExpressionArgument[bool]
Field = orm.InstrumentedAttribute[Any]


def _insert(is_sqlite: bool, model: type[BaseRow]) -> "sqlite.Insert | postgresql.Insert":
    table = model.metadata.tables[model.__tablename__]
    if is_sqlite:
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # slow to import, and its engine has done so

    return postgresql.insert(table)


@cache  # building it takes longer than running it, and every answer does one
def _upsert(is_sqlite: bool, model: type[BaseRow], fields: tuple[str, ...]) -> Executable:
    insert = _insert(is_sqlite, model)
    if not fields:
        return insert.on_conflict_do_nothing()
    changes = {field: insert.excluded[field] for field in fields}
    return insert.on_conflict_do_update(index_elements=insert.table.primary_key, set_=changes)


class Session(orm.Session):
    """SQLAlchemy's session, with short forms of the commonest statements.

    Every read asks the database, so nothing read after a lock is stale. A session has one object
    for each row, which later reads and updates refresh; it stays readable after the block.
    """

    def __init__(self, connection: Connection, writing: bool) -> None:
        super().__init__(
            connection, autoflush=writing, execution_options={"populate_existing": True}
        )
        self.bare = connection  # for the statements of every tap: it skips the ORM's bookkeeping
        self.is_sqlite = connection.dialect.name == "sqlite"

    def get(self, entity: type[R] | orm.Mapper[R], ident: Any, **options: Any) -> R | None:  # type: ignore[override]
        return super().get(entity, ident, populate_existing=True, **options)

    def find(self, model: type[R], *where: Condition) -> R | None:
        return self.scalar(select(model).where(*where).limit(1))

    def find_all(self, model: type[R], *where: Condition) -> Sequence[R]:
        return self.scalars(select(model).where(*where)).all()

    def lock(self, model: type[R], *where: Condition, shared: bool = False) -> R | None:
        """Reads a row and holds it until the commit. SQLite has one writer at a time anyway."""
        query = select(model).where(*where)
        return self.scalar(query.with_for_update(read=shared, key_share=not shared))

    def insert(self, *rows: BaseRow) -> None:
        """Adds rows of one model at once, so that they are there for those that refer to them."""
        self.add_all(rows)
        self.flush()

    def upsert(self, row: BaseRow, *overwrite: Field) -> None:
        """Adds the row. If its key is taken, only these fields of the stored row are changed."""
        model, fields = type(row), tuple(field.key for field in overwrite)
        values = {column.key: getattr(row, column.key) for column in model.__table__.columns}
        self.flush()
        self.bare.execute(_upsert(self.is_sqlite, model, fields), values)

    def insert_into(self, model: type[BaseRow]) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT in this database's dialect, which can say what to do on a conflict."""
        return _insert(self.is_sqlite, model)

    def update(
        self, model: type[BaseRow], values: Mapping[Field, object], *where: Condition
    ) -> None:
        self.execute(update(model).where(*where).values(values))

    def remove(self, model: type[BaseRow], *where: Condition) -> None:
        self.execute(delete(model).where(*where))
