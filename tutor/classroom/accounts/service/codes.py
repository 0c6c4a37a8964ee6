"""Codes to be typed, and those that carry a guest's progress to another device."""

import unicodedata

from tutor.learners.school import School
from tutor.personal_data.service.merging import bring_work
from tutor.store import queries

# Crockford's base 32, which has no letters that look like digits. Twelve make 60 bits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
LENGTH = 12


def normalise(typed: str) -> str:
    """As it was issued, whatever the case, spacing or dashes."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return "".join(char for char in plain if char.isascii() and char.isalnum())


def derive_code(school: School, purpose: str, text: str, length: int) -> str:
    key = bytes.fromhex(school.derive(purpose, text))
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in key[:length])


def grouped(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def issue_code(school: School, learner_id: str, request: str) -> str:
    """It replaces any earlier one, but the same `request` again gives the same code.

    Only a keyed hash is stored, so it cannot be shown later.
    """
    code = derive_code(school, "new code", f"{learner_id}/{request}", LENGTH)
    with school.database.writing() as connection:
        queries.add_learner(connection, learner_id, school.clock())
        queries.set_code(connection, learner_id, school.derive("code", code))
    return grouped(code)


def redeem_code(school: School, typed: str, bringing: str | None) -> str | None:
    """The code's owner, if any. The work of the learner `bringing` is added to theirs."""
    with school.database.writing() as connection:
        owner = queries.find_by_code(connection, school.derive("code", normalise(typed)))
        if owner and bringing:
            bring_work(connection, bringing, owner, school.clock())
    return owner
