"""Upkeep: shared sign-ins, guests' visits, due times, hints, namesakes, long histories, chips."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_INSTANT = sa.DateTime(timezone=True)


def _last_uses() -> None:
    op.add_column("sign_ins", sa.Column("longest_until", _INSTANT))
    op.add_column("learners", sa.Column("seen_at", _INSTANT))


def _whole_due_minutes() -> None:
    """A due time that was typed as a minute now stands for the end of it."""
    for name in ("assignments", "adjustments"):
        table, store = sa.table(name, sa.column("due_at", _INSTANT)), op.get_bind()
        for due in set(store.scalars(sa.select(table.c.due_at))):
            if due and not (due.second or due.microsecond):
                end = due + timedelta(minutes=1, milliseconds=-1)
                store.execute(table.update().where(table.c.due_at == due).values(due_at=end))


def _long_histories() -> None:
    op.create_index("events_by_time", "events", ["learner_id", "at", "kind"])
    learner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    op.create_table(
        "summaries",
        sa.Column("learner_id", sa.String, learner, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("data", sa.JSON, nullable=False),
    )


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


def _hints_in_results() -> None:
    """Each item of an attempt gains the number of hints taken. Its credit stays as it is."""
    connection = op.get_bind()
    keys: list[sa.ColumnClause[Any]] = [*map(sa.column, ("assignment_id", "student_id", "number"))]
    attempts = sa.table("attempts", *keys, sa.column("results", sa.JSON))
    assignments = sa.table("assignments", sa.column("id"), sa.column("plan", sa.JSON))
    names = "learner_id", "activity", "position", "kind"
    events = sa.table("events", *map(sa.column, names), sa.column("data", sa.JSON))
    plans = {row.id: row.plan for row in connection.execute(sa.select(assignments))}
    for *key, results in connection.execute(sa.select(attempts)).all():
        assignment, student, number = key
        parts = [f"work/{assignment}/{number}/{part}" for part in ("questions", "hands")]
        query = (
            sa.select(events.c.activity, events.c.kind, events.c.data)
            .where(events.c.learner_id == student, events.c.activity.in_(parts))
            .where(events.c.kind.in_(["start", "hint", "hand_over"]))
            .order_by(events.c.activity, events.c.position)
        )
        hints = _hints_by_item(connection.execute(query), len(plans[assignment]["slots"]))
        if hints:
            this = (column == value for column, value in zip(keys, key, strict=True))
            counted = [[*result[:3], hints[result[0]]] for result in results]
            connection.execute(attempts.update().where(*this).values(results=counted))


def _on_the_felt(name: str) -> str:
    """As much of a name as a table showed when this was written."""
    words = re.sub(r",?( [a-z]{1,3}| (?i:d[aeo]s?|del|l[ao]s?))* \S*$", "", name[:29])
    return name if len(name) <= 28 else words if 14 < len(words) <= 28 else name[:27]


def _namesakes() -> None:
    """Students of one class whose names look the same at a table are numbered from 1."""
    students = sa.table(
        "students", *map(sa.column, ("id", "class_id")), sa.column("person", sa.JSON)
    )
    store, groups = op.get_bind(), defaultdict(list)
    query = sa.select(students.c.id, students.c.class_id, sa.cast(students.c.person, sa.Text))
    for key, room, text in store.execute(query.order_by(students.c.id)).all():
        with suppress(ValueError, TypeError, KeyError):  # a damaged row must not stop the upgrade
            person = json.loads(text)
            letters = unicodedata.normalize("NFKD", _on_the_felt(person["name"]).casefold())
            groups[room, "".join(filter(str.isalnum, letters))].append((key, person))
    for group in (group for group in groups.values() if len(group) > 1):
        for number, (key, person) in enumerate(group, 1):
            numbered = {**person, "namesake": number}
            store.execute(students.update().where(students.c.id == key).values(person=numbered))


def _unpaid() -> None:
    """All study so far is looked at once more. What it has been paid is not paid again."""
    learner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    unpaid = op.create_table(
        "unpaid",
        sa.Column("learner_id", sa.String, learner, primary_key=True),
        sa.Column("activity", sa.String, primary_key=True),
        sa.Column("due_at", _INSTANT),
        sa.Column("stamp", sa.String, nullable=False),
    )
    op.create_index("unpaid_due", "unpaid", ["learner_id", "due_at"])
    events = sa.table("events", *map(sa.column, ("learner_id", "activity", "kind")))
    at_once = sa.literal(datetime.fromtimestamp(0, UTC), _INSTANT)
    studied = sa.select(events.c.learner_id, events.c.activity, at_once, sa.literal("")).distinct()
    earning = events.c.kind.in_(["answer", "result", "hand_over", "read"])
    op.execute(unpaid.insert().from_select(list(unpaid.c), studied.where(earning)))


def _pay_by_activity() -> None:
    """The ledger's rows for answers, each keyed by its time, become one for each activity."""
    store, at, data = op.get_bind(), sa.column("at", _INSTANT), sa.column("data", sa.JSON)
    events = sa.table("events", *map(sa.column, ("learner_id", "activity", "kind")), at, data)
    names = "id", "player_id", "reason", "key", "amount", "experience"
    chips = sa.table("chips", *map(sa.column, names))
    op.create_index("chips_sums", "chips", ["player_id", "amount", "experience"])
    paid = chips.c.reason == "answer"
    for player in store.scalars(sa.select(chips.c.player_id).where(paid).distinct()).all():
        right = sa.select(events.c.activity, at).filter_by(learner_id=player, kind="answer")
        by_time, by_activity = defaultdict(list), defaultdict(list)
        for activity, time in store.execute(right.where(data["correct"].as_boolean())):
            by_time[f"{time.replace(tzinfo=time.tzinfo or UTC).timestamp():.6f}"].append(activity)
        ledger = sa.select(chips).where(paid).filter_by(player_id=player).order_by(chips.c.id)
        for row in store.execute(ledger).all():
            if answered := by_time[row.key.partition("/")[0]]:  # unless it has been deleted
                by_activity[answered.pop()].append(row)
        for activity, (first, *rest) in by_activity.items():
            sums = {n: sum(row._mapping[n] for row in (first, *rest)) for n in names[-2:]}
            store.execute(chips.delete().where(chips.c.id.in_([row.id for row in rest])))
            store.execute(chips.update().filter_by(id=first.id).values(key=activity, **sums))


def upgrade() -> None:
    _namesakes()
    _hints_in_results()
    _whole_due_minutes()
    _last_uses()
    _long_histories()
    _unpaid()
    _pay_by_activity()
