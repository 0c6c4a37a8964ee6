"""What most rows of a table are like, and so which of them stand out."""

import re
from collections import Counter
from itertools import pairwise

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.names import words
from tutor.classroom.roster.model.cells import Row, is_wordy, most
from tutor.classroom.roster.model.columns import Layout
from tutor.classroom.roster.model.headers import NAME_ROLES, Role, is_of_family
from tutor.classroom.roster.model.matching import details_of
from tutor.classroom.roster.model.names import has_common_name
from tutor.classroom.roster.model.vocabulary import ENROLLED, FAMILY, LABELS, NO, STAFF, WITHDRAWN
from tutor.text.messages import Message, tr

Verdict = tuple[bool | None, Message]  # not a student, or None to ask; and why

TITLE = tr("a title, a note or a total")
_SAMPLE = 200  # rows
_SIGNS = re.compile(r"[\d<>/_|;]")
# No comma, one word, "Tercero B", or prose. Each is odd only where most names are not so.
_ODD = [*map(re.compile, (r"^[^,]*$", r"^[!-ÿ]+$", r" [A-Z]$", r" [a-zà-ÿ]{4}"))]
_ASIDE = re.compile(r"[(\[*]| [-–] ")  # what follows is a remark: "Paz, Leo (baja)"
_NOT_PUPILS = STAFF | FAMILY | WITHDRAWN


def _shape(cell: str) -> str:
    return cell and ("email" if "@" in cell else "words" if is_wordy(cell) else "figures")


class Likeness:
    def __init__(self, rows: list[Row], layout: Layout) -> None:
        self._layout, self._named = layout, layout.columns(*NAME_ROLES)
        sample = rows[:_SAMPLE]
        self._shapes = {  # of the columns that most rows fill in alike
            index: shape
            for index in range(len(layout.roles))
            for shape, count in Counter(_shape(row.at(index)) for row in sample).most_common(1)
            if shape and count > max(1, len(sample) / 2)
        }
        # "Mother" says who a row is about, unless a relative has columns of their own.
        self._others = STAFF if any(map(is_of_family, layout.titles)) else STAFF | FAMILY
        names = [*map(self._name, sample)]
        self._odd = [odd for odd in (_SIGNS, *_ODD) if not most(names, odd.search)]
        self._enrolling = {  # the columns that say of someone that they are a student
            index
            for index in layout.columns(Role.STATUS)
            if any(ENROLLED.intersection(words(row.at(index))) for row in sample)
        }
        self._last = max((row.line for row in rows if not self.unlike(row)), default=0)
        accounts = [i for i in layout.columns(Role.EMAIL, Role.CANVAS_ID) if i in self._shapes]
        self._first = next((row.line for row in rows if any(map(row.at, accounts))), 0)
        gaps = [(a.line, b.line) for a, b in pairwise(rows) if b.line > a.line + 1]
        ends = {rows[0].line, rows[-1].line} if 2 * len(gaps) < len(rows) else set()
        self._apart = ends.intersection(line for gap in gaps for line in gap)

    def _name(self, row: Row) -> str:
        return " ".join(filter(None, map(row.at, self._named)))

    def unlike(self, row: Row) -> list[int]:
        """The columns that most rows fill in alike, if this row is like them in none."""
        others = [index for index in self._shapes if index not in self._named]
        return [] if any(_shape(row.at(i)) == self._shapes[i] for i in others) else others

    def judge(self, row: Row, person: Person) -> Verdict | None:
        """None for a row like the others."""
        marked = (self._marked(row, index) for index, cell in enumerate(row.cells) if cell)
        if verdict := max(filter(None, marked), key=lambda v: v[0] is False, default=None):
            return verdict
        name, unlike, identified = self._name(row), self.unlike(row), details_of(person)
        common, cells = has_common_name(name), sum(bool(row.at(index)) for index in self._named)
        half = cells < sum(index in self._shapes for index in self._named)
        above = row.line < self._first and (half or Role.CANVAS_ID in self._layout.roles)
        if above and not (identified or common):  # Classroom's dates, Canvas's points
            return False, TITLE
        # A student may well lack an email. A signature lacks it too, but comes after the list.
        plausible = cells > 1 or (common and row.line < self._last)
        if unlike and (any(map(row.at, unlike)) or row.line in self._apart or not plausible):
            title = self._layout.titles[unlike[0]]
            column = tr("“{title}”", title=title) if title else unlike[0] + 1
            return None, tr("it is unlike the other rows in the column {column}", column=column)
        signs = _SIGNS in self._odd and _SIGNS.search(person.name)
        odd = half or row.line in self._apart or any(odd.search(name) for odd in self._odd)
        odd = (odd or not LABELS.isdisjoint(words(name))) and not common
        if (signs and "<" in name) or (not identified and (signs or odd)):
            return None, tr("it is not written like the other names")
        return None

    def _marked(self, row: Row, index: int) -> Verdict | None:
        """By a role or a status; or by a remark, such as "baja", or a date under "Withdrawn"."""
        role, title, cell = self._layout.roles[index], self._layout.titles[index], row.at(index)
        said = {*words(" ".join(_ASIDE.split(cell)[1:]) if role in NAME_ROLES else cell)}
        why = tr("“{title}” says “{text}”") if title else tr("it says “{text}”")
        out, enrolled = said & _NOT_PUPILS, said & ENROLLED
        if role is Role.STATUS:
            if (out and not enrolled) or (said & NO and said <= NO | ENROLLED):
                return False, why.given(title=title, text=cell)
            doubtful = bool(out or (index in self._enrolling and not enrolled))
        elif role is Role.IGNORE:
            dated = WITHDRAWN.intersection(words(title)) and said - NO - {"0", "n"}
            doubtful = bool(said & WITHDRAWN or (said and said <= self._others) or dated)
        else:
            doubtful = role in NAME_ROLES and bool(out)
        return (None, why.given(title=title, text=cell)) if doubtful else None
