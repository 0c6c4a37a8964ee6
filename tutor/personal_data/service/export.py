"""Exporting all that is stored about a student, less whatever tells a hidden or a coming card."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from sqlalchemy import select

from tutor.classroom.classes.model import Student
from tutor.classroom.classes.service import Classroom
from tutor.engine.events import Moved
from tutor.engine.record import UNSEEN
from tutor.learners.event_log import START
from tutor.learners.learner import Learner
from tutor.match.model.events import Play, format_event, parse_event
from tutor.multiplayer.tables.model import SharedTable
from tutor.multiplayer.tables.service.match_log import read_log
from tutor.multiplayer.tables.service.storage import read_tables
from tutor.store import models
from tutor.store.models import ChairRow, ChipRow, EventRow, JsonObject, MatchEventRow
from tutor.store.session import Field, Session

# A review of a hand against bots is named by a hash, against which their cards can be tried.
_REVIEW_NAME = re.compile(r"(?<=review/)[0-9a-f]{20}")
_TO_COME = ("seed", "drawn", "questions")  # each answer holds the question that it was given to


def export_student(room: Classroom, student: Student) -> JsonObject:
    """All that is stored about them, but for their code and what their seat could not see."""
    own = student.id
    with room.school.database.reading() as session:

        def theirs(owner: Field) -> list[JsonObject]:
            """Whole rows, in the order of their keys."""
            table = owner.class_.__table__
            query = select(table).where(owner == own).order_by(*table.primary_key)
            return [dict(row) for row in session.execute(query).mappings()]

        given = session.find_all(models.AssignmentRow, models.AssignmentRow.class_id == room.id)
        chairs = session.find_all(ChairRow, ChairRow.player_id == own)
        chair_at = {chair.match_id: chair.number for chair in chairs}
        tables = read_tables(session, models.MatchRow.id.in_(chair_at))
        return {
            "student": {**asdict(student.person), "corrections": dict(student.corrections)},
            "class": room.name,
            "assignments": {row.id: row.title for row in given},
            "events": _events_as_seen(room.school.learner(own), theirs(EventRow.learner_id)),
            "attempts": theirs(models.AttemptRow.student_id),
            "adjustments": theirs(models.AdjustmentRow.student_id),
            "matches": [_match_as_seen(session, t, chair_at[t.id]) for t in tables if t.begun],
            "chips": theirs(ChipRow.player_id),
            "tournaments": theirs(models.EntrantRow.player_id),
        }


def _start(data: JsonObject) -> JsonObject:
    seen = {name: value for name, value in data.items() if name not in _TO_COME}
    if "hand" not in data:
        return seen
    record, seat = data["hand"], data.get("seat")
    hands = [
        [card if holder == seat or card in record["actions"] else UNSEEN for card in cards]
        for holder, cards in enumerate(record["hands"])
    ]
    return {**seen, "hand": {**record, "hands": hands}}


def _from_their_seat(events: Iterable[JsonObject]) -> Iterator[JsonObject]:
    chair: int | None = None  # theirs, in a round that is a match
    for event in events:
        kind, data = event["kind"], event["data"]
        chair = data.get("learner") if kind == START else chair
        if chair is not None:
            if seen := parse_event(kind, data).seen_from(chair):
                yield {**event, "data": format_event(seen)[1]}
        elif kind != "draw":
            yield {**event, "data": _start(data) if kind == START else data}


def _events_as_seen(learner: Learner, events: Iterable[JsonObject]) -> list[JsonObject]:
    """The events, given in order, without what is to come or what their seat could not see."""

    def renamed(value: object) -> Any:
        return json.loads(_REVIEW_NAME.sub(lambda name: learner.alias(name[0]), json.dumps(value)))

    seen = [
        {**event, "activity": renamed(event["activity"]), "data": renamed(event["data"])}
        for event in _from_their_seat(events)
    ]
    # The order of the stored names would say a little about them too.
    return sorted(seen, key=lambda event: (event["activity"], event["position"]))


def _match_as_seen(session: Session, table: SharedTable, chair: int) -> JsonObject:
    """Nobody else's name or unplayed cards, no rival's señas, and not the seed of the deals."""
    hands, events = read_log(session, table).hands, []
    movers = (h.chairs[e.seat] for h in hands for e in h.hand.table.log if isinstance(e, Moved))
    stored = session.find_all(MatchEventRow, MatchEventRow.match_id == table.id)
    for row in sorted(stored, key=lambda row: row.position)[1 : table.length]:
        if seen := parse_event(row.kind, row.data).seen_from(chair):
            mover = {"chair": next(movers)} if isinstance(seen, Play) else {}
            events.append({"kind": row.kind, **mover, **format_event(seen)[1], "at": row.at})
    return {
        "id": table.id,
        "options": asdict(table.options),
        "chair": chair,
        "status": table.status.value,
        **table.standing._asdict(),
        "events": events,
    }
