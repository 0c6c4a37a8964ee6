"""Inviting a teacher, and registering with the invitation.

An invitation is signed and not stored. The teacher's id is derived from it, so it works only once.
"""

import hmac
import secrets
from datetime import timedelta

from tutor.classroom.accounts.service.passwords import LOGIN, hash_password, login_key
from tutor.learners.school import School
from tutor.store.errors import ConflictError
from tutor.store.models import TeacherRow
from tutor.text.messages import RefusedError, tr
from tutor.text.names import tidy

INVITATION_DAYS = 7
_FIRST = "first"
_USED = tr("This link has been used, or has expired. Ask a teacher for a new invitation.")


def _signed(school: School, text: str) -> str:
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


def check_invitation(school: School, token: str) -> None:
    """Refuses a token that is forged, used or expired."""
    if not is_invitation(school, token):
        raise RefusedError(_USED)


def register(school: School, token: str, name: str, password: str) -> str:
    """Makes a teacher's account, and returns its id."""
    check_invitation(school, token)
    teacher = TeacherRow(
        id=_teacher_id(school, token),
        login=login_key(name),
        name=tidy(name, LOGIN),
        password_hash=hash_password(password),
        created_at=school.clock(),
    )
    try:
        with school.database.writing() as session:
            session.insert(teacher)
    except ConflictError:
        check_invitation(school, token)
        raise RefusedError(tr("That user name is taken. Choose another.")) from None
    return teacher.id
