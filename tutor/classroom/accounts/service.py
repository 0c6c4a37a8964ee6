"""Teachers' passwords and invitations, who is signed in, and the codes that people type."""

import hmac
import secrets
import threading
import unicodedata
from contextlib import suppress
from datetime import timedelta

from tutor.classroom.accounts.model import Person
from tutor.learners import feeds
from tutor.learners.account import Account
from tutor.learners.school import School
from tutor.store.errors import ConflictError
from tutor.store.models import SettingRow, SignInRow, StudentRow, TeacherRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr
from tutor.text.names import tidy

MIN_PASSWORD, MAX_PASSWORD = 8, 200
LOGIN = tr("User name")
_HASHING = threading.Semaphore(2)  # each takes 64 MB

INVITATION_DAYS = 7
_FIRST = "first"
USED_LINK = tr("This link has been used, or has expired. Ask a teacher for a new invitation.")

OWN_DEVICE = timedelta(days=180)  # with "keep me signed in"
# A shared computer passes to the next class, so there it ends when idle, and with the school day.
SHARED_DEVICE = timedelta(hours=12)
STUDENT_IDLE, TEACHER_IDLE = timedelta(minutes=30), timedelta(minutes=60)
_SLACK = timedelta(minutes=1)  # so that use is stored once a minute at most
_GUESTS = "guests"

# Crockford's base 32, which has no letters that look like digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def login_key(name: str) -> str:
    """A user name as it is compared, whatever its case or spacing."""
    return unicodedata.normalize("NFKC", tidy(name, LOGIN)).casefold()


def _encoded(password: str) -> bytes:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def hash_password(password: str) -> str:
    from argon2 import PasswordHasher  # the static site has no passwords, and goes without

    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        text = tr("A password has from {least} to {most} characters.")
        raise RefusedError(text.given(least=MIN_PASSWORD, most=MAX_PASSWORD))
    with _HASHING:
        return PasswordHasher().hash(_encoded(password))


def check_password(school: School, name: str, password: str) -> str | None:
    """The teacher's id, if the password is theirs."""
    from argon2 import PasswordHasher
    from argon2.exceptions import VerificationError

    with school.database.reading() as session:
        teacher = session.find(TeacherRow, TeacherRow.login == login_key(name))
    with _HASHING, suppress(VerificationError):
        if teacher and PasswordHasher().verify(teacher.password_hash, _encoded(password)):
            return teacher.id
        PasswordHasher().hash(_encoded(password))  # so that an unknown name takes as long
    return None


def find_teacher(school: School, name: str) -> str:
    """A teacher's id, for whoever runs the server: an unknown name is answered with the known."""
    with school.database.reading() as session:
        everyone = session.find_all(TeacherRow)
    for teacher in everyone:
        if teacher.login == login_key(name):
            return teacher.id
    if not everyone:
        raise RefusedError(tr("No teacher has registered yet. The server prints a link for that."))
    text = tr("No teacher is called “{name}”. The user names are: {known}.")
    raise RefusedError(text.given(name=name, known=sorted(teacher.name for teacher in everyone)))


def set_password(school: School, teacher: str, password: str) -> None:
    """Changes a teacher's password, and signs them out everywhere."""
    hashed = hash_password(password)
    with school.database.writing() as session:
        session.update(TeacherRow, {TeacherRow.password_hash: hashed}, TeacherRow.id == teacher)
        session.remove(SignInRow, SignInRow.teacher_id == teacher)


def _signed(school: School, text: str) -> str:
    """An invitation. It is not stored: the teacher's id is derived from it, so it works once."""
    return f"{text}-{school.derive('invitation', text)[:24]}"


def _teacher_id(school: School, token: str) -> str:
    return school.derive("teacher", token)[:32]


def register_path(token: str) -> str:
    return f"/teacher/register/{token}"


def first_invitation(school: School) -> str | None:
    """The token that the server prints: the same at every start, until a teacher has registered."""
    token = _signed(school, _FIRST)
    return token if is_invitation(school, token) else None


def new_invitation(school: School) -> str:
    expires = school.clock() + timedelta(days=INVITATION_DAYS)
    return _signed(school, f"{secrets.token_hex(4)}{expires.timestamp():.0f}")


def is_invitation(school: School, token: str) -> bool:
    text = token.partition("-")[0]
    if not token.isascii() or not hmac.compare_digest(token, _signed(school, text)):
        return False
    with school.database.reading() as session:
        if text == _FIRST:
            return not session.find(TeacherRow)
        expired = int(text[8:]) <= school.clock().timestamp()
        return not (expired or session.get(TeacherRow, _teacher_id(school, token)))


def register(school: School, token: str, name: str, password: str) -> str:
    """Makes a teacher's account, and returns its id."""
    if not is_invitation(school, token):
        raise RefusedError(USED_LINK)
    key, login, hashed = _teacher_id(school, token), login_key(name), hash_password(password)
    name, now = tidy(name, LOGIN), school.clock()
    teacher = TeacherRow(id=key, login=login, name=name, password_hash=hashed, created_at=now)
    try:
        with school.database.writing() as session:
            session.insert(teacher)
    except ConflictError:
        taken = tr("That user name is taken. Choose another.")
        raise RefusedError(taken if is_invitation(school, token) else USED_LINK) from None
    return key


def _idle(student: str | None) -> timedelta:
    return STUDENT_IDLE if student else TEACHER_IDLE


def add_sign_in(
    school: School, session: Session, own_device: bool, teacher: str | None, student: str | None
) -> str:
    """Signs someone in, and returns the token for their browser. Only its keyed hash is stored."""
    token, now = secrets.token_urlsafe(24), school.clock()
    key, longest = school.derive("sign-in", token), None if own_device else now + SHARED_DEVICE
    until = min(now + _idle(student) + _SLACK, longest) if longest else now + OWN_DEVICE
    sign_in = SignInRow(
        id=key, teacher_id=teacher, student_id=student, expires_at=until, longest_until=longest
    )
    session.remove(SignInRow, SignInRow.expires_at <= now)
    session.insert(sign_in)
    return token


def sign_in_teacher(school: School, teacher: str, own_device: bool) -> str:
    with school.database.writing() as session:
        return add_sign_in(school, session, own_device, teacher=teacher, student=None)


def sign_out(school: School, account: Account) -> None:
    """Ends this sign-in, and none of the account's others."""
    with school.database.writing() as session:
        session.remove(SignInRow, SignInRow.id == account.sign_in)


def note_use(school: School, account: Account) -> None:
    """Puts off the end of a shared device's sign-in."""
    now, idle = school.clock(), account.idle
    with school.database.reading() as session:
        row = session.get(SignInRow, account.sign_in)
    if row is None or idle is None or row.longest_until is None:
        return
    if now < row.expires_at < min(now + idle, row.longest_until):
        later = min(now + idle + _SLACK, row.longest_until)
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
        if student := session.get(StudentRow, row.student_id):
            name = Person.from_stored(student.person).shown
            return Account(row.id, student.id, name, student.class_id, idle)
    return None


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


def normalise(typed: str) -> str:
    """A typed code as it was issued, whatever the case, spacing or dashes."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return "".join(char for char in plain if char.isascii() and char.isalnum())


def derive_code(school: School, purpose: str, text: str, length: int) -> str:
    """The code for a text: always the same on one store, and not to be guessed without it."""
    key = bytes.fromhex(school.derive(purpose, text))
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in key[:length])


def grouped(code: str) -> str:
    """In fours, as it is printed."""
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))
