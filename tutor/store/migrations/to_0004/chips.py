"""Study is paid by the activity, and the activities that await payment are listed."""

from collections import defaultdict
from datetime import UTC, datetime

import sqlalchemy as sa

_INSTANT = sa.DateTime(timezone=True)


def list_unpaid(store: sa.Connection) -> None:
    """All study so far is looked at once more. What it has been paid is not paid again."""
    unpaid = sa.table("unpaid", *map(sa.column, ("learner_id", "activity", "due_at", "stamp")))
    events = sa.table("events", *map(sa.column, ("learner_id", "activity", "kind")))
    at_once = sa.literal(datetime.fromtimestamp(0, UTC), _INSTANT)
    studied = sa.select(events.c.learner_id, events.c.activity, at_once, sa.literal("")).distinct()
    earning = events.c.kind.in_(["answer", "result", "hand_over", "read"])
    store.execute(unpaid.insert().from_select(list(unpaid.c), studied.where(earning)))


def pay_by_activity(store: sa.Connection) -> None:
    """The ledger's rows for answers, each keyed by its time, become one for each activity."""
    at, data = sa.column("at", _INSTANT), sa.column("data", sa.JSON)
    events = sa.table("events", *map(sa.column, ("learner_id", "activity", "kind")), at, data)
    names = "id", "player_id", "reason", "key", "amount", "experience"
    chips = sa.table("chips", *map(sa.column, names))
    paid = chips.c.reason == "answer"
    for player in store.scalars(sa.select(chips.c.player_id).where(paid).distinct()).all():
        right = sa.select(events.c.activity, at).filter_by(learner_id=player, kind="answer")
        by_time, by_activity = defaultdict(list), defaultdict(list)
        for activity, time in store.execute(right.where(data["correct"].as_boolean())):
            by_time[f"{time.replace(tzinfo=time.tzinfo or UTC).timestamp():.6f}"].append(activity)
        ledger = sa.select(chips).where(paid).filter_by(player_id=player).order_by(chips.c.id)
        for row in store.execute(ledger).all():
            if answered := by_time[row.key.partition("/")[0]]:  # unless it has been deleted
                by_activity[answered.pop()].append(row)
        for activity, (first, *rest) in by_activity.items():
            sums = {n: sum(row._mapping[n] for row in (first, *rest)) for n in names[-2:]}
            store.execute(chips.delete().where(chips.c.id.in_([row.id for row in rest])))
            store.execute(chips.update().filter_by(id=first.id).values(key=activity, **sums))
