"""Reading assignments and the work done on them, within someone else's transaction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import datetime
from itertools import starmap
from typing import Any

from sqlalchemy import Row

from tutor.classroom.assignments.model.assignment import (
    Assignment,
    AssignmentSettings,
    Counts,
    Solutions,
)
from tutor.classroom.assignments.model.attempts import Adjustment, Attempt, ItemResult, StudentWork
from tutor.classroom.assignments.model.content import parse_content
from tutor.learners import event_log as queries
from tutor.store import models, rows
from tutor.store.errors import NotFoundError
from tutor.store.session import Session


def _assignment(row: Row[Any]) -> Assignment:
    settings = {field.name: getattr(row, field.name) for field in fields(AssignmentSettings)}
    settings.update(counts=Counts(row.counts), solutions=Solutions(row.solutions))
    return Assignment(
        row.id, parse_content(row.plan), AssignmentSettings(**settings), frozenset(row.voided)
    )


def read_assignments(connection: Session, **where: object) -> list[Assignment]:
    """Oldest first."""
    found = rows.find_all(connection, models.assignments, **where)
    return [_assignment(row) for row in sorted(found, key=lambda row: (row.created_at, row.title))]


def _works(
    connection: Session,
    assignments: Sequence[Assignment],
    students: Sequence[str],
    now: datetime,
) -> list[list[StudentWork]]:
    where = {"assignment_id": [given.id for given in assignments], "student_id": list(students)}
    attempts: defaultdict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for assignment, student, *times, results, paused in rows.find_all(
        connection, models.attempts, **where
    ):
        attempt = Attempt._make((*times, [*starmap(ItemResult, results)], paused))
        attempts[assignment, student].append(attempt)
    granted = {
        (assignment, student): Adjustment(*rest)
        for assignment, student, *rest in rows.find_all(connection, models.adjustments, **where)
    }
    first_due = min((a.settings.due_at for a in assignments if a.settings.due_at), default=now)
    enrolled = queries.created_after(connection, students, first_due) if first_due < now else {}
    nothing = Adjustment()
    return [
        [
            StudentWork(
                a, granted.get((a.id, s), nothing), sorted(attempts[a.id, s]), now, enrolled.get(s)
            )
            for s in students
        ]
        for a in assignments
    ]


def read_works(
    connection: Session,
    assignments: Sequence[Assignment],
    students: Sequence[str],
    now: datetime,
) -> list[list[StudentWork]]:
    """By assignment, then by student."""
    past = {a.id: a for a in assignments if a.settings.past_due(now)}
    granted = rows.find_all(connection, models.adjustments, assignment_id=[*past]) if past else ()
    extended: defaultdict[str, list[str]] = defaultdict(list)
    for one in granted:
        if one.due_at and one.due_at > now:
            extended[one.assignment_id].append(one.student_id)
    running = {
        key
        for key, others in extended.items()
        if any(work.open for work in _works(connection, [past[key]], others, now)[0])
    }
    return [
        [replace(w, extension_runs=True) if w.assignment.id in running else w for w in works]
        for works in _works(connection, assignments, students, now)
    ]


def read_work(connection: Session, assignment: str, student: str, now: datetime) -> StudentWork:
    """Only of a student of that assignment's class."""
    row = rows.find(connection, models.students, id=student)
    found = read_assignments(connection, id=assignment, class_id=row.class_id) if row else []
    if not found:
        raise NotFoundError
    return read_works(connection, found, [student], now)[0][0]
