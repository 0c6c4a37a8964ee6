"""What a teacher does to a class's assignments."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime
from itertools import count
from typing import Any

from tutor.classroom.assignments.model.assignment import (
    NUMBERED,
    REST_OF_MINUTE,
    Assignment,
    AssignmentSettings,
    Solutions,
    read_title,
)
from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.model.content import AssignmentContent, format_content
from tutor.classroom.assignments.model.extensions import carried_over, reopens, why_useless
from tutor.classroom.assignments.service.attempts import activity_prefix, locked_work, save_attempt
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.students import Student
from tutor.learners import event_log, feeds
from tutor.store import models, rows, unpaid
from tutor.store.errors import NotFoundError
from tutor.store.session import Session
from tutor.text.messages import SOURCE_LANGUAGE, RefusedError, say, tr
from tutor.text.names import tidy

TITLE = tr("Title")
_PASSED = tr("That due time has already passed. To end it for everyone, use “Close it now”.")


def assignments_of(room: Classroom) -> list[Assignment]:
    with room.school.database.reading() as connection:
        return read_assignments(connection, class_id=room.id)


def _find(connection: Session, room: Classroom, assignment: str) -> Assignment:
    for found in read_assignments(connection, class_id=room.id, id=assignment):
        return found
    raise NotFoundError


def find_assignment(room: Classroom, assignment: str) -> Assignment:
    with room.school.database.reading() as connection:
        return _find(connection, room, assignment)


def checked_settings(
    settings: AssignmentSettings, content: AssignmentContent
) -> AssignmentSettings:
    """As they will be applied."""
    if (
        settings.opens_at
        and settings.due_at
        and settings.due_at <= settings.opens_at + REST_OF_MINUTE
    ):
        raise RefusedError(tr("It must open before it is due."))
    if settings.solutions is Solutions.DUE and not settings.due_at:
        raise RefusedError(tr("Solutions cannot wait for a due time unless there is one."))
    exam = settings.exam and not content.lesson
    return replace(
        settings,
        title=tidy(settings.title, TITLE),
        attempts=settings.attempts if content.is_quiz else 1,  # only a deal's first play counts
        exam=exam,
        hints=settings.hints and not exam,
        solutions=Solutions.AUTO
        if exam and settings.solutions is Solutions.EACH
        else settings.solutions,
    )


def _columns(
    connection: Session, room: Classroom, key: str, settings: AssignmentSettings
) -> dict[str, object]:
    """Titles head the gradebook's columns, so no two are alike, in whatever language."""

    def gist(title: str) -> str:
        return say(read_title(title), SOURCE_LANGUAGE).casefold()

    others = rows.find_all(connection, models.assignments, class_id=room.id)
    taken = {gist(row.title) for row in others if row.id != key}
    titles = (settings.title if n == 1 else f"{settings.title}{NUMBERED}{n}" for n in count(1))
    return asdict(replace(settings, title=next(t for t in titles if gist(t) not in taken)))


@contextmanager
def _changing(room: Classroom, assignment: str) -> Iterator[Session]:
    """A transaction that the class's pages and the live grid hear of. It may reopen an exam."""
    with room.school.database.writing() as connection:
        yield connection
        unpaid.look_again(connection, activity_prefix(assignment))
        feeds.announce(connection, [feeds.CLASS + room.id, feeds.WORK + assignment, feeds.DOOR])


def assign(
    room: Classroom, request: str, content: AssignmentContent, settings: AssignmentSettings
) -> str:
    """The same `request` for the same work again makes no second assignment."""
    settings, now = checked_settings(settings, content), room.school.clock()
    if settings.past_due(now):
        raise RefusedError(tr("That due time has already passed."))
    key = room.school.derive(
        "assignment", f"{room.id}/{request}/{settings}/{format_content(content)}"
    )[:12]
    with _changing(room, key) as connection:
        room.lock(connection)
        if not rows.find(connection, models.assignments, id=key):
            row = {"id": key, "class_id": room.id, "plan": format_content(content), "voided": []}
            columns = _columns(connection, room, key, settings)
            rows.add(connection, models.assignments, {**row, **columns, "created_at": now})
    return key


def _save_clock(connection: Session, student: str, before: StudentWork, after: StudentWork) -> None:
    if after.attempts != before.attempts:
        save_attempt(connection, student, before, after.attempts[-1])


def revise(
    room: Classroom,
    assignment: Assignment,
    content: AssignmentContent,
    settings: AssignmentSettings,
) -> None:
    settings = checked_settings(settings, content)
    with _changing(room, assignment.id) as connection:
        room.lock(connection)
        rows.lock(connection, models.assignments, id=assignment.id)
        values = _columns(connection, room, assignment.id, settings)
        if content != assignment.content:
            if rows.find(connection, models.attempts, assignment_id=assignment.id):
                raise RefusedError(tr("Someone has begun, so the house rules cannot change."))
            values["plan"] = format_content(content)
        old, students = _find(connection, room, assignment.id), room.student_ids(connection)
        now = room.school.clock()
        if settings.past_due(now) and not (old.settings.past_due(now) or settings.late_work):
            raise RefusedError(_PASSED)
        (works,) = read_works(connection, [old], students, now)
        for student, before in zip(students, works, strict=True):
            after = replace(before, assignment=replace(old, settings=settings))
            _save_clock(connection, student, before, carried_over(before, after))
        rows.change(connection, models.assignments, values, id=assignment.id)


def close_now(room: Classroom, assignment: Assignment) -> None:
    """Extensions run on."""
    with _changing(room, assignment.id) as connection:
        # The lock comes first, or an answer saved in between would be late.
        rows.lock(connection, models.assignments, id=assignment.id)
        now, settings = room.school.clock(), _find(connection, room, assignment.id).settings
        values = {"due_at": min(settings.due_at or now, now), "late_work": False}
        if settings.opens_at and settings.opens_at > now:
            values["opens_at"] = None
        rows.change(connection, models.assignments, values, id=assignment.id)


def set_void(room: Classroom, assignment: Assignment, item: int, void: bool) -> None:
    """The answers are kept, so it can be undone."""
    if item not in range(assignment.content.size):
        raise NotFoundError
    with _changing(room, assignment.id) as connection:
        room.lock(connection)
        before = _find(connection, room, assignment.id).voided
        voided = sorted(before | {item} if void else before - {item})
        rows.change(connection, models.assignments, {"voided": voided}, id=assignment.id)


def delete_assignment(room: Classroom, assignment: Assignment) -> None:
    with _changing(room, assignment.id) as connection:
        rows.remove(connection, models.assignments, id=assignment.id)
        prefix = activity_prefix(assignment.id)
        event_log.remove_activities(connection, room.student_ids(connection), prefix)


def _adjust(
    connection: Session, assignment: Assignment, student: Student, **values: object
) -> None:
    key = {"assignment_id": assignment.id, "student_id": student.id}
    rows.put(connection, models.adjustments, values, **key)


def override_mark(
    room: Classroom, assignment: Assignment, student: Student, figure: float | None
) -> None:
    """`figure` is on the class's scale. None goes back to the mark that was earned."""
    scale = room.scale
    if figure is not None and not scale.bottom <= figure <= scale.top:
        text = tr("A mark is a number from {low} to {high}.", low=scale.bottom, high=scale.top)
        raise RefusedError(text)
    with _changing(room, assignment.id) as connection:
        mark = None if figure is None else figure / scale.top
        _adjust(connection, assignment, student, mark=mark)


def extend(
    room: Classroom,
    assignment: Assignment,
    student: Student,
    due_at: datetime | None,
    minutes: int | None = None,
    attempts: int | None = None,
) -> None:
    """It reopens an unfinished attempt, with its clock where it had stopped, or says why not."""
    learner = room.school.learner(student.id)
    attempts = attempts if assignment.content.is_quiz else None
    granted: dict[str, Any] = {"due_at": due_at, "minutes": minutes, "attempts": attempts}
    with _changing(room, assignment.id) as connection:
        before = locked_work(connection, learner, assignment.id)
        after = replace(before, adjustment=before.adjustment._replace(**granted))
        after = carried_over(before, after, reopens(before.adjustment, after.adjustment))
        if reason := why_useless(before, after):
            raise RefusedError(reason)
        _adjust(connection, assignment, student, **granted)
        _save_clock(connection, student.id, before, after)
