"""Which rows of a table are students, which are not, and which the teacher must be asked about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.classes import MAX_STUDENTS
from tutor.classroom.classes.model.names import fold, words
from tutor.classroom.roster.model.cells import Row, Sheet, is_email
from tutor.classroom.roster.model.columns import Layout, guess_layout
from tutor.classroom.roster.model.errors import RosterError
from tutor.classroom.roster.model.headers import NAME_ROLES, header_score, role_of
from tutor.classroom.roster.model.likeness import TITLE, Likeness
from tutor.classroom.roster.model.limits import MAX_NAME, TOO_LONG
from tutor.classroom.roster.model.matching import details_of
from tutor.classroom.roster.model.names import has_common_name, is_title
from tutor.classroom.roster.model.people import read_person
from tutor.classroom.roster.model.vocabulary import FAMILY, PUPILS, STAFF, TRIAL
from tutor.text.messages import Message, tr

HEADER = tr("the header")
_ABOVE = tr("it is above the header")
_NO_NAMES = tr(
    "No column of names was found. Add a first row that says which it is, such as “Name”."
)
_TAG = re.compile(r"</?[a-zA-Z][^<>@]*>")
_TIME = re.compile(r"\b\d\d?:\d\d\b")
_PREVIEW = re.compile(r"(?i)_previewuser\b|\bzz(student|demo)\b")  # Blackboard's, Brightspace's
_NAMESAKES = 2  # more repeats than this, in a list of bare names, are hardly chance


@dataclass(frozen=True, slots=True)
class Line:
    row: Row
    person: Person
    student: bool | None = True  # None where only the teacher can say
    why: Message | None = None

    @property
    def text(self) -> str:
        return " · ".join(self.row.filled)[:MAX_NAME]

    def judged(self, student: bool | None, why: Message) -> "Line":
        return replace(self, student=student, why=why)


def read_lines(sheet: Sheet, layout: Layout) -> list[Line]:
    """One for each row of the sheet."""
    if not layout.columns(*NAME_ROLES):
        raise RosterError(_NO_NAMES)
    lines = list(_in_tables(sheet, layout))
    likeness = Likeness([line.row for line in lines[layout.start :] if line.student], layout)
    for index, line in enumerate(lines):
        if index + 1 < layout.start:
            stray = line.student and has_common_name(line.text) and not likeness.unlike(line.row)
            lines[index] = line.judged(None, _ABOVE) if stray else line.judged(False, TITLE)
        elif line.student and (verdict := likeness.judge(line.row, line.person)):
            # With a header next, it is the title of that table.
            heads = any(after.why == HEADER for after in lines[index + 1 : index + 2])
            titled = heads and len(line.row.filled) == 1 and not has_common_name(line.text)
            lines[index] = line.judged(False, TITLE) if titled else line.judged(*verdict)
    lines = list(_without_repeats(lines))
    if sum(line.student is not False for line in lines) > MAX_STUDENTS:
        raise RosterError(TOO_LONG)
    return lines


def _in_tables(sheet: Sheet, first: Layout) -> Iterator[Line]:
    """Each row, read by the header that it is under, and judged by its own words."""
    layout, heading = first, ""
    top = {row.cells for row in sheet.rows[: first.start]}  # a printed list repeats them
    for index, row in enumerate(sheet.rows):
        line, body = Line(row, read_person(row, layout)), index >= first.start
        if index == first.header or (body and header_score(Row(0, row.cells[:12])) > 1):
            table = Sheet(sheet.rows[index : index + 20])
            layout = first if row.cells in top else guess_layout(table, 0)
            yield line.judged(False, HEADER)
            continue
        why = TITLE if body and row.cells in top else _why_not(line, layout)
        said = {*words(" ".join(row.filled))}
        if len(row.filled) == 1 and said and said <= STAFF | FAMILY:
            heading, why = row.filled[0], TITLE
        elif why or not body or (sheet.rows[index - 1].line < row.line - 1 and line.person.name):
            heading = ""
        if why:
            yield line.judged(False, why)
        elif heading:
            yield line.judged(None, tr("it is under “{title}”", title=heading))
        elif layout is not first:
            yield line.judged(None, tr("it is in another table, with other columns"))
        else:
            yield line


def _why_not(line: Line, layout: Layout) -> Message | None:
    person, names = line.person, [*filter(None, map(line.row.at, layout.columns(*NAME_ROLES)))]
    found = set(words(_TAG.sub("", person.name))) - {"de"}
    lettered = any(map(str.isalpha, "".join(found))) or person.name.startswith(("=", "+", "@"))
    if not lettered or (is_email(person.name) and person == Person(person.name)):
        return tr("no name")
    hashed = person.canvas_id and re.fullmatch("[0-9a-f]{40}", person.login)  # in any language
    trial = len(found) == 2 and found & PUPILS and found & TRIAL and person != Person(person.name)
    if _PREVIEW.search(f"{person.name} {person.login}") or ((hashed or trial) and not person.id):
        return tr("an account for trying the course")
    if person.email:
        return None
    if all(role_of(cell) in NAME_ROLES for cell in names) and not any(map(str.isdigit, person.id)):
        return HEADER
    identified = person.canvas_id or person.login or len(person.id) > 2
    lone = len(names) == 1 or names[0].endswith(":") or names[-1].endswith(":")
    return TITLE if lone and not identified and any(map(is_title, names)) else None


def _without_repeats(lines: list[Line]) -> Iterator[Line]:
    names = [fold(line.person.name) for line in lines if line.student]
    few = len(names) - len({*names}) <= _NAMESAKES
    first: dict[object, Line] = {}  # by name, by name and a detail, and by id
    for line in lines:
        name, own = fold(line.person.name) or line.person.name, details_of(line.person)
        if line.student is False:
            yield line
            continue
        keys = [(name, *detail) for detail in own.items()]
        ids = [(field, own[field]) for field in ("id", "canvas_id") if field in own]
        again = next((first[key] for key in keys if key in first), None)
        if again and own.items() & details_of(again.person).items() >= {*ids}:
            line = line.judged(False, tr("the same student again"))
        elif other := next((first[key] for key in ids if key in first), None):
            line = line.judged(None, tr("it has the same ID as line {n}", n=other.row.line))
        elif other := first.get(name):
            line = _named_again(line, other, few)
        yield line
        for key in (name, *keys, *ids):
            first.setdefault(key, line)


def _named_again(line: Line, other: Line, few: bool) -> Line:
    """A namesake, if anything says so; in a log of who came and went, the same student."""
    if details_of(line.person).keys() & details_of(other.person).keys():
        return line
    if _TIME.search(line.text):
        return line.judged(False, tr("the same name as line {n}, in a log", n=other.row.line))
    places = {each.row.filled[0].rstrip(".") for each in (line, other)}
    numbered = len(places) == 2 and all(map(str.isdecimal, places))
    bare = len(words(line.text)) == len(words(line.person.name))
    if numbered or (bare and few) or line.person.section != other.person.section:
        return line
    return line.judged(None, tr("it has the same name as line {n}", n=other.row.line))
