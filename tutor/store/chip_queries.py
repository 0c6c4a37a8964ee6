"""The queries of the chips' ledger that take more than picking rows by their values."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, exists, func, select, tuple_

from tutor.store import rows
from tutor.store.models import chips, events, learners, unpaid
from tutor.store.session import Session
from tutor.store.unpaid import is_due

_TOTALS = (
    select(chips.c.player_id, func.sum(chips.c.amount), func.sum(chips.c.experience))
    .where(chips.c.player_id.in_(bindparam("ids", expanding=True)))
    .group_by(chips.c.player_id)
)


def totals(connection: Session, players: Collection[str]) -> dict[str, tuple[int, int]]:
    """The chips and experience of each of them who has a row."""
    found = connection.execute(_TOTALS, {"ids": list(players)})
    return {player: (amount, experience) for player, amount, experience in found}


def keys_of(
    connection: Session, players: Collection[str], reasons: Sequence[str]
) -> set[tuple[str, ...]]:
    """Each player, reason and key that has been paid."""
    query = select(*chips.c["player_id", "reason", "key"])
    paid = query.where(chips.c.player_id.in_(players), chips.c.reason.in_(reasons))
    return {*map(tuple, connection.execute(paid))}


def right_answers(
    connection: Session,
    players: Collection[str],
    now: datetime,
    tests: Sequence[str],
    left_out: str,
) -> Sequence[Sequence[Any]]:
    """Each player, unpaid activity and count, but for the activities with the prefix `left_out`.

    In `tests`, an answer counts once a result has followed it.
    """
    later = events.alias()
    closed = exists().where(
        later.c.learner_id == events.c.learner_id,
        later.c.activity == events.c.activity,
        later.c.position > events.c.position,
        later.c.kind == "result",
    )
    activities = select(unpaid.c.learner_id, unpaid.c.activity).where(
        is_due(players, now), ~unpaid.c.activity.startswith(left_out)
    )
    whose = events.c.learner_id, events.c.activity
    # A round that a progress code copied, and that went on at both devices, has its start twice.
    answers = (
        select(*whose, events.c.at, events.c.data["question"].as_string())
        .distinct()
        .where(tuple_(*whose).in_(activities), events.c.kind == "answer")
        .where(events.c.data["correct"].as_boolean(), events.c.activity.not_in(tests) | closed)
        .subquery()
    )
    each = answers.c.learner_id, answers.c.activity
    return connection.execute(select(*each, func.count()).group_by(*each)).all()


def pay_up_to(connection: Session, sums: Sequence[dict[str, Any]]) -> None:
    """Each row is added, or raised to its new amount. A player who has been erased gets none."""
    players = select(learners.c.id).where(learners.c.id.in_({row["player_id"] for row in sums}))
    held = set(connection.scalars(players.order_by(learners.c.id).with_for_update(key_share=True)))
    if kept := [row for row in sums if row["player_id"] in held]:
        new = rows.insert(connection, chips)
        raised = new.on_conflict_do_update(
            index_elements=["player_id", "reason", "key"],
            set_={name: new.excluded[name] for name in ("amount", "experience", "at")},
            where=new.excluded.amount > chips.c.amount,
        )
        connection.execute(raised, kept)
