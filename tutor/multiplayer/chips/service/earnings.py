"""What study pays. It is worked out from what learners have done, so no lesson knows of chips."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.service.attempts import QUESTIONS, activity_name
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.course.model.lessons import LESSONS
from tutor.learners.learner import Learner
from tutor.store import chip_queries, unpaid
from tutor.store.session import Session
from tutor.store.unpaid import Unpaid
from tutor.study.service.answer_history import EXAM, PLACEMENT
from tutor.study.service.progress import finishes_lesson, guided_name, lessons_done, quiz_name

WELCOME, LESSON, ANSWER = "welcome", "lesson", "answer"
_ASSIGNED = "work/"
_LESSON_OF = {name(slug): slug for slug in LESSONS for name in (quiz_name, guided_name)}


class Pay(NamedTuple):
    chips: int
    experience: int


PAY = {WELCOME: Pay(30_000, 0), LESSON: Pay(6_000, 1_000), ANSWER: Pay(500, 20)}


class _Earned(NamedTuple):
    player: str
    reason: str
    key: str
    times: int = 1  # in all, with those that have been paid


def _works(
    connection: Session, due: Sequence[Unpaid], now: datetime
) -> Iterator[tuple[StudentWork, list[Unpaid]]]:
    """One student's work on one assignment, with its activities that are due."""
    found: defaultdict[str, defaultdict[str, list[Unpaid]]] = defaultdict(lambda: defaultdict(list))
    for one in due:
        if one.activity.startswith(_ASSIGNED):
            found[one.activity.split("/")[1]][one.learner].append(one)
    for assignment in read_assignments(connection, id=list(found)) if found else ():
        students = found[assignment.id]
        (works,) = read_works(connection, [assignment], list(students), now)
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
    """When time alone may next show its marks."""
    times = [work.settings.due_at, work.due_at, *map(work.cutoff, work.attempts)]
    if work.extension_runs:
        times.append(work.now + timedelta(minutes=1))
    return min((time for time in times if time and time > work.now), default=None)


def _lessons(
    learners: Sequence[Learner], due: Sequence[Unpaid], paid: set[tuple[str, ...]]
) -> Iterator[_Earned]:
    studied = {
        one.learner
        for one in due
        if one.activity in _LESSON_OF
        and (one.learner, LESSON, _LESSON_OF[one.activity]) not in paid
    }
    for learner in learners:
        if learner.id in studied:
            yield from (_Earned(learner.id, LESSON, slug) for slug in lessons_done(learner))


def collect(*learners: Learner) -> None:
    """Pay whatever they have earned and not been paid. With nothing new, it writes nothing."""
    if not learners:
        return
    database, now, players = learners[0].database, learners[0].clock(), [x.id for x in learners]
    put_off: dict[Unpaid, datetime | None] = {}
    with database.reading() as connection:
        due = unpaid.due(connection, players, now)
        paid = chip_queries.keys_of(connection, players, [WELCOME, LESSON] if due else [WELCOME])
        earned = [_Earned(p, WELCOME, "") for p in players if (p, WELCOME, "") not in paid]
        if not (due or earned):
            return
        counts = chip_queries.right_answers(connection, players, now, [PLACEMENT, EXAM], _ASSIGNED)
        earned += (_Earned(player, ANSWER, activity, n) for player, activity, n in counts)
        for work, activities in _works(connection, due, now):
            earned += _earned_by(work, activities[0].learner)
            if _may_pay_more(work):
                put_off |= dict.fromkeys(activities, _next_change(work))
    earned += _lessons(learners, due, paid)
    sums = [
        {"player_id": player, "reason": reason, "key": key, "at": now}
        | {"amount": times * PAY[reason].chips, "experience": times * PAY[reason].experience}
        for player, reason, key, times in set(earned)
        if times
    ]
    with database.writing() as connection:
        chip_queries.pay_up_to(connection, sums)
        unpaid.settle(connection, [one for one in due if one not in put_off], put_off)
