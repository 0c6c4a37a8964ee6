"""Learners, their events, and the server's secret."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    settings = op.create_table(
        "settings",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.bulk_insert(settings, [{"name": "secret", "value": secrets.token_hex(32)}])
    op.create_table(
        "learners",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("code_hash", sa.String),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("learners_code_hash", "learners", ["code_hash"], unique=True)
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    op.create_table(
        "events",
        sa.Column("learner_id", sa.String, owner, primary_key=True),
        sa.Column("activity", sa.String, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
