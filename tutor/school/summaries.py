"""What a learner's older events add up to, stored so that a page reads only the newer ones.

A summary is derived: one that is missing or out of date is worked out again from the events.
"""

from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from tutor.school.errors import StoreError
from tutor.school.learner import Learner
from tutor.store import rows, tables

WORTH_KEEPING = 100  # events; with fewer to sum up, looking at a page writes nothing


def read_summary(learner: Learner, name: str) -> dict[str, Any]:
    with learner.database.reading() as connection:
        row = rows.find(connection, tables.summaries, learner_id=learner.id, name=name)
    return row.data if row else {}


def keep_summary(learner: Learner, name: str, data: dict[str, Any]) -> None:
    """If it cannot be written, the next page is only slower."""
    with suppress(StoreError), learner.database.writing() as connection:
        rows.put(connection, tables.summaries, {"data": data}, learner_id=learner.id, name=name)


def drop_summaries(connection: Connection, learner: str) -> None:
    """For whoever adds events to their past."""
    rows.remove(connection, tables.summaries, learner_id=learner)
