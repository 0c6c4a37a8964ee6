"""What a learner's older events add up to, stored so that a page reads only the newer ones.

A summary is derived: one that is missing or out of date is worked out again from the events.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from tutor.learners.errors import StoreError
from tutor.learners.learner import Learner
from tutor.store import models, rows

WORTH_KEEPING = 100  # events; with fewer to sum up, looking at a page writes nothing


def read_summary(connection: Connection, learner: str, name: str) -> dict[str, Any]:
    row = rows.find(connection, models.summaries, learner_id=learner, name=name)
    return row.data if row else {}


def keep_summary(
    learner: Learner, name: str, work_out: Callable[[Connection], dict[str, Any]]
) -> None:
    """No other device's work is brought in meanwhile. If it fails, the next page is only slower."""
    with suppress(StoreError), learner.database.writing() as connection:
        rows.lock(connection, models.learners, id=learner.id)
        summary = {"data": work_out(connection)}
        rows.put(connection, models.summaries, summary, learner_id=learner.id, name=name)


def drop_summaries(connection: Connection, learner: str) -> None:
    """For whoever adds events to their past."""
    rows.remove(connection, models.summaries, learner_id=learner)
