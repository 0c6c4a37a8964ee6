"""The codes with which students join. They depend on the store alone, not on its address."""

import hmac
import secrets

from tutor.classroom.accounts.service.sign_ins import add_sign_in
from tutor.classroom.accounts.service.typed_codes import derive_code, normalise
from tutor.learners.school import School
from tutor.personal_data.service.merging import bring_work
from tutor.store import models, rows

SHORT = 8  # 40 bits: safe only while guesses are limited
LONG = 16  # it starts with the short one, and needs no limit


def long_code(school: School, salt: str) -> str:
    """Worked out again whenever it is needed, so that slips can be printed twice."""
    return derive_code(school, "slip", salt, LONG)


def new_code(school: School) -> dict[str, str]:
    """The columns that hold it."""
    salt = secrets.token_hex(16)
    return {"code_salt": salt, "code_hash": _hash(school, long_code(school, salt))}


def _hash(school: School, code: str) -> str:
    return school.derive("slip hash", code[:SHORT])


def join(school: School, typed: str, own_device: bool, bringing: str | None) -> str | None:
    """A sign-in's token, if the code is a student's. The guest `bringing` becomes that student."""
    code = normalise(typed)
    with school.database.writing() as connection:
        key = _hash(school, code)
        rows.lock(connection, models.students, code_hash=key)
        row = rows.find(connection, models.students, code_hash=key)
        if row is None or len(code) not in (SHORT, LONG):
            return None
        if not hmac.compare_digest(code, long_code(school, row.code_salt)[: len(code)]):
            return None
        if bringing:
            bring_work(connection, bringing, row.id, school.clock())
            # A guest with a code of their own may still be in use on another device.
            rows.remove(connection, models.learners, id=bringing, code_hash=None)
        if row.joined_at is None:
            rows.change(connection, models.students, {"joined_at": school.clock()}, id=row.id)
        return add_sign_in(school, connection, own_device, student_id=row.id)
