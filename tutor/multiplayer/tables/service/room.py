"""A room is who can meet: one class, or all the guests. Its lock orders every change of seats."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from random import Random, SystemRandom

from tutor.learners.errors import NotFoundError, RefusedError
from tutor.store import models, rows
from tutor.store.database import Database
from tutor.store.session import Session
from tutor.text.messages import tr

GUESTS = "guests"  # any other room has its class's id
FAIR_DICE = SystemRandom()
CLOSED = tr("Your teacher has closed the tables for now.")


@dataclass(frozen=True, slots=True)
class Room:
    id: str
    closed: bool = False
    chips: bool = False
    waived: bool = False  # the level that special tables need


@dataclass(frozen=True, slots=True)
class LockedRoom:
    """A transaction that holds a room's lock. A match's lock may be taken next, never before."""

    connection: Session
    room: Room
    now: datetime
    dice: Random

    def check_open(self) -> None:
        if self.room.closed:
            raise RefusedError(CLOSED)


def read_room(connection: Session, room: str) -> Room:
    row = rows.find(connection, models.rooms, id=room)
    return Room(room, row.closed, row.chips, row.waived) if row else Room(room)


def room_of(connection: Session, learner: str) -> str:
    student = rows.find(connection, models.students, id=learner)
    return student.class_id if student else GUESTS


@contextmanager
def lock_room(
    database: Database, room: str, now: datetime, dice: Random = FAIR_DICE
) -> Iterator[LockedRoom]:
    with database.writing() as connection:
        if not rows.lock(connection, models.rooms, id=room):
            class_id = None if room == GUESTS else room
            if class_id and not rows.find(connection, models.classes, id=room):
                raise NotFoundError
            rows.add_new(connection, models.rooms, {**asdict(Room(room)), "class_id": class_id})
            rows.lock(connection, models.rooms, id=room)
        yield LockedRoom(connection, read_room(connection, room), now, dice)
