"""The servers' heartbeats: who is online through each, and pausing the clocks after downtime.

A turn expires only once every server has been heard from since its deadline. A sleeping laptop,
a database outage, or the system's clock being set back or forward all look like a silent server.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from tutor.learners import feeds
from tutor.multiplayer.tables.model import Player, parse_options
from tutor.multiplayer.tables.service import storage
from tutor.multiplayer.tables.service.storage import IS_PLAYING
from tutor.store.models import MatchRow, PresenceRow, ServerRow
from tutor.store.session import Session

BEAT = timedelta(seconds=2)
DEAD_AFTER = timedelta(seconds=6)
GRACE = timedelta(seconds=15)  # for pages to find a server again


def lock_matches_in_play(session: Session) -> Sequence[MatchRow]:
    """Lock them all in the order of their ids, so that two servers cannot block each other."""
    playing = select(MatchRow).where(IS_PLAYING).order_by(MatchRow.id)
    return session.scalars(playing.with_for_update(key_share=True)).all()


def _pause_clocks(session: Session, since: datetime | None, now: datetime) -> None:
    """Each clock goes on from where it was, or from a whole turn if that is not known."""
    for row in lock_matches_in_play(session):
        turn, due_at = timedelta(seconds=parse_options(row.options).turn_s), row.due_at or now
        left = min(turn, max(timedelta(), due_at - since)) if since else turn
        if due_at - now <= turn:  # it may have been set since the system's clock went back
            left = max(left, due_at - now)
        row.due_at = now + left + GRACE
    for table in storage.read_tables(session, IS_PLAYING):
        storage.announce_table(session, table, to_room=False)


def _strike_off_silent(session: Session, now: datetime) -> set[str]:
    """Remove the servers not heard from lately, this one too. Returns who was online through them.

    A beat from the future counts as silence: the system's clock has been set back since.
    """
    known = session.find_all(ServerRow)
    if not known:
        _pause_clocks(session, None, now)
    silent = [row.id for row in known if abs(now - row.beat_at) > DEAD_AFTER]
    if not silent:
        return set()
    lost = _online_through(session, silent)
    # Of several servers that notice at once, only the one that deletes the row pauses the clocks.
    struck = delete(ServerRow).where(~ServerRow.beat_at.between(now - DEAD_AFTER, now + DEAD_AFTER))
    if last_beats := session.scalars(struck.returning(ServerRow.beat_at)).all():
        _pause_clocks(session, min(last_beats), now)
    return lost


def _online_through(session: Session, servers: Collection[str]) -> set[str]:
    query = select(PresenceRow.player_id).where(PresenceRow.server_id.in_(servers))
    return set(session.scalars(query))


def beat(session: Session, server: str, here: set[str], now: datetime) -> list[Player]:
    """Store that this server is up, with these people. Returns those who have just come."""
    lost = _strike_off_silent(session, now)
    session.upsert(ServerRow(id=server, beat_at=now), ServerRow.beat_at)
    were = _online_through(session, [server])
    changed = storage.read_players(session, (here ^ were) | lost).values()
    come = [player for player in changed if player.id in here - were]
    if gone := were - here:
        through_it = PresenceRow.server_id == server
        session.remove(PresenceRow, through_it, PresenceRow.player_id.in_(gone))
    session.insert(*(PresenceRow(player_id=player.id, server_id=server) for player in come))
    feeds.announce(session, {feeds.ROOM + player.room for player in changed})
    if at := [player.table for player in changed if player.table]:
        for table in storage.read_tables(session, MatchRow.id.in_(at)):
            storage.announce_table(session, table, to_room=False)
    return come


def needs_beats(session: Session) -> bool:
    """Whether anyone is online or playing. If not, a server writes nothing at all."""
    return bool(session.find(MatchRow, IS_PLAYING) or session.find(PresenceRow))


def all_up_at(session: Session, moment: datetime) -> bool:
    """Whether every server has been heard from since. If not, someone may have been cut off."""
    return not session.find(ServerRow, ServerRow.beat_at < moment)
