"""Who may not study just now: a student in an exam, guests during one, and the signed out."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from tutor.classroom.accounts.service import guests_turned_off
from tutor.classroom.assignments.model.attempts import ABANDONED, StudentWork
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.learners.account import Barred
from tutor.learners.school import School
from tutor.store.models import AssignmentRow, AttemptRow, SignInRow
from tutor.store.session import Condition, Session


class Pass(NamedTuple):
    """Who asks for a page, and by what right."""

    learner: str
    sign_in: str | None = None  # a guest has none
    assignment: str | None = None  # if the page is an attempt at one


def _exams(session: Session, now: datetime, which: Condition) -> dict[tuple[str, str], StudentWork]:
    """By student and exam, the work with an attempt not handed in. Its time may have run out."""
    exams = select(AssignmentRow.id).where(AssignmentRow.exam)
    unfinished = AttemptRow.assignment_id.in_(exams), AttemptRow.finished_at.is_(None)
    query = select(AttemptRow.student_id, AttemptRow.assignment_id).where(*unfinished, which)
    pairs = session.execute(query).all()
    if not pairs:
        return {}
    found = read_assignments(session, AssignmentRow.id.in_({exam for _, exam in pairs}))
    students = list({student for student, _ in pairs})
    return {
        (student, work.assignment.id): work
        for works in read_works(session, found, students, now)
        for student, work in zip(students, works, strict=True)
    }


def open_exams(session: Session, students: Collection[str], now: datetime) -> set[tuple[str, str]]:
    """Each of these students who has an exam under way, with its assignment."""
    works = _exams(session, now, AttemptRow.student_id.in_(students))
    return {pair for pair, work in works.items() if work.under_way}


def exam_being_sat(session: Session, now: datetime) -> bool:
    """Whether anyone, in any class, is sitting an exam that they have not abandoned."""
    works = _exams(session, now, AttemptRow.touched_at >= now - ABANDONED)
    return any(work.being_sat for work in works.values())


def _why_no_guests(session: Session, now: datetime) -> Barred | None:
    if guests_turned_off(session):
        return Barred.NO_GUESTS
    return Barred.GUEST_IN_EXAM if exam_being_sat(session, now) else None


def who_is_barred(school: School, passes: Collection[Pass]) -> dict[Pass, Barred]:
    """Those of the passes that are barred, and why. It takes a few queries for any number."""
    signed, now = [one for one in passes if one.sign_in], school.clock()
    with school.database.reading() as session:
        why = _why_no_guests(session, now) if len(signed) < len(passes) else None
        barred = {one: why for one in passes if why and not one.sign_in}
        if not signed:
            return barred
        held = SignInRow.id.in_([one.sign_in for one in signed])
        valid = set(session.scalars(select(SignInRow.id).where(held, SignInRow.expires_at > now)))
        exams = open_exams(session, [one.learner for one in signed], now)
    sitting = {student for student, _ in exams}
    for one in signed:
        if one.sign_in not in valid:
            barred[one] = Barred.SIGNED_OUT
        elif one.learner in sitting and (one.learner, one.assignment) not in exams:
            barred[one] = Barred.IN_EXAM
    return barred
