"""The ledger of chips: purses, what tables take and pay, and what study earns.

No balance is stored: a purse is the sum of its rows. A table's rows are written in the transaction
that changes the table, and a player, reason and key are unique, so nothing is paid twice. Chips
leave a purse only under its room's lock, so one that has been checked cannot fall short.

Study's pay is worked out from the activities that the store has noted as unpaid, so no lesson knows
of chips. An answer is paid once its mark may be known, so that a purse gives no mark away.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import starmap
from math import ceil
from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, func, select, tuple_, update
from sqlalchemy.orm import aliased

from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.service.attempts import QUESTIONS, activity_name
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.course.model.lessons import LESSONS
from tutor.learners.learner import Learner
from tutor.match.model.events import LOADED
from tutor.multiplayer.chips import model
from tutor.multiplayer.chips.model import ANSWER, FEE, LESSON, PAY, ChipTransfer, Purse
from tutor.questions.model.written import WRITTEN_KINDS
from tutor.store.models import AssignmentRow, ChipRow, EventRow, LearnerRow, UnpaidRow
from tutor.store.session import Session
from tutor.study.service.answer_history import EXAM, PLACEMENT
from tutor.study.service.progress import (
    finishes_lesson,
    guided_name,
    is_done_here,
    lessons_done,
    quiz_name,
)
from tutor.text.messages import Message, RefusedError, joined, tr, trn

_ASSIGNED = "work/"
_LESSON_OF = {name(slug): slug for slug in LESSONS for name in (quiz_name, guided_name)}
# Built once, as every redraw of a lobby with chips runs them.
_IS_DUE = UnpaidRow.learner_id.in_(bindparam("players")) & (UnpaidRow.due_at <= bindparam("now"))
_DUE = select(UnpaidRow).where(_IS_DUE)
_PAID = select(ChipRow.player_id, ChipRow.reason, ChipRow.key).where(
    ChipRow.player_id.in_(bindparam("players")), ChipRow.reason.in_(bindparam("reasons"))
)
_TOTALS = (
    select(ChipRow.player_id, func.sum(ChipRow.amount), func.sum(ChipRow.experience))
    .where(ChipRow.player_id.in_(bindparam("players")))
    .group_by(ChipRow.player_id)
)
# Run for many rows at once: PostgreSQL refuses an IN with as many keys as a big class can have.
_AS_SEEN = (
    UnpaidRow.learner_id == bindparam("who"),
    UnpaidRow.activity == bindparam("what"),
    UnpaidRow.stamp == bindparam("seen"),
)


def read_purses(session: Session, players: Collection[str]) -> dict[str, Purse]:
    """Each player's purse, without what study has earned since `collect` last paid them."""
    totals = session.execute(_TOTALS, {"players": list(players)})
    found = {player: Purse(held, points) for player, held, points in totals}
    return {player: found.get(player, Purse()) for player in players}


def read_purse(session: Session, player: str, waived: bool = False) -> Purse:
    return read_purses(session, [player])[player]._replace(waived=waived)


def read_payout(session: Session, player: str, table: str) -> model.Payout:
    own = session.find_all(ChipRow, ChipRow.player_id == player, ChipRow.key == table)
    amounts = {row.reason: row.amount for row in own}
    received = amounts.get(model.WON, 0) + amounts.get(model.RETURNED, 0)
    return model.Payout(-amounts.get(model.STAKE, 0), received, sum(row.experience for row in own))


def enter(session: Session, table: str, transfers: Iterable[ChipTransfer], now: datetime) -> None:
    """Store what goes into or out of a table's pot. With no stake, that is nothing."""
    row = partial(ChipRow, match_id=table, key=table, at=now)
    rows = (
        row(player_id=player, reason=reason, amount=amount, experience=experience)
        for player, reason, amount, experience in transfers
        if amount
    )
    session.insert(*rows)


def _short_of(missing: int, cause: Message) -> RefusedError:
    remedy = trn(
        "{n} right answer in a lesson or the daily review makes up the difference.",
        "{n} right answers in lessons or the daily review make up the difference.",
        ceil(missing / PAY[ANSWER].chips),
    )
    return RefusedError(joined(cause, remedy))


def check_stake(session: Session, player: str, stake: int) -> None:
    if stake and (held := read_purse(session, player).chips) < stake:
        cause = tr("The stake is {stake} chips, and you have {held}.", stake=stake, held=held)
        raise _short_of(stake - held, cause)


def charge_fee(session: Session, host: str, pot: model.Pot, waived: bool, now: datetime) -> None:
    """Take the fee for a special table, from a host who has the level and the stake besides."""
    purse = read_purse(session, host, waived)
    if not purse.may_create_special:
        raise RefusedError(model.level_needed(purse))
    if purse.chips < (cost := pot.stake + FEE):
        cause = tr("The stake and the fee come to {cost} chips, and you have {held}.")
        raise _short_of(cost - purse.chips, cause.given(cost=cost, held=purse.chips))
    # By way of the pot, so that all a table has taken is found by its id.
    paid = ChipTransfer(host, model.PAID_FEE, -FEE), ChipTransfer(None, model.PAID_FEE, FEE)
    enter(session, pot.table, paid, now)


def refund(session: Session, table: str, now: datetime) -> None:
    """Give back all that a table has taken, the fee too."""
    back = {model.STAKE: model.RETURNED, model.PAID_FEE: model.FEE_RETURNED}
    taken = session.find_all(ChipRow, ChipRow.match_id == table)
    returned = (ChipTransfer(row.player_id, back[row.reason], -row.amount) for row in taken)
    enter(session, table, returned, now)


class _Earned(NamedTuple):
    player: str
    reason: str
    key: str
    times: int = 1  # in all, with those that have been paid


def _right_answers(session: Session, players: list[str], now: datetime) -> list[_Earned]:
    """Of unpaid activities that were not assigned. A test's count once a result follows them.

    A teacher's own question earns nothing here, since it can be answered again and again.
    Nor does an answer from a progress file, which anyone can write.
    """
    later, whose = aliased(EventRow), (EventRow.learner_id, EventRow.activity)
    closed = exists().where(
        later.learner_id == EventRow.learner_id,
        later.activity == EventRow.activity,
        later.position > EventRow.position,
        later.kind == "result",
    )
    unassigned = ~UnpaidRow.activity.startswith(_ASSIGNED)
    unpaid = select(UnpaidRow.learner_id, UnpaidRow.activity).where(_IS_DUE, unassigned)
    # A round that a progress code copied, and that went on at both devices, has its start twice.
    answers = (
        select(*whose, EventRow.at, EventRow.data["question"].as_string())
        .distinct()
        .where(tuple_(*whose).in_(unpaid), EventRow.kind == "answer")
        .where(EventRow.data["correct"].as_boolean())
        .where(EventRow.data[LOADED].as_boolean().is_not(True))
        .where(
            func.coalesce(EventRow.data["question", "kind"].as_string(), "").not_in(WRITTEN_KINDS)
        )
        .where(EventRow.activity.not_in([PLACEMENT, EXAM]) | closed)
        .subquery()
    )
    each = answers.c.learner_id, answers.c.activity
    query = select(*each, func.count()).group_by(*each)
    counts = session.execute(query, {"players": players, "now": now})
    return [_Earned(player, ANSWER, activity, right) for player, activity, right in counts]


def _works(
    session: Session, due: Sequence[UnpaidRow], now: datetime
) -> Iterator[tuple[StudentWork, list[UnpaidRow]]]:
    """Each student's work on each assignment, with its activities that are due."""
    found = defaultdict[str, defaultdict[str, list[UnpaidRow]]](lambda: defaultdict(list))
    for one in due:
        if one.activity.startswith(_ASSIGNED):
            found[one.activity.split("/")[1]][one.learner_id].append(one)
    for assignment in read_assignments(session, AssignmentRow.id.in_(found)) if found else ():
        students = found[assignment.id]
        (works,) = read_works(session, [assignment], list(students), now)
        yield from zip(works, students.values(), strict=True)


def _earned_by(work: StudentWork, player: str) -> Iterator[_Earned]:
    """A mark that they may not know yet is left out, until they may."""
    plan = work.assignment.content
    for attempt in work.attempts:
        shown = set(range(len(plan.slots))) - work.withheld(attempt)
        right = sum(result.item in shown and result.credit > 0 for result in attempt.results)
        activity = activity_name(work.assignment.id, attempt.number, QUESTIONS)
        yield _Earned(player, ANSWER, activity, right)
        if plan.lesson in LESSONS and finishes_lesson(work, attempt):
            yield _Earned(player, LESSON, plan.lesson)


def _may_pay_more(work: StudentWork) -> bool:
    """With no further answer: once its marks are shown, or if a void item makes it a pass."""
    return any(
        work.withheld(attempt)
        or (work.assignment.content.lesson and not finishes_lesson(work, attempt))
        for attempt in work.attempts
    )


def _next_change(work: StudentWork) -> datetime | None:
    """When time alone may next show its marks. With None, it waits for the teacher."""
    times = [work.settings.due_at, work.due_at, *map(work.cutoff, work.attempts)]
    if work.extension_runs:
        times.append(work.now + timedelta(minutes=1))
    return min((time for time in times if time and time > work.now), default=None)


def _pay_up_to(session: Session, earned: set[_Earned], now: datetime) -> None:
    """Add each row, or raise it to its new amount. A player who has been erased gets none."""
    players = select(LearnerRow.id).where(LearnerRow.id.in_({each.player for each in earned}))
    held = set(session.scalars(players.order_by(LearnerRow.id).with_for_update(key_share=True)))
    sums = [
        {"player_id": player, "reason": reason, "key": key, "at": now}
        | {"amount": times * PAY[reason].chips, "experience": times * PAY[reason].experience}
        for player, reason, key, times in earned
        if player in held
    ]
    new = session.insert_into(ChipRow)
    raised = new.on_conflict_do_update(
        index_elements=[ChipRow.player_id, ChipRow.reason, ChipRow.key],
        set_={f: new.excluded[f.key] for f in (ChipRow.amount, ChipRow.experience, ChipRow.at)},
        where=new.excluded.amount > ChipRow.amount,
    )
    if sums:
        session.execute(raised, sums)


def mark_paid(
    session: Session, due: Sequence[UnpaidRow], put_off: Mapping[UnpaidRow, datetime | None]
) -> None:
    """Forget what is paid and put off the rest. A row with a newer stamp stays as it is."""
    seen = {one: {"who": one.learner_id, "what": one.activity, "seen": one.stamp} for one in due}
    if paid := [seen[one] for one in due if one not in put_off]:
        session.bare.execute(delete(UnpaidRow).where(*_AS_SEEN), paid)
    if waiting := [{**seen[one], "due_at": until} for one, until in put_off.items()]:
        session.bare.execute(update(UnpaidRow).where(*_AS_SEEN), waiting)


def collect(*learners: Learner) -> None:
    """Pay whatever they have earned and not been paid. With nothing new, it writes nothing."""
    if not learners:
        return
    database, now, players = learners[0].database, learners[0].clock(), [x.id for x in learners]
    put_off: dict[UnpaidRow, datetime | None] = {}
    with database.reading() as session:
        due = session.scalars(_DUE, {"players": players, "now": now}).all()
        asked = {"players": players, "reasons": [model.WELCOME, LESSON] if due else [model.WELCOME]}
        paid = set(starmap(_Earned, session.execute(_PAID, asked)))
        earned = {_Earned(player, model.WELCOME, "") for player in players} - paid
        if not (due or earned):
            return
        earned.update(_right_answers(session, players, now))
        for work, activities in _works(session, due, now):
            earned.update(_earned_by(work, activities[0].learner_id))
            if _may_pay_more(work):
                put_off |= dict.fromkeys(activities, _next_change(work))
    studied = {_Earned(one.learner_id, LESSON, _LESSON_OF.get(one.activity, "")) for one in due}
    owed = {lesson.player for lesson in studied - paid if lesson.key}
    for learner in (each for each in learners if each.id in owed):
        done = {_Earned(learner.id, LESSON, slug) for slug in lessons_done(learner)} - paid
        earned.update(lesson for lesson in done if is_done_here(learner, lesson.key))
    with database.writing() as session:
        _pay_up_to(session, {each for each in earned if each.times}, now)
        mark_paid(session, due, put_off)
