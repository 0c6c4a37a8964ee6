"""The activities that may have earned chips since they were last looked at.

Whatever adds to an activity notes it here, so paying never reads the rest of a history.
"""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

from tutor.store import rows
from tutor.store.models import unpaid
from tutor.store.session import Session

_EARNING = {"answer", "result", "hand_over", "read"}  # kinds of event
_AT_ONCE = datetime.fromtimestamp(0, UTC)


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
