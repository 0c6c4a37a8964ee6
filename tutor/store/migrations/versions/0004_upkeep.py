"""From the first release's format: the schema's changes here, and the rows' in `to_0004`."""

import sqlalchemy as sa
from alembic import op

from tutor.store.migrations.to_0004 import attempts, chips, match_logs, students

revision = "0004"
down_revision = "0003"

_INSTANT = sa.DateTime(timezone=True)


def _learner() -> sa.Column[str]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.String, owner, primary_key=True)


def _add_to_schema() -> None:
    op.add_column("sign_ins", sa.Column("longest_until", _INSTANT))
    op.add_column("learners", sa.Column("seen_at", _INSTANT))
    op.create_index("events_by_time", "events", ["learner_id", "at", "kind"])
    op.create_index("chips_sums", "chips", ["player_id", "amount", "experience"])
    op.create_table(
        "summaries",
        _learner(),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("data", sa.JSON, nullable=False),
    )
    op.create_table(
        "unpaid",
        _learner(),
        sa.Column("activity", sa.String, primary_key=True),
        sa.Column("due_at", _INSTANT),
        sa.Column("stamp", sa.String, nullable=False),
    )
    op.create_index("unpaid_due", "unpaid", ["learner_id", "due_at"])


def upgrade() -> None:
    store = op.get_bind()
    _add_to_schema()
    students.complete_people(store)
    op.drop_column("students", "listed_as")
    op.execute("DELETE FROM events WHERE activity LIKE 'brought/%'")  # progress codes' receipts
    attempts.count_hints(store)
    attempts.end_due_minutes(store)
    chips.list_unpaid(store)
    chips.pay_by_activity(store)
    match_logs.convert_games(store)  # after the hints are counted, which reads the old format
    match_logs.convert_tables(store)
    op.drop_column("match_events", "seen_by")
