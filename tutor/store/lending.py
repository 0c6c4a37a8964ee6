"""The server runs its kernels' statements on its own few connections to PostgreSQL.

A connection for each kernel would pass PostgreSQL's limit, and one for each transaction costs more
than the transaction. A kernel holds a connection only from BEGIN to COMMIT, or for one statement.
The messages are pickles, over a Unix socket in a folder that only this user can enter.
"""

import socket
import threading
import time
from multiprocessing.connection import Client, Connection
from typing import Any, NamedTuple

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import Engine, PoolProxiedConnection, create_engine
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.exc import SQLAlchemyError

from tutor.store.postgres import ABANDONED_S


class Reply(NamedTuple):
    """The server's answer to one statement."""

    columns: list[tuple[Any, ...]] | None = None
    rows: list[tuple[Any, ...]] = []  # noqa: RUF012 - it is never changed
    changed: int = -1
    error: psycopg.Error | None = None
    in_transaction: bool = False


def _run(link: psycopg.Connection[Any], sql: str, values: Any, many: bool) -> Reply:
    try:
        with link.cursor() as cursor:
            cursor.executemany(sql, values) if many else cursor.execute(sql, values)
            if (columns := cursor.description) is None:
                return Reply(changed=cursor.rowcount)
            named = [(column.name, column.type_code) for column in columns]
            return Reply(named, cursor.fetchall(), cursor.rowcount)
    except psycopg.Error as error:
        return Reply(error=error)


def _serve(engine: Engine, kernel: Connection) -> None:
    """Hanging up is how a kernel learns that its transaction is gone, so that it cannot go on."""
    lent: PoolProxiedConnection | None = None
    try:
        while lent is None or kernel.poll(ABANDONED_S):
            request = kernel.recv()
            try:
                lent = lent or engine.raw_connection()
            except (SQLAlchemyError, psycopg.Error) as error:
                kernel.send(Reply(error=psycopg.OperationalError(str(error))))
                continue
            link: Any = lent.driver_connection
            reply = _run(link, *request)
            if link.closed:
                lent.invalidate()
                kernel.send(reply)
                return
            if link.info.transaction_status == TransactionStatus.IDLE:
                lent.close()
                lent = None
            kernel.send(reply._replace(in_transaction=lent is not None))
    except (EOFError, OSError):
        pass  # the kernel has gone
    finally:
        kernel.close()
        if lent:
            lent.close()  # which rolls back


def lend(engine: Engine, path: str) -> None:
    """Lends the engine's connections at this socket until the process ends, a thread a kernel."""
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(path)
    listener.listen(1024)  # kernels that may wait to be accepted

    def accept() -> None:
        while True:
            try:
                kernel = Connection(listener.accept()[0].detach())
                threading.Thread(target=_serve, args=(engine, kernel), daemon=True).start()
            except (OSError, RuntimeError):  # out of descriptors or threads, for now
                time.sleep(1)

    threading.Thread(target=accept, name="lending", daemon=True).start()


class _BorrowedConnection:
    """A kernel's side: as much of a psycopg connection as SQLAlchemy uses."""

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
