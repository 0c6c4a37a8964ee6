"""Granting one student an extension, or a mark that the teacher sets by hand."""

from dataclasses import replace
from datetime import datetime

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.extensions import carried_over, reopens, why_useless
from tutor.classroom.assignments.service.assignments import changing
from tutor.classroom.assignments.service.attempts import save_attempt
from tutor.classroom.assignments.service.student_work import locked_work
from tutor.classroom.classes.model import Student
from tutor.classroom.classes.service import Classroom
from tutor.store.models import AdjustmentRow
from tutor.text.messages import RefusedError, tr


def extend(
    room: Classroom,
    assignment: Assignment,
    student: Student,
    due_at: datetime | None,
    minutes: int | None = None,
    attempts: int | None = None,
) -> None:
    """Gives a student a later due time, more minutes or more attempts, or says why it is no use."""
    attempts = attempts if assignment.content.is_quiz else None
    with changing(room, assignment.id) as session:
        before = locked_work(session, room.school.learner(student.id), assignment.id)
        granted = before.adjustment._replace(due_at=due_at, minutes=minutes, attempts=attempts)
        after = replace(before, adjustment=granted)
        after = carried_over(before, after, reopens(before.adjustment, granted))
        if reason := why_useless(before, after):
            raise RefusedError(reason)
        row = AdjustmentRow(assignment_id=assignment.id, student_id=student.id, **granted._asdict())
        session.upsert(row, AdjustmentRow.due_at, AdjustmentRow.minutes, AdjustmentRow.attempts)
        if after.attempts != before.attempts:
            save_attempt(session, student.id, before, after.attempts[-1])


def override_mark(
    room: Classroom, assignment: Assignment, student: Student, figure: float | None
) -> None:
    """Sets a student's mark, on the class's scale. None goes back to the one that they earned."""
    scale = room.scale
    if figure is not None and not scale.bottom <= figure <= scale.top:
        text = tr("A mark is a number from {low} to {high}.", low=scale.bottom, high=scale.top)
        raise RefusedError(text)
    mark = None if figure is None else figure / scale.top
    row = AdjustmentRow(assignment_id=assignment.id, student_id=student.id, mark=mark)
    with changing(room, assignment.id) as session:
        session.upsert(row, AdjustmentRow.mark)
