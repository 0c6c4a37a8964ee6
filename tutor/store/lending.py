"""The server runs its kernels' statements on its own few connections to PostgreSQL.

A connection for each kernel would pass PostgreSQL's limit, and one for each transaction costs more
than the transaction. A kernel holds a connection only from BEGIN to COMMIT, or for one statement.
The messages are pickles, over a Unix socket in a folder that only this user can enter.
"""

import socket
import threading
import time
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import Engine, PoolProxiedConnection
from sqlalchemy.exc import SQLAlchemyError

from tutor.store.postgres import ABANDONED_S

_BACKLOG = 1024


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
            return Reply(
                [(c.name, c.type_code) for c in columns], cursor.fetchall(), cursor.rowcount
            )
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
    listener.listen(_BACKLOG)

    def accept() -> None:
        while True:
            try:
                kernel = Connection(listener.accept()[0].detach())
                threading.Thread(target=_serve, args=(engine, kernel), daemon=True).start()
            except (OSError, RuntimeError):  # out of descriptors or threads, for now
                time.sleep(1)

    threading.Thread(target=accept, name="lending", daemon=True).start()
