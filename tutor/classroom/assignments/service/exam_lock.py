"""Who may have a live page: asked as one opens, and again for as long as it stays open."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from tutor.classroom.accounts.service.guest_access import guests_turned_off
from tutor.classroom.assignments.service.attempts import exam_being_sat, open_exams
from tutor.learners.account import Barred
from tutor.learners.school import School
from tutor.store import models, rows
from tutor.store.session import Session


class Pass(NamedTuple):
    learner: str
    sign_in: str | None = None  # a guest has none
    assignment: str | None = None  # if the page is an attempt at one


def _why_no_guests(connection: Session, now: datetime) -> Barred | None:
    if guests_turned_off(connection):
        return Barred.NO_GUESTS
    return Barred.GUEST_IN_EXAM if exam_being_sat(connection, now) else None


def who_is_barred(school: School, passes: Collection[Pass]) -> dict[Pass, Barred]:
    """A few queries, however many passes there are."""
    signed, now = [one for one in passes if one.sign_in], school.clock()
    with school.database.reading() as connection:
        why = _why_no_guests(connection, now) if len(signed) < len(passes) else None
        barred = {one: why for one in passes if why and not one.sign_in}
        if not signed:
            return barred
        found = rows.find_all(connection, models.sign_ins, id=[one.sign_in for one in signed])
        exams = open_exams(connection, [one.learner for one in signed], now)
    valid = {row.id for row in found if row.expires_at > now}
    sitting = {student for student, _ in exams}
    for one in signed:
        if one.sign_in not in valid:
            barred[one] = Barred.SIGNED_OUT
        elif one.learner in sitting and (one.learner, one.assignment) not in exams:
            barred[one] = Barred.IN_EXAM
    return barred
