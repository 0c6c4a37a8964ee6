"""What one player can do to get or leave a seat, and whether a table is waiting for them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from random import Random

from sqlalchemy import case, select

from tutor.classroom.accounts.service import normalise
from tutor.coach.bots import OPPONENTS
from tutor.engine.rules import Rules
from tutor.learners.learner import Learner
from tutor.multiplayer.chips import service as ledger
from tutor.multiplayer.chips.model import STAKES, Payout, Purse
from tutor.multiplayer.tables import model
from tutor.multiplayer.tables.model import Player, RoomView, SharedTable, TableChair, TableOptions
from tutor.multiplayer.tables.service import storage
from tutor.multiplayer.tables.service.seating import FAIR_DICE, LockedRoom, lock_room
from tutor.store.models import ChairRow, MatchRow
from tutor.text.messages import RefusedError, tr

NOT_FREE = tr("That player is no longer free.")
_TAKEN = tr("That seat has just been taken.")


def is_playing(learner: Learner) -> bool:
    with learner.database.reading() as session:
        return any(
            player.playing for player in storage.read_players(session, [learner.id]).values()
        )


def find_table(learner: Learner, code: str) -> SharedTable:
    """The table of this learner's room that has this code, however it was typed."""
    with learner.database.reading() as session:
        own_room = MatchRow.room_id == storage.room_of(session, learner.id)
        found = storage.read_tables(session, own_room, MatchRow.code == normalise(code))
    if not found:
        raise RefusedError(tr("No table here has that code."))
    if not found[0].open and found[0].chair_of(learner.id) is None:
        raise RefusedError(storage.GONE)
    return found[0]


class PlayerActions:
    """One player's reads and actions. Each action is one transaction, and safe to repeat."""

    def __init__(self, learner: Learner, dice: Random = FAIR_DICE) -> None:
        self.learner, self.id, self._dice = learner, learner.id, dice
        with learner.database.reading() as session:
            self.room = storage.room_of(session, self.id)
            known = storage.read_players(session, [self.id])
        if not known:
            with self.acting():
                pass

    @contextmanager
    def acting(self, paying: bool = False) -> Iterator[tuple[LockedRoom, Player]]:
        """Their room's lock, and the player as they are under it."""
        if paying:
            self.purse()  # it pays their study, which is too slow to do under the lock
        database, now = self.learner.database, self.learner.clock()
        with lock_room(database, self.room, now, self._dice) as locked:
            yield locked, locked.admit(self.id)

    def whereabouts(self) -> tuple[Player, SharedTable | None]:
        """This player as others see them, and the table that they are at."""
        with self.learner.database.reading() as session:
            me = storage.read_players(session, [self.id]).get(self.id)
            if me is None:
                raise RefusedError(tr("You are no longer in this class."))
            return me, storage.read_table(session, me.table)

    def lobby(self) -> RoomView:
        with self.learner.database.reading() as session:
            room = storage.read_room(session, self.room)
            online = storage.players_online(session, self.room)
            tables = storage.open_tables(session, self.room)
            invitations = [table for table in tables if table.kept_for(self.id) is not None]
            follow = MatchRow.rematch_id.in_(table.id for table in invitations)
            played = select(MatchRow.rematch_id).where(MatchRow.room_id == self.room, follow)
            rematches = set(filter(None, session.scalars(played) if invitations else ()))
        others = [player for player in online if player.id != self.id]
        listed = [table for table in tables if table.listed and table.chair_of(self.id) is None]
        return RoomView(room, others, listed, invitations, rematches)

    def purse(self) -> Purse | None:
        """Their purse, once their latest study is paid. None with chips off."""
        with self.learner.database.reading() as session:
            room = storage.read_room(session, self.room)
        if not room.chips:
            return None
        ledger.collect(self.learner)
        with self.learner.database.reading() as session:
            return ledger.read_purse(session, self.id, room.waived)

    def payout(self, table: SharedTable) -> Payout | None:
        """What a match paid them. None until it has ended, and if it was not for chips."""
        if not (table.options.stake and table.ended_at):
            return None
        with self.learner.database.reading() as session:
            return ledger.read_payout(session, self.id, table.id)

    def play_now(self, rules: Rules) -> None:
        """Sit at the first open table at the lowest stake, or open one under these rules."""
        with self.acting(paying=True) as (locked, me):
            if _is_seated(locked, me):
                return
            table = locked.room.quick_match(storage.open_tables(locked.session, self.room))
            table = table or _host(locked, me, TableOptions(rules=rules))
            _sit(locked, locked.admit(me.id), table, None)

    def create(self, options: TableOptions, bot: str | None = None) -> None:
        """Open a table and sit at it. A `bot` fills every other chair, so the match begins."""
        with self.acting(paying=True) as (locked, me):
            if _is_seated(locked, me):
                return
            table = _host(locked, me, options)
            if locked.room.chips and options.special:
                ledger.charge_fee(locked.session, me.id, table.pot, locked.room.waived, locked.now)
            others = range(1, options.seats) if bot else ()
            locked.seat(table, TableChair(0, me), *_bots(others, bot))

    def sit(self, table: str, chair: int | None = None, code: str = "") -> None:
        """Sit down, change chairs or accept an invitation. A private table takes its `code`."""
        with self.acting(paying=True) as (locked, me):
            if me.table == table and me.playing:
                return
            found = locked.lock_open_table(table)
            known = me.table == table or found.kept_for(me.id) is not None
            if found.options.private and not known and normalise(code) != found.code:
                raise RefusedError(storage.GONE)
            _sit(locked, me, found, chair)

    def challenge(self, player: str, rules: Rules) -> None:
        """Invite someone to a new table. Two who challenge each other meet at the first one's."""
        with self.acting(paying=True) as (locked, me):
            if _is_seated(locked, me):
                return
            other = _free_player(locked, me, player)
            theirs = storage.read_table(locked.session, other.table)
            if theirs and theirs.open and theirs.kept_for(me.id) is not None:
                _sit(locked, me, theirs, None)
            else:
                table = _host(locked, me, TableOptions(rules=rules))
                locked.seat(table, TableChair(0, me), TableChair(1, invited=other))

    def decline(self, table: str) -> None:
        with self.acting() as (locked, me):
            found = storage.lock_table(locked.session, table)
            chair = found.kept_for(me.id)
            if chair is not None and found.open and not found.arranged:
                locked.seat(found, TableChair(chair, invited=me, declined=True))

    def invite(self, player: str, chair: int) -> None:
        """Keep a free chair for someone. Anyone at the table may: that is choosing a partner."""
        with self.acting() as (locked, me):
            table, other = _own_table(locked, me), _free_player(locked, me, player)
            if table.kept_for(player) is not None or other.table == table.id:
                return
            if chair not in table.free_chairs:
                raise RefusedError(_TAKEN)
            locked.seat(table, TableChair(chair, invited=other))

    def add_bot(self, bot: str, chair: int | None = None) -> None:
        """As the host, seat a bot in that chair, or in every one where nobody sits."""
        with self.acting() as (locked, me):
            if me.playing:
                return
            table = _own_table(locked, me, as_host=True)
            empty = [c.number for c in table.chairs if not c.taken and chair in (None, c.number)]
            locked.seat(table, *_bots(empty, bot))

    def clear_chair(self, chair: int) -> None:
        """Free a chair of a bot, of an invitation, or of someone who has gone offline."""
        with self.acting() as (locked, me):
            table = _own_table(locked, me)
            for place in (c for c in table.chairs if c.number == chair):
                if place.person is None:
                    locked.seat(table, TableChair(chair))
                elif not place.person.online:
                    locked.stand_up(place.person)

    def leave(self, table: str, forfeit: bool = False) -> None:
        """Go back to the lobby. Without `forfeit`, a match that has just begun is not given up."""
        with self.acting() as (locked, me):
            if me.table == table and (me.playing or not forfeit):
                locked.stand_up(me, forfeit)

    def rematch(self, table: str) -> None:
        """Sit down to play again. The first to ask opens the table, with the same chairs kept."""
        with self.acting(paying=True) as (locked, me):
            old = storage.lock_table(locked.session, table)
            own = old.chair_of(me.id)
            if _is_seated(locked, me) or own is None or old.standing.winner is None:
                return
            new = storage.read_table(locked.session, old.rematch)
            if new and new.open:
                _sit(locked, me, new, own if new.chairs[own].free else None)
                return
            new = _host(locked, me, old.options)
            locked.session.update(MatchRow, {MatchRow.rematch_id: new.id}, MatchRow.id == old.id)
            kept = (TableChair(c.number, bot=c.bot, invited=c.person) for c in old.chairs)
            locked.seat(new, *kept, TableChair(own, me))


def _is_seated(locked: LockedRoom, me: Player) -> bool:
    """If so, a second tap on a button that finds a seat has nothing left to do."""
    table = storage.read_table(locked.session, me.table)
    return table is not None and table.live


def _host(locked: LockedRoom, me: Player, options: TableOptions) -> SharedTable:
    """Leave any other table and open one, at which they have yet to sit."""
    if locked.room.closed:
        raise RefusedError(model.CLOSED)
    stake = locked.room.stake(options.stake)
    if stake and stake not in STAKES:
        raise RefusedError(tr("That stake is not on offer."))
    ledger.check_stake(locked.session, me.id, stake)
    locked.stand_up(me)
    return locked.open_table(options, me.id)


def _sit(locked: LockedRoom, me: Player, table: SharedTable, chair: int | None) -> None:
    """Take that chair, or else their own, or else the first that is free."""
    if locked.room.closed:
        raise RefusedError(model.CLOSED)
    own = table.chair_of(me.id)
    theirs = [number for number in (own, table.kept_for(me.id)) if number is not None]
    allowed = theirs if table.arranged else theirs + table.free_chairs
    chair = next(iter(allowed), None) if chair is None else chair
    if chair is None or chair not in allowed:
        raise RefusedError(_TAKEN)
    if own is None:
        if not table.arranged:
            ledger.check_stake(locked.session, me.id, table.options.stake)
        locked.stand_up(me)
    locked.seat(table, *map(TableChair, theirs), TableChair(chair, me))


def _free_player(locked: LockedRoom, me: Player, player: str) -> Player:
    other = storage.read_players(locked.session, [player]).get(player)
    if not other or other.room != locked.room.id or other.id == me.id or other.playing:
        raise RefusedError(NOT_FREE)
    return other


def _own_table(locked: LockedRoom, me: Player, as_host: bool = False) -> SharedTable:
    table = locked.lock_open_table(me.table or "")
    if table.arranged or (as_host and table.host != me.id):
        raise RefusedError(tr("Only the table's host can do that."))
    return table


def _bots(chairs: Iterable[int], bot: str | None) -> Iterator[TableChair]:
    for chair in chairs:
        if bot not in OPPONENTS:
            raise ValueError(f"there is no bot {bot!r}")
        yield TableChair(chair, bot=bot)


class TurnAlert(IntEnum):
    """Why someone is wanted at the tables, from the most pressing down."""

    MATCH = auto()
    TEACHER = auto()
    INVITATION = auto()
    SEAT = auto()


def read_turn_alert(learner: Learner) -> TurnAlert | None:
    """The most pressing alert, in one query, which makes nobody a player."""
    sitting = ChairRow.player_id == learner.id
    invited = (ChairRow.invited_id == learner.id) & ~ChairRow.declined
    alert = case(
        (storage.IS_PLAYING, TurnAlert.MATCH.value),
        (MatchRow.arranged, TurnAlert.TEACHER.value),
        (sitting, TurnAlert.SEAT.value),
        else_=TurnAlert.INVITATION.value,
    )
    query = select(alert).join_from(ChairRow, MatchRow)
    with learner.database.reading() as session:
        found = session.scalars(query.where(sitting | invited, storage.IS_LIVE))
        return min(map(TurnAlert, found), default=None)
