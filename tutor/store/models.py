"""The database's schema as typed rows, as the latest migration leaves it. See docs/format.md."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, dataclass_transform

from sqlalchemy import JSON, DateTime, Dialect, Float, ForeignKey, Index, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedAsDataclass, mapped_column

JsonObject = dict[str, Any]
Key = Annotated[str, mapped_column(primary_key=True)]
NumberKey = Annotated[int, mapped_column(primary_key=True, autoincrement=False)]


class Instant(TypeDecorator[datetime]):
    """Always in UTC. SQLite would drop the zone without converting."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


@dataclass_transform(kw_only_default=True, field_specifiers=(mapped_column,))
class BaseRow(MappedAsDataclass, DeclarativeBase, kw_only=True, eq=False, repr=False):
    """A row of one table. None has relationships, so nothing is ever loaded unasked."""

    type_annotation_map = {  # noqa: RUF012 - SQLAlchemy reads it once
        datetime: Instant,
        float: Float,
        JsonObject: JSON,
        list[int]: JSON,
    }

    def __init_subclass__(cls, table: str) -> None:
        cls.__tablename__ = table
        super().__init_subclass__()


def _of(table: str) -> ForeignKey:
    """The row is deleted with what it points to."""
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


def _while(table: str) -> ForeignKey:
    """The row outlives what it points to."""
    return ForeignKey(f"{table}.id", ondelete="SET NULL")


class SettingRow(BaseRow, table="settings"):
    name: Mapped[Key]
    value: Mapped[str]


class LearnerRow(BaseRow, table="learners"):
    __table_args__ = (Index("learners_code_hash", "code_hash", unique=True),)
    id: Mapped[Key]
    code_hash: Mapped[str | None] = mapped_column(default=None)
    created_at: Mapped[datetime]
    seen_at: Mapped[datetime | None] = mapped_column(default=None)  # a guest's, to within a day


class EventRow(BaseRow, table="events"):
    """One event of an activity. Its key is what makes a double tap, or a second tab, count once."""

    __table_args__ = (Index("events_by_time", "learner_id", "at", "kind"),)
    learner_id: Mapped[Key] = mapped_column(_of("learners"))
    activity: Mapped[Key]
    position: Mapped[NumberKey]
    kind: Mapped[str]
    data: Mapped[JsonObject]
    at: Mapped[datetime]


class SummaryRow(BaseRow, table="summaries"):
    learner_id: Mapped[Key] = mapped_column(_of("learners"))
    name: Mapped[Key]
    data: Mapped[JsonObject]


class TeacherRow(BaseRow, table="teachers"):
    __table_args__ = (Index("teachers_login", "login", unique=True),)
    id: Mapped[Key]  # from their invitation, which so works only once
    login: Mapped[str]
    name: Mapped[str]
    password_hash: Mapped[str]
    created_at: Mapped[datetime]


class ClassRow(BaseRow, table="classes"):
    id: Mapped[Key]
    teacher_id: Mapped[str] = mapped_column(ForeignKey("teachers.id"), index=True)
    name: Mapped[str]
    zone: Mapped[str]
    scale: Mapped[str]
    created_at: Mapped[datetime]


class StudentRow(BaseRow, table="students"):
    __table_args__ = (Index("students_code_hash", "code_hash", unique=True),)
    id: Mapped[Key] = mapped_column(_of("learners"))
    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), index=True)
    person: Mapped[JsonObject]
    code_salt: Mapped[str]
    code_hash: Mapped[str]
    joined_at: Mapped[datetime | None] = mapped_column(default=None)


class SignInRow(BaseRow, table="sign_ins"):
    id: Mapped[Key]
    teacher_id: Mapped[str | None] = mapped_column(_of("teachers"), index=True, default=None)
    student_id: Mapped[str | None] = mapped_column(_of("students"), index=True, default=None)
    expires_at: Mapped[datetime]
    longest_until: Mapped[datetime | None]  # on a shared device, use puts off the expiry until then


class AssignmentRow(BaseRow, table="assignments"):
    id: Mapped[Key]
    class_id: Mapped[str] = mapped_column(_of("classes"), index=True)
    plan: Mapped[JsonObject]
    voided: Mapped[list[int]]
    title: Mapped[str]
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    late_work: Mapped[bool]
    minutes: Mapped[int | None]
    attempts: Mapped[int]
    counts: Mapped[str]
    hints: Mapped[bool]
    solutions: Mapped[str]
    exam: Mapped[bool]
    created_at: Mapped[datetime]


class VariantsRow(BaseRow, table="variants"):
    """By item, the questions that an assigned notebook's functions gave, to deal to students."""

    assignment_id: Mapped[Key] = mapped_column(_of("assignments"))
    questions: Mapped[JsonObject]


class AttemptRow(BaseRow, table="attempts"):
    """`results` sums up its events, and is written with them, so a gradebook reads no events."""

    assignment_id: Mapped[Key] = mapped_column(_of("assignments"))
    student_id: Mapped[Key] = mapped_column(_of("students"), index=True)
    number: Mapped[NumberKey]
    started_at: Mapped[datetime]
    touched_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    results: Mapped[list[Sequence[Any]]] = mapped_column(JSON)
    paused_s: Mapped[float]


class AdjustmentRow(BaseRow, table="adjustments"):
    assignment_id: Mapped[Key] = mapped_column(_of("assignments"))
    student_id: Mapped[Key] = mapped_column(_of("students"), index=True)
    due_at: Mapped[datetime | None] = mapped_column(default=None)
    minutes: Mapped[int | None] = mapped_column(default=None)
    attempts: Mapped[int | None] = mapped_column(default=None)
    mark: Mapped[float | None] = mapped_column(default=None)


class RoomRow(BaseRow, table="rooms"):
    """Who can meet at a table: one class, or all the guests."""

    id: Mapped[Key]
    class_id: Mapped[str | None] = mapped_column(_of("classes"))
    closed: Mapped[bool]
    chips: Mapped[bool]
    waived: Mapped[bool]


class MatchRow(BaseRow, table="matches"):
    """From `length` on, the columns sum up the match's events, and are written with them."""

    __table_args__ = (
        Index("matches_code", "room_id", "code", unique=True),
        Index("matches_status", "status", "room_id"),
    )
    id: Mapped[Key]
    room_id: Mapped[str] = mapped_column(_of("rooms"))
    code: Mapped[str]
    options: Mapped[JsonObject]
    host_id: Mapped[str | None] = mapped_column(_while("learners"), index=True)
    arranged: Mapped[bool]
    rematch_id: Mapped[str | None] = mapped_column(default=None)
    created_at: Mapped[datetime]
    length: Mapped[int]
    status: Mapped[str]
    standing: Mapped[JsonObject]
    due_at: Mapped[datetime | None] = mapped_column(index=True, default=None)
    ended_at: Mapped[datetime | None] = mapped_column(default=None)


class ChairRow(BaseRow, table="chairs"):
    match_id: Mapped[Key] = mapped_column(_of("matches"))
    number: Mapped[NumberKey]
    player_id: Mapped[str | None] = mapped_column(_while("learners"), index=True, default=None)
    bot: Mapped[str | None] = mapped_column(default=None)
    invited_id: Mapped[str | None] = mapped_column(_while("learners"), index=True, default=None)
    declined: Mapped[bool] = mapped_column(default=False)


class MatchEventRow(BaseRow, table="match_events"):
    match_id: Mapped[Key] = mapped_column(_of("matches"))
    position: Mapped[NumberKey]
    kind: Mapped[str]
    data: Mapped[JsonObject]
    at: Mapped[datetime]


class PlayerRow(BaseRow, table="players"):
    """Its one `match_id` is what keeps a person from sitting at two tables."""

    __table_args__ = (Index("players_nickname", "room_id", "nickname", unique=True),)
    id: Mapped[Key] = mapped_column(_of("learners"))
    room_id: Mapped[str] = mapped_column(_of("rooms"))
    nickname: Mapped[str | None] = mapped_column(default=None)
    match_id: Mapped[str | None] = mapped_column(_while("matches"), index=True, default=None)


class ServerRow(BaseRow, table="servers"):
    id: Mapped[Key]
    beat_at: Mapped[datetime]


class PresenceRow(BaseRow, table="presence"):
    player_id: Mapped[Key] = mapped_column(_of("players"))
    server_id: Mapped[Key] = mapped_column(_of("servers"))


class ChipRow(BaseRow, table="chips"):
    """Moves chips to a player from a match's pot, or back. The house stands in for a null."""

    __table_args__ = (
        Index("chips_once", "player_id", "reason", "key", unique=True),
        Index("chips_sums", "player_id", "amount", "experience"),
    )
    id: Mapped[int] = mapped_column(primary_key=True, init=False)
    player_id: Mapped[str | None] = mapped_column(_while("learners"))
    match_id: Mapped[str | None] = mapped_column(_of("matches"), index=True, default=None)
    reason: Mapped[str]
    key: Mapped[str]
    amount: Mapped[int]
    experience: Mapped[int]
    at: Mapped[datetime]


class UnpaidRow(BaseRow, table="unpaid"):
    """An activity that may have earned chips since it was last looked at."""

    __table_args__ = (Index("unpaid_due", "learner_id", "due_at"),)
    learner_id: Mapped[Key] = mapped_column(_of("learners"))
    activity: Mapped[Key]
    due_at: Mapped[datetime | None]  # with none, it waits for a teacher
    stamp: Mapped[str]  # new at each change, so that one made while it is being paid is not lost


class TournamentRow(BaseRow, table="tournaments"):
    id: Mapped[Key]
    room_id: Mapped[str] = mapped_column(_of("rooms"), index=True)
    number: Mapped[int]
    format: Mapped[str]
    options: Mapped[JsonObject]
    paused: Mapped[bool]
    created_at: Mapped[datetime]
    ended_at: Mapped[datetime | None] = mapped_column(default=None)


class EntrantRow(BaseRow, table="entrants"):
    tournament_id: Mapped[Key] = mapped_column(_of("tournaments"))
    team: Mapped[NumberKey]
    place: Mapped[NumberKey]
    player_id: Mapped[str | None] = mapped_column(_while("learners"), index=True)
    withdrawn: Mapped[bool]


class FixtureRow(BaseRow, table="fixtures"):
    tournament_id: Mapped[Key] = mapped_column(_of("tournaments"))
    round: Mapped[NumberKey]
    number: Mapped[NumberKey]
    home: Mapped[int | None]
    away: Mapped[int | None]
    match_id: Mapped[str | None] = mapped_column(_while("matches"), index=True)
    outcome: Mapped[str | None]
    winner: Mapped[int | None]
    score: Mapped[list[int]]


class ChangeRow(BaseRow, table="changes"):
    """An announcement on a feed. Only SQLite uses it, having no notifications of its own."""

    id: Mapped[int] = mapped_column(primary_key=True, init=False)
    topic: Mapped[str]


metadata = BaseRow.metadata
