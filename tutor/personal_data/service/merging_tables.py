"""Giving a guest's matches, chips and nickname to the learner whom they turn out to be."""

from datetime import datetime

from tutor.learners import feeds
from tutor.multiplayer.chips.service.ledger import read_purse
from tutor.multiplayer.tables.model.table import GUESTS, Player, TableStatus
from tutor.multiplayer.tables.service.rooms import (
    FAIR_DICE,
    LockedRoom,
    admit,
    read_players,
    read_room,
    room_of,
)
from tutor.multiplayer.tables.service.tables import open_tables, read_table, read_tables
from tutor.store import models, rows
from tutor.store.models import MatchRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr

MADE_UP = "made_up"  # by the house, when two purses together have lost more than one began with
_PLAYING = tr("This device is in a match at a table. Finish or leave it first, so that it is kept.")


def _matches(connection: Session, player: str) -> set[str]:
    return {chair.match_id for chair in rows.find_all(connection, models.chairs, player_id=player)}


def _take_nickname(hall: LockedRoom, guest: Player, owner: str) -> None:
    """For an owner who has none yet. No two may be alike even for a moment."""
    spare = admit(hall, owner).name
    for player, name in ((guest.id, None), (owner, guest.name), (guest.id, spare)):
        rows.change(hall.session, models.players, {"nickname": name}, id=player)


def _move_chips(hall: LockedRoom, guest: str, owner: str) -> None:
    """What tables paid and took moves. What study paid is copied, and so is paid once to each."""
    connection = hall.session
    ledger = rows.find_all(connection, models.chips, player_id=guest)
    own = {(r.reason, r.key) for r in rows.find_all(connection, models.chips, player_id=owner)}
    waiting = {t.id for t in open_tables(connection, GUESTS)}
    met = _matches(connection, guest) & _matches(connection, owner)
    for row in ledger:
        if row.match_id is None and (row.reason, row.key) not in own:
            copy = {name: value for name, value in row._asdict().items() if name != "id"}
            rows.add(connection, models.chips, {**copy, "player_id": owner})
        elif row.match_id and row.match_id not in waiting:
            clash = row.match_id in met or (row.reason, row.key) in own
            key = f"{row.key}/{guest}" if clash else row.key
            rows.change(connection, models.chips, {"player_id": owner, "key": key}, id=row.id)


def _make_up(hall: LockedRoom, owner: Player) -> None:
    """No purse is negative, or short of a stake that was checked when its owner sat down."""
    connection, table = hall.session, read_table(hall.session, owner.table)
    least = table.options.stake if table and table.status is TableStatus.OPEN else 0
    if (short := least - read_purse(connection, owner.id).chips) > 0:
        paid = {"player_id": owner.id, "amount": short, "experience": 0, "at": hall.now}
        key = f"{hall.dice.getrandbits(64):016x}"
        rows.add(connection, models.chips, {**paid, "reason": MADE_UP, "key": key})


def hand_over(connection: Session, guest: str, owner: str, now: datetime) -> None:
    """A table that has not begun stays behind, and lapses. Guests' chips never enter a class."""
    if not rows.find(connection, models.players, id=guest):
        return
    rows.lock(connection, models.rooms, id=GUESTS)
    hall = LockedRoom(connection, read_room(connection, GUESTS), now, FAIR_DICE)
    people = read_players(connection, [guest, owner])
    if people[guest].playing:
        raise RefusedError(_PLAYING)
    if room_of(connection, owner) == GUESTS:
        if owner not in people:
            _take_nickname(hall, people[guest], owner)
        _move_chips(hall, guest, owner)
        _make_up(hall, admit(hall, owner))
    # Where they played each other, the owner has a chair already.
    played = list(_matches(connection, guest) - _matches(connection, owner))
    ended = [
        table.id for table in read_tables(connection, MatchRow.id.in_(played)) if not table.live
    ]
    rows.change(connection, models.chairs, {"player_id": owner}, player_id=guest, match_id=ended)
    rows.change(connection, models.matches, {"host_id": owner}, host_id=guest, id=ended)
    rows.change(connection, models.players, {"match_id": None}, id=guest, match_id=ended)
    feeds.announce(connection, [feeds.PLAYER + guest, feeds.PLAYER + owner])
