"""Codes to be typed: making them, grouping them and reading them back."""

import unicodedata

from tutor.learners.school import School

# Crockford's base 32, which has no letters that look like digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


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
