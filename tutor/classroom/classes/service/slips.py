"""The code on a student's slip, which holds at any address: making it, and joining with it."""

import hmac
import secrets
from collections.abc import Callable

from tutor.classroom.accounts.service.sign_ins import add_sign_in
from tutor.classroom.accounts.service.typed_codes import derive_code, normalise
from tutor.classroom.classes.model.students import Student
from tutor.classroom.classes.service.classes import Classroom
from tutor.learners.school import School
from tutor.store.models import StudentRow
from tutor.store.session import Session

SHORT = 8  # 40 bits: safe only while guesses are limited
LONG = 16  # it starts with the short one, and needs no limit


def _long_code(school: School, salt: str) -> str:
    return derive_code(school, "slip", salt, LONG)


def slip_code(room: Classroom, student: Student) -> str:
    """A student's long code. It is worked out each time, so that slips can be printed twice."""
    return _long_code(room.school, student.salt)


def _hash(school: School, code: str) -> str:
    return school.derive("slip hash", code[:SHORT])


def new_code(school: School) -> tuple[str, str]:
    """What is stored of a new code: its salt, and the hash by which it is found."""
    salt = secrets.token_hex(16)
    return salt, _hash(school, _long_code(school, salt))


def join(
    school: School,
    typed: str,
    own_device: bool,
    bring: Callable[[Session, str], None] | None = None,
) -> str | None:
    """A sign-in's token, if the code is a student's. `bring` adds a guest's work to theirs."""
    code = normalise(typed)
    with school.database.writing() as session:
        student = session.lock(StudentRow, StudentRow.code_hash == _hash(school, code))
        if student is None or len(code) not in (SHORT, LONG):
            return None
        if not hmac.compare_digest(code, _long_code(school, student.code_salt)[: len(code)]):
            return None
        if bring:
            bring(session, student.id)
        student.joined_at = student.joined_at or school.clock()
        return add_sign_in(school, session, own_device, student=student.id)
