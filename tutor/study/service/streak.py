"""Reading a learner's streak from their answers and their own moves."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from datetime import datetime, timedelta

from sqlalchemy import select

from tutor.learners import event_log
from tutor.learners.event_summaries import keep_summary, read_summary
from tutor.learners.learner import Learner
from tutor.match.model.events import Play, SayCount, Warn, parse_event
from tutor.match.model.own_moves import own_moves
from tutor.questions.service import ANSWER
from tutor.review.service.game_history import TELL
from tutor.review.service.retry_queue import LEARNT
from tutor.store.models import EventRow, JsonObject
from tutor.store.session import Session
from tutor.study.model.streak import Streak
from tutor.study.service.rush import TAP
from tutor.text.days import day_of

# The days since a moment on which they moved at a table. It may leave out those already known.
TableDays = Callable[[Session, Learner, datetime | None, Container[int]], set[int]]

_SUMMARY = "streak"
STUDIED = "studied"  # stands for a day's learning that a progress file could not bring
# The kinds of event that only learning writes. The last two are the explorers' of two lessons.
LEARNING = (ANSWER, TAP, LEARNT, TELL, SayCount.kind, Warn.kind, STUDIED, "guess", "marked")
_UNSETTLED = timedelta(minutes=1)  # an event this new may not have been committed yet


def _moved(session: Session, learner: str, activity: str, plays: set[int]) -> bool:
    """Whether any of these plays is their own: a bot moves as soon as its page is opened."""
    while plays:
        rows = event_log.round_at(session, learner, activity, min(plays))
        chair = rows[0].data.get("learner")
        if chair is None:  # an explorer's, with no bots
            return True
        events = (parse_event(row.kind, row.data) for row in rows)
        if any(rows[index].position in plays for index in own_moves(events, chair)):
            return True
        plays = plays - {row.position for row in rows}
    return False


def _add_up(session: Session, learner: Learner, at_tables: TableDays) -> tuple[Streak, Streak]:
    """The streak as it was last kept, and as it is now."""
    kept, before, since = read_summary(session, learner.id, _SUMMARY), Streak(), None
    if kept and (until := datetime.fromisoformat(kept["until"])) <= learner.clock():
        before, since = Streak(kept["length"], kept["latest"]), until
    return before, before.then(learning_days(session, learner, at_tables, since, before.latest))


def learning_days(
    session: Session,
    learner: Learner,
    at_tables: TableDays,
    since: datetime | None = None,
    known: Iterable[int] = (),
) -> set[int]:
    """The days since a moment on which they learnt or played, with those already `known`."""
    days, plays = set(known), defaultdict[tuple[int, str], set[int]](set)
    newer = EventRow.learner_id == learner.id, *([EventRow.at >= since] if since else [])
    learning = select(EventRow.at).where(*newer, EventRow.kind.in_(LEARNING))
    days.update(day_of(at, learner.zone) for at in session.scalars(learning))
    played = select(EventRow.at, EventRow.activity, EventRow.position).filter_by(kind=Play.kind)
    for at, activity, position in session.execute(played.where(*newer)):
        plays[day_of(at, learner.zone), activity].add(position)
    for (day, activity), positions in plays.items():
        if day not in days and _moved(session, learner.id, activity, positions):
            days.add(day)
    return days | at_tables(session, learner, since, days)


def read_streak(learner: Learner, at_tables: TableDays) -> Streak:
    """It is kept whenever it gains a day, so that no journey recounts the days already shown."""

    def summary(session: Session) -> JsonObject:
        until = (learner.clock() - _UNSETTLED).isoformat()
        return {**_add_up(session, learner, at_tables)[1]._asdict(), "until": until}

    with learner.database.reading() as session:
        before, streak = _add_up(session, learner, at_tables)
    if [*streak.latest] != [*before.latest]:
        keep_summary(learner, _SUMMARY, summary)
    return streak
