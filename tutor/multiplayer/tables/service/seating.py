"""A room's lock, and every change of seats, which is made under it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from random import Random, SystemRandom

from tutor.classroom.accounts.service import ALPHABET
from tutor.learners import feeds
from tutor.learners.event_log import add_learner
from tutor.match.model.events import CallOff, Leave
from tutor.match.model.sight import Standing
from tutor.multiplayer.tables import model
from tutor.multiplayer.tables.model import Player, Room, SharedTable, TableChair, TableOptions
from tutor.multiplayer.tables.service import match_log, storage
from tutor.store.database import Database
from tutor.store.errors import NotFoundError
from tutor.store.models import ChairRow, ClassRow, MatchRow, PlayerRow, RoomRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr

FAIR_DICE = SystemRandom()
CODE_LENGTH = 6
UNATTENDED = timedelta(minutes=30)  # an open table with nobody online goes after this long
STAND_IN = "club"  # the bot that takes an odd place at a teacher's table
# Animals of the country, which read as names in every language.
_NICKNAMES = (
    *("Hornero", "Carpincho", "Yaguareté", "Ñandú", "Guanaco", "Tero", "Puma", "Cóndor"),
    *("Vicuña", "Tucán", "Coatí", "Yacaré", "Chajá", "Calandria", "Huemul", "Tapir"),
    *("Benteveo", "Zorzal", "Mulita", "Vizcacha", "Pingüino", "Cardenal", "Colibrí", "Mara"),
)


@dataclass(slots=True)
class LockedRoom:
    """A transaction that holds a room's lock. A match's lock may be taken next, never before."""

    session: Session
    room: Room
    now: datetime
    dice: Random

    def announce(self) -> None:
        """Have every page of this room redrawn, after the commit."""
        feeds.announce(self.session, [feeds.ROOM + self.room.id])

    def _new_nickname(self) -> str:
        here, most = PlayerRow.room_id == self.room.id, 99
        while True:
            name = f"{self.dice.choice(_NICKNAMES)} {self.dice.randint(2, most)}"
            if not self.session.find(PlayerRow, here, PlayerRow.nickname == name):
                return name
            most *= 3

    def admit(self, learner: str) -> Player:
        """A learner of this room as a player, which they become if they were not one."""
        if known := storage.read_players(self.session, [learner]):
            return known[learner]
        row = PlayerRow(id=learner, room_id=self.room.id)
        if self.room.id == model.GUESTS:
            add_learner(self.session, learner, self.now)
            row.nickname = self._new_nickname()
        self.session.insert(row)
        return storage.read_players(self.session, [learner])[learner]

    def open_table(self, options: TableOptions, host: str | None) -> SharedTable:
        """Add an empty table. One with no host is a teacher's, and waits as long as it takes."""
        key, code = f"{self.dice.getrandbits(64):016x}", ""
        here = MatchRow.room_id == self.room.id
        while not code or self.session.find(MatchRow, here, MatchRow.code == code):
            code = "".join(self.dice.choices(ALPHABET, k=CODE_LENGTH))
        row = MatchRow(
            id=key,
            room_id=self.room.id,
            code=code,
            options=asdict(replace(options, stake=self.room.stake(options.stake))),
            host_id=host,
            arranged=host is None,
            created_at=self.now,
            length=0,
            status=model.TableStatus.OPEN.value,
            standing=Standing()._asdict(),
            due_at=self.now + UNATTENDED if host else None,
        )
        self.session.insert(row)
        self.session.insert(*(ChairRow(match_id=row.id, number=n) for n in range(options.seats)))
        return storage.lock_table(self.session, row.id)

    def lock_open_table(self, table: str) -> SharedTable:
        """Lock a table that is still waiting for players. Another room's seems to have gone."""
        found = storage.lock_table(self.session, table)
        if found.room != self.room.id or not found.open:
            raise RefusedError(storage.GONE)
        return found

    def seat(self, table: SharedTable, *chairs: TableChair) -> SharedTable:
        """Store these chairs of a table, and begin if it is full and all its people are online."""
        session, own = self.session, ChairRow.match_id == table.id
        for number, person, bot, invited, declined in chairs:
            sits = {ChairRow.player_id: person and person.id, ChairRow.bot: bot}
            kept = {ChairRow.invited_id: invited and invited.id, ChairRow.declined: declined}
            session.update(ChairRow, {**sits, **kept}, own, ChairRow.number == number)
            if person:
                session.update(PlayerRow, {PlayerRow.match_id: table.id}, PlayerRow.id == person.id)
        table = storage.lock_table(session, table.id)
        full = table.open and all(chair.taken for chair in table.chairs)
        if not (full and table.attended and table.people) or self.room.closed:
            storage.announce_table(session, table, to_room=True)
            return table
        match_log.begin(session, table, f"{self.dice.getrandbits(128):032x}", self.now)
        return storage.lock_table(session, table.id)

    def call_off(self, table: str) -> None:
        """End a table with no winner, and give its chips back. One that has ended is left alone."""
        found = storage.lock_table(self.session, table)
        if found.room == self.room.id and found.live:
            match_log.stop(self.session, found, CallOff(), self.now)

    def stand_up(self, player: Player, forfeit: bool = False) -> None:
        """Take a player from whatever table they are at. A match is left only with `forfeit`."""
        if player.table is None:
            return
        session, table = self.session, storage.lock_table(self.session, player.table)
        chair = table.chair_of(player.id)
        if table.status is model.TableStatus.PLAYING and chair is not None:
            if not forfeit:
                raise RefusedError(tr("Finish or leave your match first."))
            match_log.stop(session, table, Leave(chair), self.now)
            return  # they stay for the result
        session.update(PlayerRow, {PlayerRow.match_id: None}, PlayerRow.id == player.id)
        feeds.announce(session, [feeds.PLAYER + player.id, feeds.ROOM + table.room])
        if not table.open or chair is None:
            storage.announce_table(session, table, to_room=False)
            return
        others = [other.id for other in table.people if other.id != player.id]
        self.seat(table, TableChair(chair, invited=player if table.arranged else None))
        if not (others or table.arranged):
            self.call_off(table.id)
        elif table.host == player.id:
            session.update(MatchRow, {MatchRow.host_id: others[0]}, MatchRow.id == table.id)

    def arrange(self, options: TableOptions, players: Sequence[str | None]) -> SharedTable:
        """Open a teacher's table, with these students by chair and a bot for each None."""
        table, chairs = self.open_table(options, None), []
        for number, student in enumerate(players):
            if student is None:
                chairs.append(TableChair(number, bot=STAND_IN))
            elif (player := self.admit(student)).playing:  # their chair is kept for them
                chairs.append(TableChair(number, invited=player))
            else:
                self.stand_up(player)
                chairs.append(TableChair(number, player))
        return self.seat(table, *chairs)

    def welcome(self, come: Collection[str]) -> None:
        """Begin the matches that were waiting for these players, who have just come online."""
        # Their tables are read under the lock, as they may have sat down since they came.
        at = [
            each.table for each in storage.read_players(self.session, come).values() if each.table
        ]
        for table in storage.read_tables(self.session, MatchRow.id.in_(at), storage.IS_OPEN):
            self.seat(table)

    def expire(self, table: str) -> None:
        """Call off an open table whose time is up, unless one of its people is online."""
        if any(person.online for person in self.lock_open_table(table).people):
            later = {MatchRow.due_at: self.now + UNATTENDED}
            self.session.update(MatchRow, later, MatchRow.id == table)
        else:
            self.call_off(table)

    def change_room(self, **switches: bool) -> None:
        """Set `closed`, `chips` or `waived`. Matches under way are played out as they began."""
        before, values = self.room, {getattr(RoomRow, name): on for name, on in switches.items()}
        self.session.update(RoomRow, values, RoomRow.id == before.id)
        self.room = storage.read_room(self.session, before.id)
        if self.room == before:
            return
        for table in storage.open_tables(self.session, before.id):
            if table.arranged:  # a teacher's waits until the room opens again
                self.seat(table)
            elif self.room.closed or self.room.chips != before.chips:  # it could not be opened now
                self.call_off(table.id)
        self.announce()


@contextmanager
def lock_room(
    database: Database, room: str, now: datetime, dice: Random = FAIR_DICE
) -> Iterator[LockedRoom]:
    """One transaction under a room's lock. A room gets its row when it is first locked."""
    with database.writing() as session:
        while not (row := session.lock(RoomRow, RoomRow.id == room)):
            class_id = None if room == model.GUESTS else room
            if class_id and not session.get(ClassRow, class_id):
                raise NotFoundError
            new = RoomRow(id=room, class_id=class_id, closed=False, chips=False, waived=False)
            session.upsert(new)
        yield LockedRoom(session, Room(room, row.closed, row.chips, row.waived), now, dice)
