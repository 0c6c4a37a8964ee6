"""Who is signed in and for how long, and whether guests, who are not, may come in."""

import secrets
from datetime import datetime, timedelta

from tutor.classroom.accounts.model.person import Person
from tutor.learners import feeds
from tutor.learners.account import Account
from tutor.learners.school import School
from tutor.store.models import SettingRow, SignInRow, StudentRow, TeacherRow
from tutor.store.session import Session

OWN_DEVICE = timedelta(days=180)  # with "keep me signed in"
# A shared computer passes to the next class, so there it ends when idle, and with the school day.
SHARED_DEVICE = timedelta(hours=12)
STUDENT_IDLE, TEACHER_IDLE = timedelta(minutes=30), timedelta(minutes=60)
_SLACK = timedelta(minutes=1)  # so that use is stored once a minute at most
_GUESTS = "guests"


def _idle(student: str | None) -> timedelta:
    return STUDENT_IDLE if student else TEACHER_IDLE


def _expiry(now: datetime, idle: timedelta, longest_until: datetime) -> datetime:
    return min(now + idle + _SLACK, longest_until)


def add_sign_in(
    school: School,
    session: Session,
    own_device: bool,
    *,
    teacher: str | None = None,
    student: str | None = None,
) -> str:
    """Signs someone in, and returns the token for their browser. Only its keyed hash is stored."""
    token, now = secrets.token_urlsafe(24), school.clock()
    longest = None if own_device else now + SHARED_DEVICE
    sign_in = SignInRow(
        id=school.derive("sign-in", token),
        teacher_id=teacher,
        student_id=student,
        expires_at=_expiry(now, _idle(student), longest) if longest else now + OWN_DEVICE,
        longest_until=longest,
    )
    session.remove(SignInRow, SignInRow.expires_at <= now)
    session.insert(sign_in)
    return token


def sign_in_teacher(school: School, teacher: str, own_device: bool) -> str:
    with school.database.writing() as session:
        return add_sign_in(school, session, own_device, teacher=teacher)


def sign_out(school: School, account: Account) -> None:
    """Ends this sign-in, and none of the account's others."""
    with school.database.writing() as session:
        session.remove(SignInRow, SignInRow.id == account.sign_in)


def note_use(school: School, account: Account) -> None:
    """Puts off the end of a shared device's sign-in."""
    now, idle = school.clock(), account.idle
    with school.database.reading() as session:
        row = session.get(SignInRow, account.sign_in)
    if (
        row
        and idle
        and row.longest_until
        and now < row.expires_at < min(now + idle, row.longest_until)
    ):
        later = _expiry(now, idle, row.longest_until)
        with school.database.writing() as session:
            session.update(SignInRow, {SignInRow.expires_at: later}, SignInRow.id == row.id)


def find_account(school: School, token: str) -> Account | None:
    """Whose a browser's token is, unless its sign-in has ended."""
    with school.database.reading() as session:
        row = session.get(SignInRow, school.derive("sign-in", token))
        if row is None or row.expires_at <= school.clock():
            return None
        idle = _idle(row.student_id) if row.longest_until else None
        if row.teacher_id:
            teacher = session.get(TeacherRow, row.teacher_id)
            return Account(row.id, teacher.id, teacher.name, idle=idle) if teacher else None
        student = session.get(StudentRow, row.student_id)
    if student is None:
        return None
    name = Person.from_stored(student.person).shown
    return Account(row.id, student.id, name, student.class_id, idle)


def guests_turned_off(session: Session) -> bool:
    return bool(session.find(SettingRow, SettingRow.name == _GUESTS, SettingRow.value == "off"))


def guests_welcome(school: School) -> bool:
    with school.database.reading() as session:
        return not guests_turned_off(session)


def welcome_guests(school: School, welcome: bool) -> None:
    """Turns guests on or off, for the whole server and its open pages."""
    with school.database.writing() as session:
        session.upsert(SettingRow(name=_GUESTS, value="on" if welcome else "off"), SettingRow.value)
        feeds.announce(session, [feeds.DOOR])
