"""Adding one learner's events to another's, with nothing lost and nothing twice."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Row, select

from tutor.learners.event_log import START
from tutor.store import unpaid
from tutor.store.models import events
from tutor.store.session import Session

Round = list[Row[Any]]


def _rounds(connection: Session, learner: str, activity: str) -> list[Round]:
    query = select(events).filter_by(learner_id=learner, activity=activity)
    rounds: list[Round] = []
    for row in connection.execute(query.order_by(events.c.position)):
        if row.kind == START or not rounds:
            rounds.append([])
        rounds[-1].append(row)
    return rounds


def _begins(whole: Round, part: Round) -> bool:
    """A copy keeps its time, which tells it from another round that happens to read the same."""
    return len(part) <= len(whole) and all(
        (a.kind, a.at, a.data) == (b.kind, b.at, b.data) for a, b in zip(whole, part, strict=False)
    )


def _insert(connection: Session, target: str, rows: Sequence[Row[Any]], first: int) -> None:
    copies = [
        {**row._mapping, "learner_id": target, "position": position}
        for position, row in enumerate(rows, first)
    ]
    if copies:
        connection.execute(events.insert(), copies)
        unpaid.note(connection, target, rows[0].activity, (row.kind for row in rows))


def merge_activity(
    connection: Session,
    source: str,
    target: str,
    activity: str,
    replaces: Callable[[Round, Round], bool],
) -> bool:
    """Give `target` the rounds that it lacks. Returns whether there were any.

    They go before its own, but for the latest, which is the one to go on with if it `replaces`
    the latest of `target`. It then takes the next position, so a page left open must catch up.
    """
    ours, theirs = (_rounds(connection, learner, activity) for learner in (target, source))
    lacking = [one for one in theirs if not any(_begins(own, one) for own in ours)]
    if not lacking:
        return False
    first, end = (ours[0][0].position, ours[-1][-1].position + 1) if ours else (0, 0)
    latest, earlier = ours[-1] if ours else None, []
    for one in lacking:
        # An older copy of a round that has gone on since.
        stale = next((own for own in ours if _begins(one, own)), None)
        if stale and stale is latest:
            _insert(connection, target, one[len(stale) :], end)
            latest, end = one, end + len(one) - len(stale)
            continue
        if stale:
            span = events.c.position.between(stale[0].position, stale[-1].position)
            own_rows = events.delete().filter_by(learner_id=target, activity=activity)
            connection.execute(own_rows.where(span))
        if one is theirs[-1] and (latest is None or replaces(one, latest)):
            _insert(connection, target, one, end)
        else:
            earlier += one
    _insert(connection, target, earlier, first - len(earlier))
    return True
