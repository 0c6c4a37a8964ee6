"""A match's stored record, which is its only truth. Every event is added here, under its lock."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from tutor.engine.calls import Call
from tutor.engine.signs import signs_for
from tutor.match.model.contest import VERSION, Contest, Event
from tutor.multiplayer.chips.service import ledger as stakes
from tutor.multiplayer.tables.model.table import SharedTable, TableStatus
from tutor.multiplayer.tables.service.tables import announce_table
from tutor.store import models, rows, table_queries
from tutor.store.session import Session

# How long the table is left on show before the server acts.
_BOT_S, _AFTER_NEWS_S, _FOR_SIGNS_S, _NEXT_HAND_S, _NEXT_GAME_S = 0.8, 1.5, 3.0, 4.0, 7.0


def read_contest(connection: Session, table: SharedTable, known: Contest | None = None) -> Contest:
    """As far as `table` had got. Only what is newer than `known`, of the same match, is read."""
    contest = known if known and known.length <= table.length else Contest(table.options)
    for kind, data in table_queries.events_of(connection, table.id, contest.length, table.length):
        contest = contest.after(Event(kind, data))
    return contest


def wait_s(table: SharedTable, contest: Contest) -> float:
    """From the start of this turn until the server acts on it."""
    chair, hand = contest.to_act, contest.hand
    if chair is None:
        return _NEXT_GAME_S if hand.table.match_over else _NEXT_HAND_S
    if not table.chairs[chair].bot:
        return table.options.turn_s
    if not hand.actions:
        return _FOR_SIGNS_S if table.options.seats > 2 else _AFTER_NEWS_S
    news = isinstance(hand.actions[-1], Call) or not hand.table.tricks.current
    return _AFTER_NEWS_S if news else _BOT_S


def dealing(table: SharedTable, contest: Contest) -> list[Event]:
    """The next deal, and the señas that bots send on seeing it."""
    deal = contest.next_deal()
    dealt = contest.after(deal)
    signs = [
        Event("signs", {"chair": c.number, "signs": list(signs_for(dealt.view(c.number).dealt))})
        for c in table.chairs
        if c.bot and table.options.seats > 2
    ]
    return [deal, *signs]


def write(
    connection: Session,
    table: SharedTable,
    before: Contest,
    events: Sequence[Event],
    now: datetime,
) -> Contest:
    """With all that follows from them: the next deadline, the result and its chips."""
    contest, added = before, []
    for event in events:
        place = {"match_id": table.id, "position": contest.length, "at": now}
        added.append({**place, **event._asdict(), "seen_by": contest.seen_by(event)})
        contest = contest.after(event)
    rows.add(connection, models.match_events, *added)
    standing, status, due_at = contest.standing, TableStatus.PLAYING, table.due_at
    if contest.called_off:
        status = TableStatus.CALLED_OFF
        stakes.refund(connection, table.id, now)
    elif contest.over:
        status = TableStatus.OVER
        stakes.settle(connection, table.pot, standing.winner, standing.leaver, now)
    elif contest.turn != before.turn:
        due_at = now + timedelta(seconds=wait_s(table, contest))
    times = {"due_at": None, "ended_at": now} if contest.over else {"due_at": due_at}
    summary = {"length": contest.length, "status": status.value, "standing": standing._asdict()}
    rows.change(connection, models.matches, {**summary, **times}, id=table.id)
    announce_table(connection, table, to_room=status is not table.status)
    return contest


def begin(connection: Session, table: SharedTable, seed: str, now: datetime) -> None:
    """Take the stakes and deal the first hand, at a full table that is locked."""
    stakes.take_stakes(connection, table.pot, now)
    blank, start = Contest(table.options), Event("start", {"version": VERSION, "seed": seed})
    write(connection, table, blank, [start, *dealing(table, blank.after(start))], now)


def call_off(connection: Session, table: SharedTable, now: datetime) -> None:
    """End a locked table with no winner, whether or not its match has begun."""
    write(connection, table, read_contest(connection, table), [Event("call_off", {})], now)


def forfeit(connection: Session, table: SharedTable, chair: int, now: datetime) -> None:
    """End a locked table's match, lost by the side of whoever leaves this chair."""
    leave = Event("leave", {"chair": chair, "by": "person"})
    write(connection, table, read_contest(connection, table), [leave], now)
