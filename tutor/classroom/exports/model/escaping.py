"""Escaping users' text for an exported file, where it must stay text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from tutor.text.messages import say, tr

STUDENT = tr("Student")
# Fields of `Person`, in the words of Moodle's import form.
IDENTIFIERS = {"id": tr("ID number"), "login": tr("Username"), "email": tr("Email address")}

# What XML forbids, what UTF-8 cannot encode, and what would break a row in two.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
# After either separator too: an Excel of another language would start a new cell there.
_FORMULA_START = re.compile(r'(?:^|(?<=[,;]))(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])')


def one_line(value: object, lang: str) -> str:
    """The value in words, with a space for each line break or control character."""
    return _UNWRITABLE.sub(" ", say(value, lang)).strip()


def defused(text: str) -> str:
    """The text with an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA_START.sub("'", text)


def csv_file(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """CSV in UTF-8 with a byte order mark, without which Excel misreads the accents."""
    out = StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode("utf-8-sig")
