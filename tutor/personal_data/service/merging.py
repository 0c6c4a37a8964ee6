"""Adding all that a guest has done to another learner's, as a progress code or a slip does.

Their events, matches, chips and nickname go over, with nothing lost and nothing twice.
"""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import select

from tutor.classroom.classes.service import join
from tutor.learners import feeds
from tutor.learners.learner import Learner
from tutor.learners.school import School
from tutor.multiplayer.chips.service import read_purse
from tutor.multiplayer.tables.model import GUESTS, Player, TableStatus
from tutor.multiplayer.tables.service import storage
from tutor.multiplayer.tables.service.seating import FAIR_DICE, LockedRoom
from tutor.multiplayer.tables.service.storage import read_table, read_tables
from tutor.personal_data.service.event_merging import EventMerge
from tutor.personal_data.service.event_rows import activities_of, stored_rounds
from tutor.store import models
from tutor.store.models import ChairRow, ChipRow, EventRow, LearnerRow, MatchRow, PlayerRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr

_PLAYING = tr("This device is in a match at a table. Finish or leave it first, so that it is kept.")


def _matches(session: Session, player: str) -> set[str]:
    return set(session.scalars(select(ChairRow.match_id).where(ChairRow.player_id == player)))


def _take_nickname(locked: LockedRoom, guest: Player, owner: str) -> None:
    """For an owner who has none yet. No two may be alike even for a moment."""
    spare = locked.admit(owner).name
    for player, name in ((guest.id, None), (owner, guest.name), (guest.id, spare)):
        locked.session.update(PlayerRow, {PlayerRow.nickname: name}, PlayerRow.id == player)


def _move_chips(session: Session, guest: str, owner: str) -> None:
    """What tables paid and took moves. What study paid is copied, and so is paid once to each."""
    own = {(row.reason, row.key) for row in session.find_all(ChipRow, ChipRow.player_id == owner)}
    waiting = {table.id for table in storage.open_tables(session, GUESTS)}
    met = _matches(session, guest) & _matches(session, owner)
    for row in session.find_all(ChipRow, ChipRow.player_id == guest):
        if row.match_id is None and (row.reason, row.key) not in own:
            session.insert(replace(row, player_id=owner))
        elif row.match_id and row.match_id not in waiting:
            clash = row.match_id in met or (row.reason, row.key) in own
            row.player_id, row.key = owner, f"{row.key}/{guest}" if clash else row.key


def _make_up(locked: LockedRoom, owner: Player) -> None:
    """The house sees that no purse is negative, or short of the stake that its owner sat for."""
    session, now = locked.session, locked.now
    table = read_table(session, owner.table)
    least = table.options.stake if table and table.status is TableStatus.OPEN else 0
    if (short := least - read_purse(session, owner.id).chips) > 0:
        unique = {"reason": "made_up", "key": f"{locked.dice.getrandbits(64):016x}"}
        session.insert(ChipRow(player_id=owner.id, amount=short, experience=0, at=now, **unique))


def _merge_player(session: Session, guest: str, owner: str, now: datetime) -> None:
    """Moves the guest's ended matches and chips, but no chips into a class.

    A table that has not begun stays behind, and lapses.
    """
    if not session.get(PlayerRow, guest):
        return
    session.lock(models.RoomRow, models.RoomRow.id == GUESTS)
    locked = LockedRoom(session, storage.read_room(session, GUESTS), now, FAIR_DICE)
    players = storage.read_players(session, [guest, owner])
    if players[guest].playing:
        raise RefusedError(_PLAYING)
    if storage.room_of(session, owner) == GUESTS:
        if owner not in players:
            _take_nickname(locked, players[guest], owner)
        _move_chips(session, guest, owner)
        _make_up(locked, locked.admit(owner))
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


def has_work(learner: Learner) -> bool:
    """Whether there is anything to bring."""
    with learner.database.reading() as session:
        saved = session.find(EventRow, EventRow.learner_id == learner.id)
        return bool(saved or session.find(ChairRow, ChairRow.player_id == learner.id))


def bring_work(session: Session, guest: str, owner: str, now: datetime) -> None:
    """Adds the guest's work to the owner's, each thing once. It is refused during a match."""
    if guest == owner:
        return
    _merge_player(session, guest, owner, now)
    session.lock(LearnerRow, LearnerRow.id == owner)  # two requests at once take turns
    merge = EventMerge(session, owner, now)
    for activity in activities_of(session, guest):
        merge.add(session, activity, stored_rounds(session, guest, activity))
    merge.write(session)


def join_with_work(school: School, code: str, own_device: bool, guest: str) -> str | None:
    """Signs a student in by their code, and makes the guest's work theirs."""

    def bring(session: Session, student: str) -> None:
        bring_work(session, guest, student, school.clock())
        # A guest with a code of their own may still be in use on another device.
        session.remove(LearnerRow, LearnerRow.id == guest, LearnerRow.code_hash.is_(None))

    return join(school, code, own_device, bring)
