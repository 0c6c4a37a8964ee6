"""The activities that may have earned chips since they were last looked at.

Whatever adds to an activity notes it here, so paying never reads the rest of a history.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from secrets import token_hex

from tutor.store.models import UnpaidRow
from tutor.store.session import Session

_EARNING = {"answer", "result", "hand_over", "read"}  # kinds of event
_AT_ONCE = datetime.fromtimestamp(0, UTC)


def note(session: Session, learner: str, activity: str, kinds: Iterable[str]) -> None:
    """Lists the activity, if events of these kinds can earn chips."""
    if _EARNING.intersection(kinds):
        row = UnpaidRow(learner_id=learner, activity=activity, due_at=_AT_ONCE, stamp=token_hex(4))
        session.upsert(row, UnpaidRow.due_at, UnpaidRow.stamp)


def look_again(session: Session, prefix: str, learner_id: str | None = None) -> None:
    """Makes those put off under this prefix due at once, since their marks may now be known."""
    named = UnpaidRow.activity.startswith(prefix, autoescape=True)
    whose = [UnpaidRow.learner_id == learner_id] if learner_id else []
    due = {UnpaidRow.due_at: _AT_ONCE, UnpaidRow.stamp: token_hex(4)}
    session.update(UnpaidRow, due, named, *whose)
