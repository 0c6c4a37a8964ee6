"""One process's connections to PostgreSQL: a few, kept open, and never more."""

import select
from typing import Any

import psycopg
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DisconnectionError

ABANDONED_S = 30  # a transaction that is left open this long loses its locks
_CONNECT_S, _QUEUE_S = 5, 20
_OPTIONS: dict[str, Any] = {
    "autocommit": True,  # so that a read is one round trip; writes say BEGIN themselves
    "connect_timeout": _CONNECT_S,
    "tcp_user_timeout": 1000 * _CONNECT_S,
}


def _prepare(link: psycopg.Connection[Any], _record: object) -> None:
    link.execute(f"SET idle_in_transaction_session_timeout = '{ABANDONED_S}s'")


def _has_input(descriptor: int) -> bool:
    if not hasattr(select, "poll"):
        return bool(select.select([descriptor], [], [], 0)[0])
    watcher = select.poll()  # `select` fails on descriptors over 1,023
    watcher.register(descriptor, select.POLLIN)
    return bool(watcher.poll(0))


def _check(link: psycopg.Connection[Any], _record: object, _proxy: object) -> None:
    """An idle connection is sent nothing but its own end, so a restart shows without a ping."""
    if link.closed or _has_input(link.fileno()):
        raise DisconnectionError


def pooled_engine(url: URL, size: int) -> Engine:
    """An engine that keeps at most `size` connections."""
    engine = create_engine(
        url,
        connect_args=_OPTIONS,
        pool_size=size,
        max_overflow=0,
        pool_timeout=_QUEUE_S,
        pool_use_lifo=True,
        use_native_hstore=False,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _prepare)
    event.listen(engine, "checkout", _check)
    return engine


def connect_alone(engine: Engine) -> psycopg.Connection[Any]:
    """One more connection to the engine's database, outside its pool."""
    _, options = engine.dialect.create_connect_args(engine.url)
    return psycopg.connect(**{**options, **_OPTIONS})
