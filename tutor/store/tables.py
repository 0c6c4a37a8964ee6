"""The schema as the latest migration leaves it. See docs/storage.md."""

from sqlalchemy import JSON, Column, DateTime, ForeignKey, Index, Integer, MetaData, String, Table

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)

learners = Table(
    "learners",
    metadata,
    Column("id", String, primary_key=True),
    Column("code_hash", String),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Index("learners_code_hash", "code_hash", unique=True),
)

# The key is what makes a double tap, or a second tab, count once.
events = Table(
    "events",
    metadata,
    Column("learner_id", String, ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
    Column("activity", String, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
)
