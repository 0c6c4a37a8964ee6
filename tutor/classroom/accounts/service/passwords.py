"""Teachers' user names and passwords: checking them, and changing a password."""

import threading
import unicodedata
from contextlib import suppress

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tutor.learners.school import School
from tutor.store.models import SignInRow, TeacherRow
from tutor.text.messages import RefusedError, tr
from tutor.text.names import tidy

MIN_PASSWORD, MAX_PASSWORD = 8, 200
LOGIN = tr("User name")
_HASHER = PasswordHasher()
_HASHING = threading.Semaphore(2)  # each takes 64 MB


def login_key(name: str) -> str:
    """A user name as it is compared, whatever its case or spacing."""
    return unicodedata.normalize("NFKC", tidy(name, LOGIN)).casefold()


def _encoded(password: str) -> bytes:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def hash_password(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        text = tr("A password has from {least} to {most} characters.")
        raise RefusedError(text.given(least=MIN_PASSWORD, most=MAX_PASSWORD))
    with _HASHING:
        return _HASHER.hash(_encoded(password))


def check_password(school: School, name: str, password: str) -> str | None:
    """The teacher's id, if the password is theirs."""
    with school.database.reading() as session:
        teacher = session.find(TeacherRow, TeacherRow.login == login_key(name))
    with _HASHING, suppress(VerificationError):
        if teacher and _HASHER.verify(teacher.password_hash, _encoded(password)):
            return teacher.id
        _HASHER.hash(_encoded(password))  # so that an unknown name takes as long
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
