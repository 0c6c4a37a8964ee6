"""Teachers' accounts: invitations and passwords."""

import hmac
import secrets
import unicodedata
from contextlib import suppress
from datetime import timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tutor.learners.errors import RefusedError
from tutor.learners.school import School
from tutor.learners.typed_names import tidy
from tutor.store import models, rows
from tutor.store.errors import ConflictError
from tutor.text.messages import tr

MIN_PASSWORD, MAX_PASSWORD = 8, 200
INVITATION_DAYS = 7
LOGIN = tr("User name")
_FIRST = "first"
_HASHER = PasswordHasher()
_USED = tr("This link has been used, or has expired. Ask a teacher for a new invitation.")


def login_key(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy(name, LOGIN)).casefold()


def _typed(password: str) -> bytes:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def _hash(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        text = tr("A password has from {least} to {most} characters.")
        raise RefusedError(text.given(least=MIN_PASSWORD, most=MAX_PASSWORD))
    return _HASHER.hash(_typed(password))


def _signed(school: School, text: str) -> str:
    return f"{text}-{school.derive('invitation', text)[:24]}"


def _teacher_id(school: School, token: str) -> str:
    return school.derive("teacher", token)[:32]


def register_path(token: str) -> str:
    return f"/teacher/register/{token}"


def first_invitation(school: School) -> str | None:
    """The same at every start, until any teacher has registered."""
    token = _signed(school, _FIRST)
    return token if is_invitation(school, token) else None


def new_invitation(school: School) -> str:
    expires = school.clock() + timedelta(days=INVITATION_DAYS)
    return _signed(school, f"{secrets.token_hex(4)}{expires.timestamp():.0f}")


def is_invitation(school: School, token: str) -> bool:
    text = token.partition("-")[0]
    if not token.isascii() or not hmac.compare_digest(token, _signed(school, text)):
        return False
    if text != _FIRST and int(text[8:]) <= school.clock().timestamp():
        return False
    with school.database.reading() as connection:
        used_by = {} if text == _FIRST else {"id": _teacher_id(school, token)}
        return not rows.find(connection, models.teachers, **used_by)


def check_invitation(school: School, token: str) -> None:
    if not is_invitation(school, token):
        raise RefusedError(_USED)


def register(school: School, token: str, name: str, password: str) -> str:
    """Returns the new teacher's id."""
    check_invitation(school, token)
    row = {"login": login_key(name), "name": tidy(name, LOGIN), "password_hash": _hash(password)}
    teacher = _teacher_id(school, token)
    try:
        with school.database.writing() as connection:
            rows.add(
                connection, models.teachers, {**row, "id": teacher, "created_at": school.clock()}
            )
    except ConflictError:
        check_invitation(school, token)
        raise RefusedError(tr("That user name is taken. Choose another.")) from None
    return teacher


def authenticate(school: School, name: str, password: str) -> str | None:
    """The teacher's id, if the password is theirs."""
    with school.database.reading() as connection:
        row = rows.find(connection, models.teachers, login=login_key(name))
    if row is None:
        _HASHER.hash(_typed(password))  # so that an unknown name takes as long
        return None
    with suppress(VerificationError):
        _HASHER.verify(row.password_hash, _typed(password))
        return str(row.id)
    return None


def find_teacher(school: School, name: str) -> str:
    """For whoever runs the server: an unknown name is answered with the known ones."""
    with school.database.reading() as connection:
        everyone = rows.find_all(connection, models.teachers)
    for row in everyone:
        if row.login == login_key(name):
            return str(row.id)
    if not everyone:
        raise RefusedError(tr("No teacher has registered yet. The server prints a link for that."))
    text = tr("No teacher is called “{name}”. The user names are: {known}.")
    raise RefusedError(text.given(name=name, known=sorted(row.name for row in everyone)))


def set_password(school: School, teacher: str, password: str) -> None:
    """It signs them out everywhere."""
    values = {"password_hash": _hash(password)}
    with school.database.writing() as connection:
        rows.change(connection, models.teachers, values, id=teacher)
        rows.remove(connection, models.sign_ins, teacher_id=teacher)
