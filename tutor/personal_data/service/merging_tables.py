"""Giving a guest's matches, chips and nickname to the learner whom they turn out to be."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import select

from tutor.learners import feeds
from tutor.multiplayer.chips.service.ledger import read_purse
from tutor.multiplayer.tables.model import GUESTS, Player, TableStatus
from tutor.multiplayer.tables.service.storage import (
    FAIR_DICE,
    LockedRoom,
    admit,
    open_tables,
    read_players,
    read_room,
    read_table,
    read_tables,
    room_of,
)
from tutor.store.models import ChairRow, ChipRow, MatchRow, PlayerRow, RoomRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr

_MADE_UP = "made_up"  # by the house, when two purses together have lost more than one began with
_PLAYING = tr("This device is in a match at a table. Finish or leave it first, so that it is kept.")


def _matches(session: Session, player: str) -> set[str]:
    return set(session.scalars(select(ChairRow.match_id).where(ChairRow.player_id == player)))


def _take_nickname(locked: LockedRoom, guest: Player, owner: str) -> None:
    """For an owner who has none yet. No two may be alike even for a moment."""
    spare = admit(locked, owner).name
    for player, name in ((guest.id, None), (owner, guest.name), (guest.id, spare)):
        locked.session.update(PlayerRow, {PlayerRow.nickname: name}, PlayerRow.id == player)


def _move_chips(session: Session, guest: str, owner: str) -> None:
    """What tables paid and took moves. What study paid is copied, and so is paid once to each."""
    own = {(row.reason, row.key) for row in session.find_all(ChipRow, ChipRow.player_id == owner)}
    waiting = {table.id for table in open_tables(session, GUESTS)}
    met = _matches(session, guest) & _matches(session, owner)
    for row in session.find_all(ChipRow, ChipRow.player_id == guest):
        if row.match_id is None and (row.reason, row.key) not in own:
            session.insert(replace(row, player_id=owner))
        elif row.match_id and row.match_id not in waiting:
            clash = row.match_id in met or (row.reason, row.key) in own
            row.player_id, row.key = owner, f"{row.key}/{guest}" if clash else row.key


def _make_up(locked: LockedRoom, owner: Player) -> None:
    """No purse is negative, or short of a stake that was checked when its owner sat down."""
    session, now = locked.session, locked.now
    table = read_table(session, owner.table)
    least = table.options.stake if table and table.status is TableStatus.OPEN else 0
    if (short := least - read_purse(session, owner.id).chips) > 0:
        key = f"{locked.dice.getrandbits(64):016x}"
        session.insert(
            ChipRow(
                player_id=owner.id, reason=_MADE_UP, key=key, amount=short, experience=0, at=now
            )
        )


def merge_player(session: Session, guest: str, owner: str, now: datetime) -> None:
    """Moves the guest's ended matches and chips, but no chips into a class.

    A table that has not begun stays behind, and lapses.
    """
    if not session.get(PlayerRow, guest):
        return
    session.lock(RoomRow, RoomRow.id == GUESTS)
    locked = LockedRoom(session, read_room(session, GUESTS), now, FAIR_DICE)
    players = read_players(session, [guest, owner])
    if players[guest].playing:
        raise RefusedError(_PLAYING)
    if room_of(session, owner) == GUESTS:
        if owner not in players:
            _take_nickname(locked, players[guest], owner)
        _move_chips(session, guest, owner)
        _make_up(locked, admit(locked, owner))
    # Where they played each other, the owner has a chair already.
    played = _matches(session, guest) - _matches(session, owner)
    ended = [table.id for table in read_tables(session, MatchRow.id.in_(played)) if not table.live]
    sat = ChairRow.player_id == guest, ChairRow.match_id.in_(ended)
    hosted = MatchRow.host_id == guest, MatchRow.id.in_(ended)
    still_there = PlayerRow.id == guest, PlayerRow.match_id.in_(ended)
    session.update(ChairRow, {ChairRow.player_id: owner}, *sat)
    session.update(MatchRow, {MatchRow.host_id: owner}, *hosted)
    session.update(PlayerRow, {PlayerRow.match_id: None}, *still_there)
    feeds.announce(session, [feeds.PLAYER + guest, feeds.PLAYER + owner])
