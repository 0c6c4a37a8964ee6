"""The people in a room, by the names that the others see."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Row

from tutor.classroom.classes.model.person import Person
from tutor.learners import event_log as queries
from tutor.learners.typed_names import sort_key
from tutor.multiplayer.tables.service.room import GUESTS, LockedRoom
from tutor.store import models, rows, table_queries
from tutor.store.session import Session

# Animals of the country, which read as names in every language.
_NICKNAMES = (
    *("Hornero", "Carpincho", "Yaguareté", "Ñandú", "Guanaco", "Tero", "Puma", "Cóndor"),
    *("Vicuña", "Tucán", "Coatí", "Yacaré", "Chajá", "Calandria", "Huemul", "Tapir"),
    *("Benteveo", "Zorzal", "Mulita", "Vizcacha", "Pingüino", "Cardenal", "Colibrí", "Mara"),
)


class Player(NamedTuple):
    id: str
    name: str
    room: str
    online: bool
    table: str | None  # where they wait, play, or look at the result
    playing: bool

    @property
    def present(self) -> bool:
        """Someone in a match may only have lost their connection for a moment."""
        return self.online or self.playing


def _person(row: Row[Any]) -> Player:
    name = Person.from_stored(row.person).shown if row.person else row.nickname
    playing = row.status == "playing"
    return Player(row.id, name, row.room_id, bool(row.online), row.match_id, playing)


def read_people(connection: Session, ids: Collection[str]) -> dict[str, Player]:
    return {row.id: _person(row) for row in table_queries.people(connection, ids)}


def people_online(connection: Session, room: str) -> list[Player]:
    found = map(_person, table_queries.people_online(connection, room))
    return sorted(found, key=lambda person: (sort_key(person.name), person.id))


def _nickname(hall: LockedRoom) -> str:
    most = 99
    while True:
        name = f"{hall.dice.choice(_NICKNAMES)} {hall.dice.randint(2, most)}"
        if not rows.find(hall.connection, models.players, room_id=GUESTS, nickname=name):
            return name
        most *= 3


def admit(hall: LockedRoom, learner: str) -> Player:
    """Someone of this room, who becomes a player if they were not one."""
    connection, room = hall.connection, hall.room.id
    if not rows.find(connection, models.players, id=learner):
        if room == GUESTS:
            queries.add_learner(connection, learner, hall.now)
        nickname = _nickname(hall) if room == GUESTS else None
        rows.add(connection, models.players, {"id": learner, "room_id": room, "nickname": nickname})
    return read_people(connection, [learner])[learner]
