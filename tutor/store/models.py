"""The schema as the latest migration leaves it. See docs/format.md."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    TypeDecorator,
)


class Instant(TypeDecorator[datetime]):
    """Always in UTC. SQLite would drop the zone without converting."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


def _of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


def _while(table: str) -> ForeignKey:
    """The row outlives what it points to."""
    return ForeignKey(f"{table}.id", ondelete="SET NULL")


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
    Column("created_at", Instant, nullable=False),
    Column("seen_at", Instant),  # a guest's last visit, to within a day
    Index("learners_code_hash", "code_hash", unique=True),
)

# The key is what makes a double tap, or a second tab, count once.
events = Table(
    "events",
    metadata,
    Column("learner_id", String, _of("learners"), primary_key=True),
    Column("activity", String, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("at", Instant, nullable=False),
    Index("events_by_time", "learner_id", "at", "kind"),
)

summaries = Table(
    "summaries",
    metadata,
    Column("learner_id", String, _of("learners"), primary_key=True),
    Column("name", String, primary_key=True),
    Column("data", JSON, nullable=False),
)

teachers = Table(
    "teachers",
    metadata,
    Column("id", String, primary_key=True),  # from their invitation, which so works only once
    Column("login", String, nullable=False),
    Column("name", String, nullable=False),
    Column("password_hash", String, nullable=False),
    Column("created_at", Instant, nullable=False),
    Index("teachers_login", "login", unique=True),
)

classes = Table(
    "classes",
    metadata,
    Column("id", String, primary_key=True),
    Column("teacher_id", String, ForeignKey("teachers.id"), nullable=False, index=True),
    Column("name", String, nullable=False),
    Column("zone", String, nullable=False),
    Column("scale", String, nullable=False),
    Column("created_at", Instant, nullable=False),
)

students = Table(
    "students",
    metadata,
    Column("id", String, _of("learners"), primary_key=True),
    Column("class_id", String, ForeignKey("classes.id"), nullable=False, index=True),
    Column("person", JSON, nullable=False),
    Column("listed_as", String, nullable=False),
    Column("code_salt", String, nullable=False),
    Column("code_hash", String, nullable=False),
    Column("joined_at", Instant),
    Index("students_code_hash", "code_hash", unique=True),
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("id", String, primary_key=True),
    Column("teacher_id", String, _of("teachers"), index=True),
    Column("student_id", String, _of("students"), index=True),
    Column("expires_at", Instant, nullable=False),
    Column("longest_until", Instant),  # on a shared device, use puts off the expiry until then
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", String, primary_key=True),
    Column("class_id", String, _of("classes"), nullable=False, index=True),
    Column("plan", JSON, nullable=False),
    Column("voided", JSON, nullable=False),
    Column("title", String, nullable=False),
    Column("opens_at", Instant),
    Column("due_at", Instant),
    Column("late_work", Boolean, nullable=False),
    Column("minutes", Integer),
    Column("attempts", Integer, nullable=False),
    Column("counts", String, nullable=False),
    Column("hints", Boolean, nullable=False),
    Column("solutions", String, nullable=False),
    Column("exam", Boolean, nullable=False),
    Column("created_at", Instant, nullable=False),
)

# `results` sums up the attempt's events, and is written with them, so a gradebook reads no events.
attempts = Table(
    "attempts",
    metadata,
    Column("assignment_id", String, _of("assignments"), primary_key=True),
    Column("student_id", String, _of("students"), primary_key=True, index=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("started_at", Instant, nullable=False),
    Column("touched_at", Instant, nullable=False),
    Column("finished_at", Instant),
    Column("results", JSON, nullable=False),
    Column("paused_s", Float, nullable=False),
)

adjustments = Table(
    "adjustments",
    metadata,
    Column("assignment_id", String, _of("assignments"), primary_key=True),
    Column("student_id", String, _of("students"), primary_key=True, index=True),
    Column("due_at", Instant),
    Column("minutes", Integer),
    Column("attempts", Integer),
    Column("mark", Float),
)

# Who can meet at a table: one class, or all the guests.
rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("class_id", String, _of("classes")),
    Column("closed", Boolean, nullable=False),
    Column("chips", Boolean, nullable=False),
    Column("waived", Boolean, nullable=False),
)

# From `length` on, the columns sum up the match's events, and are written with them.
matches = Table(
    "matches",
    metadata,
    Column("id", String, primary_key=True),
    Column("room_id", String, _of("rooms"), nullable=False),
    Column("code", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("host_id", String, _while("learners"), index=True),
    Column("arranged", Boolean, nullable=False),
    Column("rematch_id", String),
    Column("created_at", Instant, nullable=False),
    Column("length", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("standing", JSON, nullable=False),
    Column("due_at", Instant, index=True),
    Column("ended_at", Instant),
    Index("matches_code", "room_id", "code", unique=True),
    Index("matches_status", "status", "room_id"),
)

chairs = Table(
    "chairs",
    metadata,
    Column("match_id", String, _of("matches"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("player_id", String, _while("learners"), index=True),
    Column("bot", String),
    Column("invited_id", String, _while("learners"), index=True),
    Column("declined", Boolean, nullable=False),
)

match_events = Table(
    "match_events",
    metadata,
    Column("match_id", String, _of("matches"), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("seen_by", JSON, nullable=False),
    Column("at", Instant, nullable=False),
)

# One `match_id` each is what keeps a person from sitting at two tables.
players = Table(
    "players",
    metadata,
    Column("id", String, _of("learners"), primary_key=True),
    Column("room_id", String, _of("rooms"), nullable=False),
    Column("nickname", String),
    Column("match_id", String, _while("matches"), index=True),
    Index("players_nickname", "room_id", "nickname", unique=True),
)

servers = Table(
    "servers",
    metadata,
    Column("id", String, primary_key=True),
    Column("beat_at", Instant, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("player_id", String, _of("players"), primary_key=True),
    Column("server_id", String, _of("servers"), primary_key=True),
)

# Each row moves chips to a player from a match's pot, or back. The house stands in for a null.
chips = Table(
    "chips",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", String, _while("learners")),
    Column("match_id", String, _of("matches"), index=True),
    Column("reason", String, nullable=False),
    Column("key", String, nullable=False),
    Column("amount", Integer, nullable=False),
    Column("experience", Integer, nullable=False),
    Column("at", Instant, nullable=False),
    Index("chips_once", "player_id", "reason", "key", unique=True),
    Index("chips_sums", "player_id", "amount", "experience"),
)

# What may have earned chips since it was last looked at. With no `due_at`, it waits for a teacher.
unpaid = Table(
    "unpaid",
    metadata,
    Column("learner_id", String, _of("learners"), primary_key=True),
    Column("activity", String, primary_key=True),
    Column("due_at", Instant),
    Column("stamp", String, nullable=False),
    Index("unpaid_due", "learner_id", "due_at"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("room_id", String, _of("rooms"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("format", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("ended_at", Instant),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", String, _of("tournaments"), primary_key=True),
    Column("team", Integer, primary_key=True, autoincrement=False),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("player_id", String, _while("learners"), index=True),
    Column("withdrawn", Boolean, nullable=False),
)

fixtures = Table(
    "fixtures",
    metadata,
    Column("tournament_id", String, _of("tournaments"), primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("home", Integer),
    Column("away", Integer),
    Column("match_id", String, _while("matches"), index=True),
    Column("outcome", String),
    Column("winner", Integer),
    Column("score", JSON, nullable=False),
)

# Only SQLite uses it, having no notifications of its own.
changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("topic", String, nullable=False),
)
