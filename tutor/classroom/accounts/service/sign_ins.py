"""Who is signed in. A sign-in is a stored row, so that it can be taken away."""

import secrets
from datetime import datetime, timedelta

from tutor.classroom.classes.model.person import Person
from tutor.learners import event_log as queries
from tutor.learners.account import Account
from tutor.learners.school import School
from tutor.store import models, rows
from tutor.store.session import Session

SHARED_DEVICE = timedelta(hours=12)
OWN_DEVICE = timedelta(days=180)
STUDENT_IDLE, TEACHER_IDLE = timedelta(minutes=30), timedelta(minutes=60)
_SLACK = timedelta(minutes=1)  # so that use is stored once a minute at most


def _idle(student: str | None) -> timedelta:
    return STUDENT_IDLE if student else TEACHER_IDLE


def _expiry(now: datetime, idle: timedelta, longest_until: datetime) -> datetime:
    return min(now + idle + _SLACK, longest_until)


def add_sign_in(school: School, connection: Session, own_device: bool, **who: str) -> str:
    """Returns the token for the browser; only its keyed hash is stored."""
    token, now = secrets.token_urlsafe(24), school.clock()
    longest = None if own_device else now + SHARED_DEVICE
    expires = _expiry(now, _idle(who.get("student_id")), longest) if longest else now + OWN_DEVICE
    queries.remove_expired_sign_ins(connection, now)
    row = {"id": school.derive("sign-in", token), "expires_at": expires, "longest_until": longest}
    rows.add(connection, models.sign_ins, {**row, **who})
    return token


def sign_in_teacher(school: School, teacher: str, own_device: bool) -> str:
    with school.database.writing() as connection:
        return add_sign_in(school, connection, own_device, teacher_id=teacher)


def sign_out(school: School, account: Account) -> None:
    with school.database.writing() as connection:
        rows.remove(connection, models.sign_ins, id=account.sign_in)


def note_use(school: School, account: Account) -> None:
    """Puts off the end of a shared device's sign-in."""
    now = school.clock()
    with school.database.reading() as connection:
        row = rows.find(connection, models.sign_ins, id=account.sign_in)
    if row and account.idle and now < row.expires_at < min(now + account.idle, row.longest_until):
        with school.database.writing() as connection:
            later = {"expires_at": _expiry(now, account.idle, row.longest_until)}
            rows.change(connection, models.sign_ins, later, id=row.id)


def find_account(school: School, token: str) -> Account | None:
    with school.database.reading() as connection:
        row = rows.find(connection, models.sign_ins, id=school.derive("sign-in", token))
        if row is None or row.expires_at <= school.clock():
            return None
        idle = _idle(row.student_id) if row.longest_until else None
        if row.teacher_id:
            teacher = rows.find(connection, models.teachers, id=row.teacher_id)
            return Account(row.id, teacher.id, teacher.name, idle=idle) if teacher else None
        student = rows.find(connection, models.students, id=row.student_id)
    if student is None:
        return None
    return Account(
        row.id, student.id, Person.from_stored(student.person).shown, student.class_id, idle
    )
