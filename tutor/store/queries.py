"""The queries on events, and the others that take more than picking rows by their values."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, case, func, select, update

from tutor.store import unpaid
from tutor.store.database import Database
from tutor.store.models import assignments, attempts, events, learners, settings, sign_ins
from tutor.store.rows import add_new
from tutor.store.session import Session

START = "start"  # the kind of event that opens a round
_PAGE = 400  # rows


class Entry(NamedTuple):
    kind: str
    data: dict[str, Any]


_MINE = (events.c.learner_id == bindparam("learner"), events.c.activity == bindparam("name"))
_LAST_START = select(func.max(events.c.position)).where(*_MINE, events.c.kind == START)
_LAST_ROUND = (
    select(events.c.position, events.c.kind, events.c.data)
    .where(*_MINE, events.c.position >= _LAST_START.correlate(None).scalar_subquery())
    .order_by(events.c.position)
)


def read_secret(connection: Session) -> str:
    query = select(settings.c.value).where(settings.c.name == "secret")
    return str(connection.execute(query).scalar_one())


def add_learner(connection: Session, learner: str, now: datetime) -> None:
    """Does nothing if they are already there."""
    add_new(connection, learners, {"id": learner, "created_at": now})


def last_round(connection: Session, learner: str, activity: str) -> tuple[list[Entry], int]:
    """The events from the latest start on, and the position that the next one takes."""
    rows = connection.execute(_LAST_ROUND, {"learner": learner, "name": activity}).all()
    return [Entry(row.kind, row.data) for row in rows], rows[-1].position + 1 if rows else 0


def round_at(connection: Session, learner: str, activity: str, position: int) -> Sequence[Any]:
    """The events of the round that this position is in."""
    own = events.c.learner_id == learner, events.c.activity == activity
    place = events.c.position
    starts = select(place).where(*own, events.c.kind == START).limit(1)
    first = connection.scalar(starts.where(place <= position).order_by(place.desc()))
    following = connection.scalar(starts.where(place > position).order_by(place))
    query = select(place, events.c.kind, events.c.data, events.c.at).where(*own, place >= first)
    if following is not None:
        query = query.where(place < following)
    return connection.execute(query.order_by(place)).all()


def latest(learner: str, kinds: Sequence[str] = ()) -> Select[Any]:
    """The activity, position and time of each event, or of these kinds, from the latest back."""
    return (
        select(events.c.activity, events.c.position, events.c.at)
        .where(events.c.learner_id == learner, *([events.c.kind.in_(kinds)] if kinds else []))
        .order_by(events.c.at.desc(), events.c.position.desc())
    )


def in_pages(database: Database, query: Select[Any]) -> Iterator[Any]:
    """Its rows, fetched as they are wanted. No connection is held in between."""
    for skipped in count(0, _PAGE):
        with database.reading() as connection:
            page = connection.execute(query.limit(_PAGE).offset(skipped)).all()
        yield from page
        if len(page) < _PAGE:
            return


def append(
    connection: Session,
    learner: str,
    activity: str,
    position: int,
    entries: Sequence[Entry],
    now: datetime,
) -> None:
    common = {"learner_id": learner, "activity": activity, "at": now}
    rows = [{**common, "position": at, **e._asdict()} for at, e in enumerate(entries, position)]
    connection.execute(events.insert(), rows)
    unpaid.note(connection, learner, activity, (entry.kind for entry in entries))


def activities(connection: Session, learner: str) -> list[str]:
    return list(
        connection.scalars(select(events.c.activity).filter_by(learner_id=learner).distinct())
    )


def history(connection: Session, learner: str, names: Sequence[str]) -> dict[str, list[Entry]]:
    """Every round of these activities."""
    query = (
        select(events.c.activity, events.c.kind, events.c.data)
        .where(events.c.learner_id == learner, events.c.activity.in_(names))
        .order_by(events.c.activity, events.c.position)
    )
    found: dict[str, list[Entry]] = {name: [] for name in names}
    for row in connection.execute(query):
        found[row.activity].append(Entry(row.kind, row.data))
    return found


def of_kind(
    connection: Session, learner: str, names: Sequence[str], kind: str
) -> Sequence[Sequence[Any]]:
    """The activity, position, time and data of one kind of event in these activities, by time."""
    query = select(events.c.activity, events.c.position, events.c.at, events.c.data).where(
        events.c.learner_id == learner, events.c.activity.in_(names), events.c.kind == kind
    )
    # Asked to sort them, SQLite would go through every event in the index by time.
    return sorted(connection.execute(query), key=lambda row: (row.at, row.position))


def _field(path: str, type_: type) -> ColumnElement[Any]:
    value = events.c.data[tuple(path.split("."))]
    casts = {
        str: value.as_string,
        int: value.as_integer,
        float: value.as_float,
        bool: value.as_boolean,
    }
    field: ColumnElement[Any] = casts[type_]()
    return field


def naming(
    connection: Session, learner: str, activity: str, field: str, values: Sequence[str]
) -> Sequence[dict[str, Any]]:
    """The data of an activity's events, where this field of it is one of these."""
    query = select(events.c.data).filter_by(learner_id=learner, activity=activity)
    return connection.scalars(query.where(_field(field, str).in_(values))).all()


def _digest(learner: str, kinds: Sequence[str], fields: Mapping[str, type]) -> Select[Any]:
    """Each event's activity, position, kind and time, and then these fields of its data.

    The database picks them out, which for thousands of events is far quicker than loading each.
    """
    heads = events.c.activity, events.c.position, events.c.kind, events.c.at
    query = select(*heads, *(_field(path, type_) for path, type_ in fields.items()))
    return query.where(events.c.learner_id == learner, events.c.kind.in_(kinds))


def digest_since(
    connection: Session,
    learner: str,
    kind: str,
    fields: Mapping[str, type],
    since: datetime | None,
) -> Sequence[Sequence[Any]]:
    """Oldest first."""
    query = _digest(learner, [kind], fields).where(*([events.c.at >= since] if since else []))
    return connection.execute(query.order_by(events.c.at, *events.c["activity", "position"])).all()


def digest_of(
    connection: Session,
    learner: str,
    kinds: Sequence[str],
    fields: Mapping[str, type],
    names: Sequence[str],
    firsts: Mapping[str, int],
) -> Sequence[Sequence[Any]]:
    """Of these activities, in order. `firsts` has the positions from which some are wanted."""
    activity, position = events.c["activity", "position"]
    query = _digest(learner, kinds, fields).where(activity.in_(names))
    if firsts:
        query = query.where(position >= case(dict(firsts), value=activity, else_=position))
    return connection.execute(query.order_by(activity, position)).all()


def count_before(connection: Session, learner: str, kind: str, time: datetime) -> int:
    query = select(func.count()).where(events.c.learner_id == learner, events.c.kind == kind)
    return connection.execute(query.where(events.c.at < time)).scalar_one()


def set_code(connection: Session, learner: str, code_hash: str) -> None:
    connection.execute(update(learners).where(learners.c.id == learner).values(code_hash=code_hash))


def find_by_code(connection: Session, code_hash: str) -> str | None:
    owner = connection.scalar(select(learners.c.id).where(learners.c.code_hash == code_hash))
    return None if owner is None else str(owner)


def remove_activities(connection: Session, owners: Sequence[str], prefix: str) -> None:
    named = events.c.activity.startswith(prefix, autoescape=True)
    connection.execute(events.delete().where(events.c.learner_id.in_(owners), named))


def unfinished_exams(connection: Session, students: Sequence[str]) -> list[tuple[str, str]]:
    """Each student and assignment. Their time may have run out."""
    query = (
        select(attempts.c.student_id, attempts.c.assignment_id)
        .join(assignments)
        .where(attempts.c.student_id.in_(students), attempts.c.finished_at.is_(None))
        .where(assignments.c.exam)
    )
    return [(row.student_id, row.assignment_id) for row in connection.execute(query)]


def sitting_exams(connection: Session, since: datetime) -> list[tuple[str, str]]:
    """Each student and exam, for the unfinished attempts touched `since`, in any class."""
    exams = select(assignments.c.id).where(assignments.c.exam)
    query = select(attempts.c.student_id, attempts.c.assignment_id).where(
        attempts.c.assignment_id.in_(exams),
        attempts.c.finished_at.is_(None),
        attempts.c.touched_at >= since,
    )
    return [(row.student_id, row.assignment_id) for row in connection.execute(query)]


def created_after(connection: Session, ids: Sequence[str], time: datetime) -> dict[str, datetime]:
    """Those of these learners who were not there at `time`, and when each came."""
    query = select(learners).where(learners.c.id.in_(ids), learners.c.created_at > time)
    return {row.id: row.created_at for row in connection.execute(query)}


def remove_expired_sign_ins(connection: Session, now: datetime) -> None:
    connection.execute(sign_ins.delete().where(sign_ins.c.expires_at <= now))
