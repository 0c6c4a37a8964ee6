"""What one person sees of their room, and what they can do to get a seat."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tutor.classroom.accounts.service.typed_codes import normalise
from tutor.coach.bots import OPPONENTS
from tutor.engine.rules import Rules
from tutor.learners.errors import RefusedError
from tutor.learners.learner import Learner
from tutor.multiplayer.chips.service import stakes
from tutor.multiplayer.chips.service.wallet import Wallet
from tutor.multiplayer.tables.model.options import TableOptions
from tutor.multiplayer.tables.service import seating
from tutor.multiplayer.tables.service.people import Player, admit, people_online, read_people
from tutor.multiplayer.tables.service.room import (
    FAIR_DICE,
    LockedRoom,
    Room,
    lock_room,
    read_room,
    room_of,
)
from tutor.multiplayer.tables.service.table import (
    GONE,
    SharedTable,
    TableStatus,
    lock_table,
    read_table,
    read_tables,
)
from tutor.multiplayer.tournaments.service import tournaments
from tutor.store import models, rows
from tutor.text.messages import tr

_TAKEN = tr("That seat has just been taken.")
_NOT_HOST = tr("Only the table's host can do that.")
NOT_FREE = tr("That player is no longer free.")


class Lobby(NamedTuple):
    room: Room
    online: list[Player]  # but for this person
    listed: list[SharedTable]  # but for their own
    invitations: list[SharedTable]  # where a chair is kept for them
    rematches: set[str]  # which of those follow a match


def is_playing(learner: Learner) -> bool:
    with learner.database.reading() as connection:
        return any(person.playing for person in read_people(connection, [learner.id]).values())


def find_table(learner: Learner, code: str) -> SharedTable:
    """In their own room, by its code, however that was typed."""
    with learner.database.reading() as connection:
        room = room_of(connection, learner.id)
        found = read_tables(connection, room_id=room, code=normalise(code))
    if not found:
        raise RefusedError(tr("No table here has that code."))
    if found[0].status is not TableStatus.OPEN and found[0].chair_of(learner.id) is None:
        raise RefusedError(GONE)
    return found[0]


class PlayerActions:
    """Each action is one transaction, and repeating it changes nothing more."""

    def __init__(self, learner: Learner, dice: Random = FAIR_DICE) -> None:
        self.learner, self.id, self._dice = learner, learner.id, dice
        with learner.database.reading() as connection:
            self.room = room_of(connection, self.id)
            known = read_people(connection, [self.id])
        self.wallet = Wallet(learner, self.room)
        if not known:
            with self._acting():
                pass

    @contextmanager
    def _acting(self, paying: bool = False) -> Iterator[tuple[LockedRoom, Player]]:
        if paying:
            self.wallet.purse()  # it pays their study, which is slow work for the room's lock
        with lock_room(self.learner.database, self.room, self.learner.clock(), self._dice) as hall:
            yield hall, admit(hall, self.id)

    def whereabouts(self) -> tuple[Player, SharedTable | None]:
        with self.learner.database.reading() as connection:
            me = read_people(connection, [self.id]).get(self.id)
            if me is None:
                raise RefusedError(tr("You are no longer in this class."))
            return me, read_table(connection, me.table)

    def lobby(self) -> Lobby:
        with self.learner.database.reading() as connection:
            room, online = read_room(connection, self.room), people_online(connection, self.room)
            found = read_tables(connection, room_id=self.room, status=TableStatus.OPEN.value)
            invitations = [t for t in found if t.kept_for(self.id) is not None]
            where = {"room_id": self.room, "rematch_id": [t.id for t in invitations]}
            played = rows.find_all(connection, models.matches, **where) if invitations else ()
        return Lobby(
            room,
            [person for person in online if person.id != self.id],
            [t for t in found if t.listed and t.chair_of(self.id) is None],
            invitations,
            {row.rematch_id for row in played},
        )

    def find(self, code: str) -> SharedTable:
        return find_table(self.learner, code)

    def enter_tournament(self, tournament: str) -> None:
        with self._acting() as (hall, me):
            running = tournaments.read_running(hall.connection, self.room)
            if running is None or running.id != tournament:
                raise RefusedError(tr("The tournament is over."))
            tournaments.enter_late(hall, running, me.id)
            tournaments.carry_on(hall)

    def _seated(self, hall: LockedRoom, me: Player) -> bool:
        """Then a second tap on a button that finds a seat has nothing left to do."""
        table = read_table(hall.connection, me.table)
        return table is not None and table.live

    def _host(self, hall: LockedRoom, me: Player, options: TableOptions) -> SharedTable:
        hall.check_open()
        options = replace(options, stake=stakes.stake_in(hall.room, options.stake))
        stakes.check_stake(hall.connection, me.id, options.stake)
        seating.stand_up(hall, me)
        return seating.open_table(hall, options, me.id)

    def _sit(self, hall: LockedRoom, me: Player, table: SharedTable, chair: int | None) -> None:
        hall.check_open()
        own = table.chair_of(me.id)
        theirs = [n for n in (own, table.kept_for(me.id)) if n is not None]
        free = [c.number for c in table.chairs if c.free and not table.arranged]
        if chair is None:
            chair = next(iter(theirs + free), None)
        if chair is None or chair not in theirs + free:
            raise RefusedError(_TAKEN)
        if own is None:
            if not table.arranged:
                stakes.check_stake(hall.connection, me.id, table.options.stake)
            seating.stand_up(hall, me)
        for left in theirs:
            seating.set_chair(hall, table, left)
        seating.set_chair(hall, table, chair, me.id)
        seating.settle_in(hall, table)

    def play_now(self, rules: Rules) -> None:
        """The first open table at the lowest stake, or else a new one under these rules."""
        with self._acting(paying=True) as (hall, me):
            if self._seated(hall, me):
                return
            stake = stakes.stake_in(hall.room)
            found = read_tables(hall.connection, room_id=self.room, status=TableStatus.OPEN.value)
            table = next((t for t in found if t.listed and t.options.stake == stake), None)
            if table is None:
                table = self._host(hall, me, TableOptions(rules=rules))
            self._sit(hall, admit(hall, me.id), table, None)

    def create(self, options: TableOptions, bot: str | None = None) -> None:
        """With `bot`, it fills every other chair, and the match begins."""
        with self._acting(paying=True) as (hall, me):
            if self._seated(hall, me):
                return
            table = self._host(hall, me, options)
            stakes.charge_fee(hall, table)
            seating.set_chair(hall, table, 0, me.id)
            self._add_bots(hall, table, range(1, options.seats) if bot else (), bot or "")

    def sit(self, table: str, chair: int | None = None, code: str = "") -> None:
        """Also to change chairs, or accept an invitation. A private table takes its `code`."""
        with self._acting(paying=True) as (hall, me):
            if me.table == table and me.playing:
                return
            found = seating.still_open(hall, table)
            known = me.table == table or found.kept_for(me.id) is not None
            if found.options.private and not known and normalise(code) != found.code:
                raise RefusedError(GONE)
            self._sit(hall, me, found, chair)

    def _free(self, hall: LockedRoom, player: str) -> Player:
        other = read_people(hall.connection, [player]).get(player)
        if not other or other.room != self.room or other.id == self.id or other.playing:
            raise RefusedError(NOT_FREE)
        return other

    def challenge(self, player: str, rules: Rules) -> None:
        """Two who challenge each other meet at the first one's table."""
        with self._acting(paying=True) as (hall, me):
            if self._seated(hall, me):
                return
            theirs = read_table(hall.connection, self._free(hall, player).table)
            if theirs and theirs.status is TableStatus.OPEN and theirs.kept_for(me.id) is not None:
                self._sit(hall, me, theirs, None)
                return
            table = self._host(hall, me, TableOptions(rules=rules))
            seating.set_chair(hall, table, 0, me.id)
            seating.set_chair(hall, table, 1, invited=player)
            seating.settle_in(hall, table)

    def decline(self, table: str) -> None:
        with self._acting() as (hall, me):
            found = lock_table(hall.connection, table)
            chair = found.kept_for(me.id)
            if chair is not None and found.status is TableStatus.OPEN and not found.arranged:
                seating.set_chair(hall, found, chair, invited=me.id, declined=True)
                seating.settle_in(hall, found)

    def _own_table(self, hall: LockedRoom, me: Player, as_host: bool) -> SharedTable:
        table = seating.still_open(hall, me.table or "")
        if table.arranged or (as_host and table.host != me.id):
            raise RefusedError(_NOT_HOST)
        return table

    def invite(self, player: str, chair: int) -> None:
        """Anyone at the table may keep a free chair for someone: that is choosing a partner."""
        with self._acting() as (hall, me):
            table, other = self._own_table(hall, me, as_host=False), self._free(hall, player)
            if table.kept_for(player) is not None or other.table == table.id:
                return
            if chair not in (c.number for c in table.chairs if c.free):
                raise RefusedError(_TAKEN)
            seating.set_chair(hall, table, chair, invited=player)
            seating.settle_in(hall, table)

    def _add_bots(
        self, hall: LockedRoom, table: SharedTable, chairs: Sequence[int], bot: str
    ) -> None:
        for chair in chairs:
            if bot not in OPPONENTS:
                raise ValueError(f"there is no bot {bot!r}")
            seating.set_chair(hall, table, chair, bot=bot)
        seating.settle_in(hall, table)

    def add_bot(self, bot: str, chair: int | None = None) -> None:
        """In that chair, or in every one where nobody sits."""
        with self._acting() as (hall, me):
            if me.playing:
                return
            table = self._own_table(hall, me, as_host=True)
            empty = [c.number for c in table.chairs if not c.taken and chair in (None, c.number)]
            self._add_bots(hall, table, empty, bot)

    def clear_chair(self, chair: int) -> None:
        """Of a bot, of an invitation, or of someone who has gone offline."""
        with self._acting() as (hall, me):
            table = self._own_table(hall, me, as_host=False)
            for place in (c for c in table.chairs if c.number == chair):
                if place.person is None:
                    seating.set_chair(hall, table, chair)
                    seating.settle_in(hall, table)
                elif not place.person.online:
                    seating.stand_up(hall, place.person)

    def leave(self, table: str, forfeit: bool = False) -> None:
        """Back to the lobby. Without `forfeit`, a match that has just begun is not given up."""
        with self._acting() as (hall, me):
            if me.table == table and (me.playing or not forfeit):
                seating.stand_up(hall, me, forfeit)

    def rematch(self, table: str) -> None:
        """The first to ask opens it, with the same chairs kept for the others."""
        with self._acting(paying=True) as (hall, me):
            old = lock_table(hall.connection, table)
            own = old.chair_of(me.id)
            if self._seated(hall, me) or own is None or old.status is not TableStatus.OVER:
                return
            new = read_table(hall.connection, old.rematch)
            if new and new.status is TableStatus.OPEN:
                self._sit(hall, me, new, own if new.chairs[own].free else None)
                return
            new = self._host(hall, me, old.options)
            rows.change(hall.connection, models.matches, {"rematch_id": new.id}, id=old.id)
            for number, person, bot, *_ in old.chairs:
                seating.set_chair(hall, new, number, bot=bot, invited=person.id if person else None)
            seating.set_chair(hall, new, own, me.id)
            seating.settle_in(hall, new)
