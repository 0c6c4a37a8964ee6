"""Reading and appending a learner's events. Each is in a round of an activity: docs/format.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeVar, TypeVarTuple

from sqlalchemy import ColumnElement, Row, Select, bindparam, case, func, insert, select

from tutor.learners import unpaid
from tutor.store.database import Database
from tutor.store.models import EventRow, JsonObject, LearnerRow
from tutor.store.session import Session

START = "start"  # the kind of event that opens a round
_PAGE = 400  # rows

Columns = TypeVarTuple("Columns")


class Entry(NamedTuple):
    """What an event says, apart from whose it is, and where and when."""

    kind: str
    data: JsonObject


class _OfAKind(Protocol):
    @property
    def kind(self) -> str: ...


_Event = TypeVar("_Event", bound=_OfAKind)


def split_rounds(entries: Iterable[_Event]) -> list[list[_Event]]:
    """Cuts an activity's events before each start."""
    rounds: list[list[_Event]] = []
    for entry in entries:
        if entry.kind == START or not rounds:
            rounds.append([])
        rounds[-1].append(entry)
    return rounds


# Every tap runs these, so they are built once.
_OWN = EventRow.learner_id == bindparam("learner"), EventRow.activity == bindparam("name")
_LAST_START = select(func.max(EventRow.position)).where(*_OWN, EventRow.kind == START)
_LAST_ROUND = (
    select(EventRow.position, EventRow.kind, EventRow.data)
    .where(*_OWN, EventRow.position >= _LAST_START.correlate(None).scalar_subquery())
    .order_by(EventRow.position)
)
_APPEND = insert(EventRow)


def add_learner(session: Session, learner: str, now: datetime) -> None:
    """Gives them the row that their events refer to, unless they have it."""
    session.upsert(LearnerRow(id=learner, created_at=now))


def append(
    session: Session,
    learner: str,
    activity: str,
    position: int,
    entries: Sequence[Entry],
    now: datetime,
) -> None:
    """Adds events from `position` on. If that is taken, the transaction ends in `ConflictError`."""
    common = {"learner_id": learner, "activity": activity, "at": now}
    rows = [{**common, "position": at, **e._asdict()} for at, e in enumerate(entries, position)]
    session.bare.execute(_APPEND, rows)
    unpaid.note(session, learner, activity, (entry.kind for entry in entries))


def remove_activities(session: Session, owners: Sequence[str], prefix: str) -> None:
    """Deletes these learners' events in every activity whose name has this prefix."""
    named = EventRow.activity.startswith(prefix, autoescape=True)
    session.remove(EventRow, EventRow.learner_id.in_(owners), named)


def last_round(session: Session, learner: str, activity: str) -> tuple[list[Entry], int]:
    """The events from the latest start on, and the position that the next one takes."""
    rows = session.bare.execute(_LAST_ROUND, {"learner": learner, "name": activity}).all()
    return [Entry(kind, data) for _, kind, data in rows], rows[-1][0] + 1 if rows else 0


def history(session: Session, learner: str, names: Sequence[str]) -> dict[str, list[Entry]]:
    """Every round of these activities."""
    query = (
        select(EventRow.activity, EventRow.kind, EventRow.data)
        .where(EventRow.learner_id == learner, EventRow.activity.in_(names))
        .order_by(EventRow.activity, EventRow.position)
    )
    found: dict[str, list[Entry]] = {name: [] for name in names}
    for activity, kind, data in session.execute(query):
        found[activity].append(Entry(kind, data))
    return found


def round_at(
    session: Session, learner: str, activity: str, position: int
) -> Sequence[Row[int, str, JsonObject, datetime]]:
    """The position, kind, data and time of each event of the round that this position is in."""
    own = EventRow.learner_id == learner, EventRow.activity == activity
    place = EventRow.position
    starts = select(place).where(*own, EventRow.kind == START).limit(1)
    first = session.scalar(starts.where(place <= position).order_by(place.desc()))
    following = session.scalar(starts.where(place > position).order_by(place))
    query = select(place, EventRow.kind, EventRow.data, EventRow.at).where(*own, place >= first)
    if following is not None:
        query = query.where(place < following)
    return session.execute(query.order_by(place)).all()


def latest(learner: str, kinds: Sequence[str] = ()) -> Select[str, int, datetime]:
    """The activity, position and time of each event, or of these kinds, from the latest back."""
    return (
        select(EventRow.activity, EventRow.position, EventRow.at)
        .where(EventRow.learner_id == learner, *([EventRow.kind.in_(kinds)] if kinds else []))
        .order_by(EventRow.at.desc(), EventRow.position.desc())
    )


def in_pages(database: Database, query: Select[*Columns]) -> Iterator[Row[*Columns]]:
    """A query's rows, fetched as they are wanted. No connection is held in between."""
    for skipped in count(0, _PAGE):
        with database.reading() as session:
            page = session.execute(query.limit(_PAGE).offset(skipped)).all()
        yield from page
        if len(page) < _PAGE:
            return


def of_kind(
    session: Session, learner: str, names: Sequence[str], kind: str
) -> list[Row[str, int, datetime, JsonObject]]:
    """The activity, position, time and data of one kind of event in these activities, by time."""
    query = select(EventRow.activity, EventRow.position, EventRow.at, EventRow.data).where(
        EventRow.learner_id == learner, EventRow.activity.in_(names), EventRow.kind == kind
    )
    # Asked to sort them, SQLite would go through every event in the index by time.
    return sorted(session.execute(query), key=lambda row: (row.at, row.position))


def of_kind_since(
    session: Session, learner: str, kind: str, since: datetime | None
) -> Sequence[Row[str, datetime, JsonObject]]:
    """The activity, time and data of one kind of event, oldest first."""
    query = select(EventRow.activity, EventRow.at, EventRow.data).filter_by(learner_id=learner)
    query = query.where(EventRow.kind == kind, *([EventRow.at >= since] if since else []))
    return session.execute(query.order_by(EventRow.at, EventRow.activity)).all()


def _field(path: str, type_: type) -> ColumnElement[Any]:
    value = EventRow.data[tuple(path.split("."))]
    casts = {str: "as_string", int: "as_integer", float: "as_float", bool: "as_boolean"}
    field: ColumnElement[Any] = getattr(value, casts[type_])()
    return field


def naming(
    session: Session, learner: str, activity: str, field: str, values: Sequence[str]
) -> Sequence[JsonObject]:
    """The data of an activity's events, where this field of it is one of these."""
    query = select(EventRow.data).filter_by(learner_id=learner, activity=activity)
    return session.scalars(query.where(_field(field, str).in_(values))).all()


def _digest(
    learner: str, kinds: Sequence[str], fields: Mapping[str, type]
) -> Select[*tuple[Any, ...]]:
    """Each event's activity, position, kind and time, and then these fields of its data.

    The database picks them out, which for thousands of events is far quicker than loading each.
    """
    heads = EventRow.activity, EventRow.position, EventRow.kind, EventRow.at
    query = select(*heads, *(_field(path, type_) for path, type_ in fields.items()))
    return query.where(EventRow.learner_id == learner, EventRow.kind.in_(kinds))


def digest_since(
    session: Session, learner: str, kind: str, fields: Mapping[str, type], since: datetime | None
) -> Sequence[Sequence[Any]]:
    """A `_digest` of one kind of event, oldest first."""
    query = _digest(learner, [kind], fields).where(*([EventRow.at >= since] if since else []))
    return session.execute(query.order_by(EventRow.at, EventRow.activity, EventRow.position)).all()


def digest_of(
    session: Session,
    learner: str,
    kinds: Sequence[str],
    fields: Mapping[str, type],
    names: Sequence[str],
    firsts: Mapping[str, int],
) -> Sequence[Sequence[Any]]:
    """A `_digest` of these activities, in order. Those in `firsts` start at that position."""
    activity, position = EventRow.activity, EventRow.position
    query = _digest(learner, kinds, fields).where(activity.in_(names))
    if firsts:
        query = query.where(position >= case(dict(firsts), value=activity, else_=position))
    return session.execute(query.order_by(activity, position)).all()


def count_before(
    session: Session, learner: str, kinds: Sequence[str], time: datetime | None = None
) -> int:
    """How many events of these kinds they had before this time, or have in all."""
    query = select(func.count()).where(EventRow.learner_id == learner, EventRow.kind.in_(kinds))
    return session.execute(query.where(EventRow.at < time) if time else query).scalar_one()
