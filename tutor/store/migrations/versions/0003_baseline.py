"""The baseline: the schema of the first release, and a new store's secret. Never change it."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = None

# A column is its name, its type, and whether it is in the `key`, may be `null` or has an `index`.
# A type such as `of:learners` is the id of a row there, and `_ON_DELETE` says what its end does.
_TABLES = {
    "settings": "name text key, value text",
    "learners": "id text key, code_hash text null, created_at instant",
    "events": """learner_id of:learners key, activity text key, position int key, kind text,
        data json, at instant""",
    "teachers": "id text key, login text, name text, password_hash text, created_at instant",
    "classes": """id text key, teacher_id needs:teachers index, name text, zone text, scale text,
        created_at instant""",
    "students": """id of:learners key, class_id needs:classes index, person json, listed_as text,
        code_salt text, code_hash text, joined_at instant null""",
    "sign_ins": """id text key, teacher_id of:teachers null index,
        student_id of:students null index, expires_at instant""",
    "assignments": """id text key, class_id of:classes index, plan json, voided json, title text,
        opens_at instant null, due_at instant null, late_work bool, minutes int null, attempts int,
        counts text, hints bool, solutions text, exam bool, created_at instant""",
    "attempts": """assignment_id of:assignments key, student_id of:students key index,
        number int key, started_at instant, touched_at instant, finished_at instant null,
        results json, paused_s float""",
    "adjustments": """assignment_id of:assignments key, student_id of:students key index,
        due_at instant null, minutes int null, attempts int null, mark float null""",
    "rooms": "id text key, class_id of:classes null, closed bool, chips bool, waived bool",
    "matches": """id text key, room_id of:rooms, code text, options json,
        host_id while:learners null index, arranged bool, rematch_id text null, created_at instant,
        length int, status text, standing json, due_at instant null index, ended_at instant null""",
    "chairs": """match_id of:matches key, number int key, player_id while:learners null index,
        bot text null, invited_id while:learners null index, declined bool""",
    "match_events": """match_id of:matches key, position int key, kind text, data json,
        seen_by json, at instant""",
    "players": """id of:learners key, room_id of:rooms, nickname text null,
        match_id while:matches null index""",
    "servers": "id text key, beat_at instant",
    "presence": "player_id of:players key, server_id of:servers key",
    "chips": """id serial key, player_id while:learners null, match_id of:matches null index,
        reason text, key text, amount int, experience int, at instant""",
    "tournaments": """id text key, room_id of:rooms index, number int, format text, options json,
        paused bool, created_at instant, ended_at instant null""",
    "entrants": """tournament_id of:tournaments key, team int key, place int key,
        player_id while:learners null index, withdrawn bool""",
    "fixtures": """tournament_id of:tournaments key, round int key, number int key, home int null,
        away int null, match_id while:matches null index, outcome text null, winner int null,
        score json""",
    "changes": "id serial key, topic text",
}
_TYPES: dict[str, sa.types.TypeEngine[Any]] = {
    "text": sa.String(),
    "int": sa.Integer(),
    "serial": sa.Integer(),
    "float": sa.Float(),
    "bool": sa.Boolean(),
    "json": sa.JSON(),
    "instant": sa.DateTime(timezone=True),
}
_ON_DELETE = {"of": "CASCADE", "while": "SET NULL", "needs": None}


def _column(name: str, written: str, *flags: str) -> sa.Column[Any]:
    kind, _, target = written.partition(":")
    refers = [sa.ForeignKey(f"{target}.id", ondelete=_ON_DELETE[kind])] if target else []
    return sa.Column(
        name,
        _TYPES["text" if target else kind],
        *refers,
        primary_key="key" in flags,
        nullable="null" in flags,
        index="index" in flags,
        autoincrement=kind == "serial",
    )


def upgrade() -> None:
    tables = {
        name: op.create_table(name, *(_column(*column.split()) for column in columns.split(",")))
        for name, columns in _TABLES.items()
    }
    op.create_index("learners_code_hash", "learners", ["code_hash"], unique=True)
    op.create_index("teachers_login", "teachers", ["login"], unique=True)
    op.create_index("students_code_hash", "students", ["code_hash"], unique=True)
    op.create_index("matches_code", "matches", ["room_id", "code"], unique=True)
    op.create_index("matches_status", "matches", ["status", "room_id"])
    op.create_index("players_nickname", "players", ["room_id", "nickname"], unique=True)
    op.create_index("chips_once", "chips", ["player_id", "reason", "key"], unique=True)
    op.bulk_insert(tables["settings"], [{"name": "secret", "value": secrets.token_hex(32)}])
