"""A table's stored log, which is the only truth of its match. Every event is added here."""

from datetime import datetime, timedelta
from itertools import starmap
from random import Random

from sqlalchemy import bindparam, select

from tutor.engine.calls import Call
from tutor.match.model.events import CallOff, Leave, MatchEvent, Start, format_event, parse_event
from tutor.match.model.log import MatchLog
from tutor.multiplayer.chips import service as ledger
from tutor.multiplayer.tables.model import SharedTable, TableStatus
from tutor.multiplayer.tables.service.storage import announce_table
from tutor.store.models import MatchEventRow, MatchRow
from tutor.store.session import Session

# How long the table is left on show before the server acts.
_BOT_S, _AFTER_NEWS_S, _FOR_SIGNS_S, _NEXT_HAND_S, _NEXT_GAME_S = 0.8, 1.5, 3.0, 4.0, 7.0

_EVENTS = (
    select(MatchEventRow.kind, MatchEventRow.data)
    .where(MatchEventRow.match_id == bindparam("match"))
    .where(MatchEventRow.position.between(bindparam("first"), bindparam("last")))
    .order_by(MatchEventRow.position)
)


def _start(table: SharedTable, seed: str = "") -> Start:
    return Start(table.options.rules, table.options.seats, seed, table.options.games)


def read_log(session: Session, table: SharedTable, known: MatchLog | None = None) -> MatchLog:
    """As far as `table` had got. Only what is newer than `known`, of the same match, is read."""
    log = known if known and known.length <= table.length else MatchLog(_start(table))
    if log.length == table.length:
        return log
    span = {"match": table.id, "first": log.length, "last": table.length - 1}
    return log.after(*starmap(parse_event, session.execute(_EVENTS, span)))


def dice(log: MatchLog) -> Random:
    """The same for every server that would make this turn's move or deal."""
    return Random(f"{log.start.seed}/{log.turn}")


def dealing(table: SharedTable, log: MatchLog) -> list[MatchEvent]:
    """The events that begin the next hand or duel."""
    return log.dealing(dice(log), [chair.number for chair in table.chairs if chair.bot])


def _wait_s(table: SharedTable, log: MatchLog) -> float:
    """From the start of this turn until the server acts on it."""
    chair, hand = log.to_act, log.hand
    if chair is None:
        return _NEXT_GAME_S if hand.table.match_over else _NEXT_HAND_S
    if not table.chairs[chair].bot:
        return table.options.turn_s
    if not hand.actions:
        return _FOR_SIGNS_S if len(hand.dealt) > 2 else _AFTER_NEWS_S
    news = isinstance(hand.actions[-1], Call) or not hand.table.tricks.current
    return _AFTER_NEWS_S if news else _BOT_S


def write(
    session: Session, table: SharedTable, before: MatchLog, events: list[MatchEvent], now: datetime
) -> None:
    """Add events to a locked table, with the next deadline, or the result and its chips."""
    log = before.after(*events)
    rows = (
        MatchEventRow(match_id=table.id, position=position, kind=kind, data=data, at=now)
        for position, (kind, data) in enumerate(map(format_event, events), before.length)
    )
    session.insert(*rows)
    standing, status, due_at = log.standing, TableStatus.PLAYING, table.due_at
    if isinstance(log.stopped_by, CallOff):
        status = TableStatus.CALLED_OFF
        ledger.refund(session, table.id, now)
    elif log.over:
        status = TableStatus.OVER
        ledger.enter(session, table.id, table.pot.shares(standing.winner, standing.leaver), now)
    elif log.turn != before.turn:
        due_at = now + timedelta(seconds=_wait_s(table, log))
    due_at, ended_at = (None, now) if log.over else (due_at, None)
    summary = {MatchRow.length: log.length, MatchRow.standing: standing._asdict()}
    state = {MatchRow.status: status.value, MatchRow.due_at: due_at, MatchRow.ended_at: ended_at}
    session.update(MatchRow, {**summary, **state}, MatchRow.id == table.id)
    announce_table(session, table, to_room=status is not table.status)


def begin(session: Session, table: SharedTable, seed: str, now: datetime) -> None:
    """Take the stakes and deal the first hand, at a full table that is locked."""
    ledger.enter(session, table.id, table.pot.stakes(), now)
    start = _start(table, seed)
    write(session, table, MatchLog(start), [start, *dealing(table, MatchLog.open(start))], now)


def stop(session: Session, table: SharedTable, how: CallOff | Leave, now: datetime) -> None:
    """End a locked table early. It can be called off before its match has begun."""
    write(session, table, read_log(session, table), [how], now)
