"""The baseline: the schema of the first release, and a new store's secret. Never change it."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = None

_INSTANT = sa.DateTime(timezone=True)


def _of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def _while(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="SET NULL")


def _place(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)


def _learners() -> None:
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
        sa.Column("created_at", _INSTANT, nullable=False),
    )
    op.create_index("learners_code_hash", "learners", ["code_hash"], unique=True)
    op.create_table(
        "events",
        sa.Column("learner_id", sa.String, _of("learners"), primary_key=True),
        sa.Column("activity", sa.String, primary_key=True),
        _place("position"),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("at", _INSTANT, nullable=False),
    )


def _classroom() -> None:
    op.create_table(
        "teachers",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("login", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("password_hash", sa.String, nullable=False),
        sa.Column("created_at", _INSTANT, nullable=False),
    )
    op.create_index("teachers_login", "teachers", ["login"], unique=True)
    teacher = sa.ForeignKey("teachers.id")
    op.create_table(
        "classes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("teacher_id", sa.String, teacher, nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("zone", sa.String, nullable=False),
        sa.Column("scale", sa.String, nullable=False),
        sa.Column("created_at", _INSTANT, nullable=False),
    )
    op.create_table(
        "students",
        sa.Column("id", sa.String, _of("learners"), primary_key=True),
        sa.Column("class_id", sa.String, sa.ForeignKey("classes.id"), nullable=False, index=True),
        sa.Column("person", sa.JSON, nullable=False),
        sa.Column("listed_as", sa.String, nullable=False),
        sa.Column("code_salt", sa.String, nullable=False),
        sa.Column("code_hash", sa.String, nullable=False),
        sa.Column("joined_at", _INSTANT),
    )
    op.create_index("students_code_hash", "students", ["code_hash"], unique=True)
    op.create_table(
        "sign_ins",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("teacher_id", sa.String, _of("teachers"), index=True),
        sa.Column("student_id", sa.String, _of("students"), index=True),
        sa.Column("expires_at", _INSTANT, nullable=False),
    )
    op.create_table(
        "assignments",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("class_id", sa.String, _of("classes"), nullable=False, index=True),
        sa.Column("plan", sa.JSON, nullable=False),
        sa.Column("voided", sa.JSON, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("opens_at", _INSTANT),
        sa.Column("due_at", _INSTANT),
        sa.Column("late_work", sa.Boolean, nullable=False),
        sa.Column("minutes", sa.Integer),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("counts", sa.String, nullable=False),
        sa.Column("hints", sa.Boolean, nullable=False),
        sa.Column("solutions", sa.String, nullable=False),
        sa.Column("exam", sa.Boolean, nullable=False),
        sa.Column("created_at", _INSTANT, nullable=False),
    )
    op.create_table(
        "attempts",
        sa.Column("assignment_id", sa.String, _of("assignments"), primary_key=True),
        sa.Column("student_id", sa.String, _of("students"), primary_key=True, index=True),
        _place("number"),
        sa.Column("started_at", _INSTANT, nullable=False),
        sa.Column("touched_at", _INSTANT, nullable=False),
        sa.Column("finished_at", _INSTANT),
        sa.Column("results", sa.JSON, nullable=False),
        sa.Column("paused_s", sa.Float, nullable=False),
    )
    op.create_table(
        "adjustments",
        sa.Column("assignment_id", sa.String, _of("assignments"), primary_key=True),
        sa.Column("student_id", sa.String, _of("students"), primary_key=True, index=True),
        sa.Column("due_at", _INSTANT),
        sa.Column("minutes", sa.Integer),
        sa.Column("attempts", sa.Integer),
        sa.Column("mark", sa.Float),
    )


def _multiplayer() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("class_id", sa.String, _of("classes")),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("chips", sa.Boolean, nullable=False),
        sa.Column("waived", sa.Boolean, nullable=False),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("room_id", sa.String, _of("rooms"), nullable=False),
        sa.Column("code", sa.String, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("host_id", sa.String, _while("learners"), index=True),
        sa.Column("arranged", sa.Boolean, nullable=False),
        sa.Column("rematch_id", sa.String),
        sa.Column("created_at", _INSTANT, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("standing", sa.JSON, nullable=False),
        sa.Column("due_at", _INSTANT, index=True),
        sa.Column("ended_at", _INSTANT),
    )
    op.create_index("matches_code", "matches", ["room_id", "code"], unique=True)
    op.create_index("matches_status", "matches", ["status", "room_id"])
    op.create_table(
        "chairs",
        sa.Column("match_id", sa.String, _of("matches"), primary_key=True),
        _place("number"),
        sa.Column("player_id", sa.String, _while("learners"), index=True),
        sa.Column("bot", sa.String),
        sa.Column("invited_id", sa.String, _while("learners"), index=True),
        sa.Column("declined", sa.Boolean, nullable=False),
    )
    op.create_table(
        "match_events",
        sa.Column("match_id", sa.String, _of("matches"), primary_key=True),
        _place("position"),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("seen_by", sa.JSON, nullable=False),
        sa.Column("at", _INSTANT, nullable=False),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.String, _of("learners"), primary_key=True),
        sa.Column("room_id", sa.String, _of("rooms"), nullable=False),
        sa.Column("nickname", sa.String),
        sa.Column("match_id", sa.String, _while("matches"), index=True),
    )
    op.create_index("players_nickname", "players", ["room_id", "nickname"], unique=True)
    op.create_table(
        "servers",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("beat_at", _INSTANT, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("player_id", sa.String, _of("players"), primary_key=True),
        sa.Column("server_id", sa.String, _of("servers"), primary_key=True),
    )
    op.create_table(
        "chips",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.String, _while("learners")),
        sa.Column("match_id", sa.String, _of("matches"), index=True),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.Column("experience", sa.Integer, nullable=False),
        sa.Column("at", _INSTANT, nullable=False),
    )
    op.create_index("chips_once", "chips", ["player_id", "reason", "key"], unique=True)
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("room_id", sa.String, _of("rooms"), nullable=False, index=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("format", sa.String, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("paused", sa.Boolean, nullable=False),
        sa.Column("created_at", _INSTANT, nullable=False),
        sa.Column("ended_at", _INSTANT),
    )
    op.create_table(
        "entrants",
        sa.Column("tournament_id", sa.String, _of("tournaments"), primary_key=True),
        _place("team"),
        _place("place"),
        sa.Column("player_id", sa.String, _while("learners"), index=True),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
    )
    op.create_table(
        "fixtures",
        sa.Column("tournament_id", sa.String, _of("tournaments"), primary_key=True),
        _place("round"),
        _place("number"),
        sa.Column("home", sa.Integer),
        sa.Column("away", sa.Integer),
        sa.Column("match_id", sa.String, _while("matches"), index=True),
        sa.Column("outcome", sa.String),
        sa.Column("winner", sa.Integer),
        sa.Column("score", sa.JSON, nullable=False),
    )
    op.create_table(
        "changes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("topic", sa.String, nullable=False),
    )


def upgrade() -> None:
    _learners()
    _classroom()
    _multiplayer()
