"""The activities that may have earned chips since they were last looked at.

Whatever adds to an activity notes it here, so paying never reads the rest of a history.
"""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, select

from tutor.store import rows
from tutor.store.models import unpaid
from tutor.store.session import Session

_EARNING = {"answer", "result", "hand_over", "read"}  # kinds of event
_AT_ONCE = datetime.fromtimestamp(0, UTC)


class Unpaid(NamedTuple):
    learner: str
    activity: str
    stamp: str  # new at each change, so that one made while it is being paid is not lost


def _changed() -> dict[str, object]:
    return {"due_at": _AT_ONCE, "stamp": secrets.token_hex(4)}


def note(connection: Session, learner: str, activity: str, kinds: Iterable[str]) -> None:
    """That events of these kinds have been added."""
    if _EARNING.intersection(kinds):
        rows.put(connection, unpaid, _changed(), learner_id=learner, activity=activity)


def look_again(connection: Session, prefix: str, **where: str) -> None:
    """At those put off under this prefix, whose marks may now be known."""
    named = unpaid.c.activity.startswith(prefix, autoescape=True)
    connection.execute(unpaid.update().where(named).filter_by(**where).values(_changed()))


def is_due(learners: Collection[str], now: datetime) -> ColumnElement[bool]:
    return unpaid.c.learner_id.in_(learners) & (unpaid.c.due_at <= now)


def due(connection: Session, learners: Collection[str], now: datetime) -> list[Unpaid]:
    query = select(*unpaid.c["learner_id", "activity", "stamp"]).where(is_due(learners, now))
    return [*map(Unpaid._make, connection.execute(query))]


def _each(some: Collection[Unpaid]) -> list[dict[str, str]]:
    return [{"who": one.learner, "what": one.activity, "seen": one.stamp} for one in some]


def settle(
    connection: Session, paid: Sequence[Unpaid], put_off: Mapping[Unpaid, datetime | None]
) -> None:
    """One that is put off until None waits for `look_again`."""
    same = (
        unpaid.c.learner_id == bindparam("who"),
        unpaid.c.activity == bindparam("what"),
        unpaid.c.stamp == bindparam("seen"),
    )
    if paid:
        connection.execute(unpaid.delete().where(*same), _each(paid))
    if put_off:
        times = zip(_each(put_off), put_off.values(), strict=True)
        connection.execute(unpaid.update().where(*same), [{**k, "due_at": at} for k, at in times])
