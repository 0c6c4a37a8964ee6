"""Upkeep: how long a shared device's sign-in can last, and when each guest last came."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_INSTANT = sa.DateTime(timezone=True)


def _last_uses() -> None:
    op.add_column("sign_ins", sa.Column("longest_until", _INSTANT))
    op.add_column("learners", sa.Column("seen_at", _INSTANT))


def upgrade() -> None:
    _last_uses()
