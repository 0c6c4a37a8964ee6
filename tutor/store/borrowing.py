"""A kernel's side of `lending`: as much of a database driver as SQLAlchemy uses."""

from multiprocessing.connection import Client
from typing import Any

import psycopg
from sqlalchemy import Engine, create_engine
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from tutor.store.lending import Reply


class _BorrowedConnection:
    """Stands in for a psycopg connection, and sends each statement to the server."""

    def __init__(self, path: str) -> None:
        try:
            self._server = Client(path, "AF_UNIX")
        except OSError as error:
            raise psycopg.OperationalError(f"the server is not lending: {error}") from error
        self._in_transaction = self.broken = False

    @property
    def closed(self) -> bool:
        return self._server.closed

    def ask(self, sql: str, values: Any = None, many: bool = False) -> Reply:
        try:
            self._server.send((sql, values, many))
            reply: Reply = self._server.recv()
        except (EOFError, OSError) as error:
            self.broken = True
            raise psycopg.OperationalError("the server took its connection back") from error
        self._in_transaction = reply.in_transaction
        if reply.error:
            self.broken = isinstance(reply.error, psycopg.OperationalError)
            raise reply.error
        return reply

    def cursor(self) -> "_Cursor":
        return _Cursor(self)

    def commit(self) -> None:
        if self._in_transaction:
            self.ask("COMMIT")

    def rollback(self) -> None:
        if self._in_transaction:
            self.ask("ROLLBACK")

    def close(self) -> None:
        self._server.close()


class _Cursor:
    def __init__(self, link: _BorrowedConnection) -> None:
        self._link = link
        self._take(Reply())

    def _take(self, reply: Reply) -> None:
        self.description, self._rows, self.rowcount = reply.columns, iter(reply.rows), reply.changed

    def execute(self, sql: str, values: Any = None) -> None:
        self._take(self._link.ask(sql, values))

    def executemany(self, sql: str, values: Any) -> None:
        self._take(self._link.ask(sql, values, many=True))

    def fetchone(self) -> tuple[Any, ...] | None:
        return next(self._rows, None)

    def fetchall(self) -> list[tuple[Any, ...]]:
        return list(self._rows)

    def close(self) -> None:
        pass


class Dialect(PGDialect_psycopg):
    """The same SQL as psycopg's, with no setting up: the server has done that."""

    supports_statement_cache = True

    def on_connect(self) -> None:
        return None

    def initialize(self, connection: Any) -> None:
        pass


registry.register("postgresql.borrowed", __name__, Dialect.__name__)


def borrowing_engine(path: str) -> Engine:
    """An engine whose statements run in the server that lends at this socket."""
    return create_engine(
        "postgresql+borrowed://", creator=lambda: _BorrowedConnection(path), hide_parameters=True
    )
