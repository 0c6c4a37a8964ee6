"""Feeds, which tell every process that something has changed, once it is committed.

News names only the feed, which says where to look again. PostgreSQL has notifications for this. On
SQLite the news is rows, and a listener asks a few times a second whether the file has been written.
"""

import logging
import threading
from collections.abc import Callable, Collection
from contextlib import closing

from sqlalchemy import delete, func, insert, select, text

from tutor.store.database import LISTENING_LOCK, Database
from tutor.store.models import ChangeRow
from tutor.store.session import Session

ROOM, MATCH, PLAYER = "room/", "match/", "player/"  # each is followed by an id
CLASS = "class/"  # its assignments
WORK = "work/"  # the attempts at one assignment
STUDENT = "student/"  # one of their attempts has begun, ended or been reopened
DOOR = "door"  # whether guests are welcome

Heard = Callable[[set[str] | None], None]  # the feeds with news; None: anything may have changed

_CHANNEL = "truco_tutor"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', feed) FROM unnest(CAST(:feeds AS text[])) feed")
_KEPT = 1000  # rows; a listener that falls further behind hears that anything may have changed
_ADD = insert(ChangeRow)
_PRUNE = delete(ChangeRow).where(
    ChangeRow.id <= select(func.max(ChangeRow.id) - _KEPT).scalar_subquery()
)
_KEEN_S, _CALM_S = 0.04, 0.5  # between looks at SQLite, with and without anyone waiting
_RETRY_S, _PING_EVERY = 1.0, 20


def announce(session: Session, feeds: Collection[str]) -> None:
    """Tells the followers of these feeds, if and when the transaction commits."""
    if not feeds:
        return
    if session.is_sqlite:
        session.bare.execute(_ADD, [{"topic": feed} for feed in feeds])
        session.bare.execute(_PRUNE)
    else:
        session.bare.execute(_NOTIFY, {"feeds": list(feeds)})


class Listener:
    """A thread that calls `heard`. It outlasts a database that goes away and comes back."""

    def __init__(self, database: Database, heard: Heard, keen: Callable[[], bool]) -> None:
        """While `keen()` is false, nobody is waiting, and SQLite is asked less often."""
        self._database, self._heard, self._keen = database, heard, keen
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="changes", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(2 * _CALM_S)

    def _run(self) -> None:
        last = ""
        while not self._stopping.is_set():
            try:
                self._poll() if self._database.is_sqlite else self._listen()
            except Exception as error:
                if (cause := type(error).__name__) != last:
                    logging.getLogger(__name__).warning("not hearing of changes: %s", cause)
                last = cause
                self._stopping.wait(_RETRY_S)

    def _poll(self) -> None:
        with closing(self._database.own_link()) as link:
            (last,) = link.execute("SELECT coalesce(max(id), 0) FROM changes").fetchone()
            version = None
            self._heard(None)
            while not self._stopping.wait(_KEEN_S if self._keen() else _CALM_S):
                before, version = version, link.execute("PRAGMA data_version").fetchone()
                if version == before:
                    continue
                query = "SELECT id, topic FROM changes WHERE id > ? ORDER BY id"
                if found := link.execute(query, (last,)).fetchall():
                    self._heard({feed for _, feed in found} if found[0][0] == last + 1 else None)
                    last = found[-1][0]

    def _listen(self) -> None:
        with self._database.own_connection() as link:
            link.execute(f"SELECT pg_advisory_lock_shared({LISTENING_LOCK})")
            link.execute(f"LISTEN {_CHANNEL}")
            self._heard(None)
            while not self._stopping.is_set():
                for _ in range(_PING_EVERY):
                    for notice in link.notifies(timeout=_CALM_S):
                        self._heard({notice.payload})
                    if self._stopping.is_set():
                        return
                link.execute("SELECT 1")  # a silent connection may be a dead one
