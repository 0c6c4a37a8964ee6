"""Due times last to the end of their minute, and an attempt's results count its hints."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

import sqlalchemy as sa


def end_due_minutes(store: sa.Connection) -> None:
    """A due time that was typed as a minute stands for the end of it."""
    for name in ("assignments", "adjustments"):
        table = sa.table(name, sa.column("due_at", sa.DateTime(timezone=True)))
        for due in set(store.scalars(sa.select(table.c.due_at))):
            if due and not (due.second or due.microsecond):
                end = due + timedelta(minutes=1, milliseconds=-1)
                store.execute(table.update().where(table.c.due_at == due).values(due_at=end))


def _hints_by_item(found: Iterable[Sequence[Any]], questions: int) -> Counter[int]:
    """From an attempt's events, in order. A hand's hint opens with step 1; replays are free."""
    hints, hand = Counter[int](), None
    for activity, kind, data in found:
        if activity.endswith("/questions"):
            if kind == "hint":
                hints[data["item"]] = 1
        elif kind != "hint":
            hand = questions + data["index"] if kind == "start" else None
        elif hand is not None and data["value"] == "1":
            hints[hand] += 1
    return hints


def count_hints(store: sa.Connection) -> None:
    """Each item of an attempt gains the number of hints taken. Its credit stays as it is."""
    keys: list[sa.ColumnClause[Any]] = [*map(sa.column, ("assignment_id", "student_id", "number"))]
    attempts = sa.table("attempts", *keys, sa.column("results", sa.JSON))
    assignments = sa.table("assignments", sa.column("id"), sa.column("plan", sa.JSON))
    names = "learner_id", "activity", "position", "kind"
    events = sa.table("events", *map(sa.column, names), sa.column("data", sa.JSON))
    plans = {row.id: row.plan for row in store.execute(sa.select(assignments))}
    for *key, results in store.execute(sa.select(attempts)).all():
        assignment, student, number = key
        parts = [f"work/{assignment}/{number}/{part}" for part in ("questions", "hands")]
        query = (
            sa.select(events.c.activity, events.c.kind, events.c.data)
            .where(events.c.learner_id == student, events.c.activity.in_(parts))
            .where(events.c.kind.in_(["start", "hint", "hand_over"]))
            .order_by(events.c.activity, events.c.position)
        )
        hints = _hints_by_item(store.execute(query), len(plans[assignment]["slots"]))
        this = (column == value for column, value in zip(keys, key, strict=True))
        counted = [[*result[:3], hints[result[0]]] for result in results]
        store.execute(attempts.update().where(*this).values(results=counted))
