"""Reading assignments, and the work that students have done on them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from datetime import datetime
from itertools import starmap

from sqlalchemy import select

from tutor.classroom.assignments.model.assignment import (
    Assignment,
    AssignmentSettings,
    Counts,
    Solutions,
)
from tutor.classroom.assignments.model.attempts import Adjustment, Attempt, ItemResult, StudentWork
from tutor.classroom.assignments.model.content import parse_content
from tutor.learners.learner import Learner
from tutor.store.errors import NotFoundError
from tutor.store.models import AdjustmentRow, AssignmentRow, AttemptRow, LearnerRow, StudentRow
from tutor.store.session import Condition, Session

OLDEST_FIRST = AssignmentRow.created_at, AssignmentRow.title


def as_assignment(row: AssignmentRow) -> Assignment:
    stored = {field.name: getattr(row, field.name) for field in fields(AssignmentSettings)}
    stored.update(counts=Counts(row.counts), solutions=Solutions(row.solutions))
    settings = AssignmentSettings(**stored)
    return Assignment(row.id, parse_content(row.plan), settings, frozenset(row.voided))


def read_assignments(session: Session, *where: Condition) -> list[Assignment]:
    """The assignments whose rows meet the conditions, oldest first."""
    rows = session.scalars(select(AssignmentRow).where(*where).order_by(*OLDEST_FIRST))
    return [*map(as_assignment, rows)]


def _attempts(
    session: Session, ids: Collection[str], students: Collection[str]
) -> dict[tuple[str, str], list[Attempt]]:
    """By assignment and student. A gradebook reads thousands, so it takes columns and not rows."""
    row, found = AttemptRow, defaultdict(list)
    times = row.started_at, row.touched_at, row.finished_at
    query = select(row.assignment_id, row.student_id, row.number, *times, row.results, row.paused_s)
    query = query.where(row.assignment_id.in_(ids), row.student_id.in_(students))
    for key, student, number, began, touched, ended, results, paused in session.execute(query):
        earned = [*starmap(ItemResult, results)]
        found[key, student].append(Attempt(number, began, touched, ended, earned, paused))
    return found


def _works(
    session: Session, assignments: Sequence[Assignment], students: Sequence[str], now: datetime
) -> list[list[StudentWork]]:
    ids, nothing = [one.id for one in assignments], Adjustment()
    attempts = _attempts(session, ids, students)
    theirs = AdjustmentRow.assignment_id.in_(ids), AdjustmentRow.student_id.in_(students)
    granted = {
        (row.assignment_id, row.student_id): Adjustment(
            row.due_at, row.minutes, row.attempts, row.mark
        )
        for row in session.find_all(AdjustmentRow, *theirs)
    }
    first_due = min(filter(None, (one.settings.due_at for one in assignments)), default=now)
    enrolled: dict[str, datetime] = {}
    if first_due < now:
        since = LearnerRow.id.in_(students), LearnerRow.created_at > first_due
        enrolled = {row.id: row.created_at for row in session.find_all(LearnerRow, *since)}

    def work(assignment: Assignment, student: str) -> StudentWork:
        key = assignment.id, student
        made = sorted(attempts.get(key, ()))
        return StudentWork(assignment, granted.get(key, nothing), made, now, enrolled.get(student))

    return [[work(assignment, student) for student in students] for assignment in assignments]


def read_works(
    session: Session, assignments: Sequence[Assignment], students: Sequence[str], now: datetime
) -> list[list[StudentWork]]:
    """These students' work, by assignment and then by student."""
    past = {one.id: one for one in assignments if one.settings.past_due(now)}
    extended: defaultdict[str, list[str]] = defaultdict(list)
    later = AdjustmentRow.assignment_id.in_(past), AdjustmentRow.due_at > now
    for row in session.find_all(AdjustmentRow, *later) if past else ():
        extended[row.assignment_id].append(row.student_id)
    running = {
        key
        for key, others in extended.items()
        if any(work.open for work in _works(session, [past[key]], others, now)[0])
    }
    return [
        [replace(w, extension_runs=True) if w.assignment.id in running else w for w in works]
        for works in _works(session, assignments, students, now)
    ]


def all_work(learner: Learner) -> list[StudentWork]:
    """A student's work on each assignment of their class, oldest first. A guest has none."""
    with learner.database.reading() as session:
        student = session.get(StudentRow, learner.id)
        if student is None:
            return []
        found = read_assignments(session, AssignmentRow.class_id == student.class_id)
        return [work for (work,) in read_works(session, found, [learner.id], learner.clock())]


def _own_work(
    session: Session, student: StudentRow | None, row: AssignmentRow | None, now: datetime
) -> StudentWork:
    if not (student and row and student.class_id == row.class_id):
        raise NotFoundError
    return read_works(session, [as_assignment(row)], [student.id], now)[0][0]


def one_work(learner: Learner, assignment: str) -> StudentWork:
    """A student's work on one assignment. Another class's is not found."""
    with learner.database.reading() as session:
        student, row = session.get(StudentRow, learner.id), session.get(AssignmentRow, assignment)
        return _own_work(session, student, row, learner.clock())


def locked_work(session: Session, learner: Learner, assignment: str) -> StudentWork:
    """As `one_work`, but neither the student nor their teacher can change it until the commit."""
    student = session.lock(StudentRow, StudentRow.id == learner.id)
    row = session.lock(AssignmentRow, AssignmentRow.id == assignment, shared=True)
    return _own_work(session, student, row, learner.clock())
