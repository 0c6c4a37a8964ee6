"""What a learner's older events add up to, stored so that a page reads only the newer ones.

A summary is derived: one that is missing or out of date is worked out again from the events.
"""

from collections.abc import Callable
from contextlib import suppress

from tutor.learners.learner import Learner
from tutor.store.errors import StoreError
from tutor.store.models import JsonObject, LearnerRow, SummaryRow
from tutor.store.session import Session

WORTH_KEEPING = 100  # events; with fewer to sum up, looking at a page writes nothing


def read_summary(session: Session, learner: str, name: str) -> JsonObject:
    """The summary as it was last kept, or empty."""
    row = session.get(SummaryRow, (learner, name))
    return row.data if row else {}


def keep_summary(learner: Learner, name: str, work_out: Callable[[Session], JsonObject]) -> None:
    """Stores what `work_out` gives, under a lock that keeps another device's work out.

    If it fails, the next page is only slower.
    """
    with suppress(StoreError), learner.database.writing() as session:
        session.lock(LearnerRow, LearnerRow.id == learner.id)
        summary = SummaryRow(learner_id=learner.id, name=name, data=work_out(session))
        session.upsert(summary, SummaryRow.data)


def drop_summaries(session: Session, learner: str) -> None:
    """Forgets a learner's summaries, as whoever adds events to their past must."""
    session.remove(SummaryRow, SummaryRow.learner_id == learner)
