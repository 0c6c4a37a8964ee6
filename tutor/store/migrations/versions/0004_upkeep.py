"""Upkeep: how long a shared device's sign-in can last, when each guest last came, and due times."""

from datetime import timedelta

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


def upgrade() -> None:
    _whole_due_minutes()
    _last_uses()
    _long_histories()
