"""Which rows of a class list are students, and the doubts about them that the teacher is shown."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tutor.classroom.accounts.model import Person
from tutor.classroom.classes.model import MAX_STUDENTS, fold, givenness, words
from tutor.classroom.roster.model import cells, columns, vocabulary
from tutor.classroom.roster.model.cells import Sheet, SheetRow, is_email, is_wordy, most
from tutor.classroom.roster.model.columns import NAME_ROLES, Layout, Role, header_key, role_of
from tutor.classroom.roster.model.import_plan import details_of
from tutor.classroom.roster.model.vocabulary import ENROLLED, FAMILY, NO, STAFF, has_common_name
from tutor.text.messages import Message, RefusedError, tr
from tutor.text.names import MAX_NAME, split_number

_Ruling = tuple[bool | None, Message]  # not a student, or None to ask; and why

HEADER = tr("the header")
_ABOVE = tr("it is above the header")
_NO_NAMES = tr(
    "No column of names was found. Add a first row that says which it is, such as “Name”."
)
_TAG = re.compile(r"</?[a-zA-Z][^<>@]*>")
_TIME = re.compile(r"\b\d\d?:\d\d\b")
_PREVIEW = re.compile(r"(?i)_previewuser\b|\bzz(student|demo)\b")  # Blackboard's, Brightspace's
_NAMESAKES = 2  # more repeats than this, in a list of bare names, are hardly chance
_TITLE = tr("a title, a note or a total")
_SIGNS = re.compile(r"[\d<>/_|;]")
# No comma, one word, "Tercero B", or prose. Each is odd only where most names are not so.
_ODD = [*map(re.compile, (r"^[^,]*$", r"^[!-ÿ]+$", r" [A-Z]$", r" [a-zà-ÿ]{4}"))]
_ASIDE = re.compile(r"[(\[*]| [-–] ")  # what follows is a remark: "Paz, Leo (baja)"
_NOT_PUPILS = STAFF | FAMILY | vocabulary.WITHDRAWN
# What spreadsheets, and the guards against them, put around an id.
_WRAPPED = re.compile(r"""^(?:="(.*)"|['#](\w.*)|(\d+)\.0)$""")
# What an office writes where there is none: "en trámite", "não possui", "0".
_NO_ID = re.compile(r"(?i)[0.]+|\D+ \D+|pendi?ente|pending|indocumentad[oa]|ningun[oa]|none")


class JudgedRow(NamedTuple):
    """A row, the person in it, and whether they are a student or why not."""

    row: SheetRow
    person: Person
    student: bool | None = True  # None where only the teacher can say
    why: Message | None = None

    @property
    def text(self) -> str:
        return " · ".join(self.row.filled)[:MAX_NAME]

    def judged(self, student: bool | None, why: Message) -> "JudgedRow":
        return self._replace(student=student, why=why)


def judge_rows(sheet: Sheet, layout: Layout) -> list[JudgedRow]:
    """Whether each row is a student, is left out, or must be asked about."""
    if not layout.columns(*NAME_ROLES):
        raise RefusedError(_NO_NAMES)
    rows = list(_under_headers(sheet, layout))
    usual = _UsualRow([one.row for one in rows[layout.start :] if one.student], layout)
    for index, one in enumerate(rows):
        if index + 1 < layout.start:
            stray = one.student and has_common_name(one.text) and not usual.unlike(one.row)
            rows[index] = one.judged(None, _ABOVE) if stray else one.judged(False, _TITLE)
        elif one.student and (ruling := usual.judge(one.row, one.person)):
            # With a header next, it is the title of that list.
            heads = any(after.why == HEADER for after in rows[index + 1 : index + 2])
            titled = heads and len(one.row.filled) == 1 and not has_common_name(one.text)
            rows[index] = one.judged(False, _TITLE) if titled else one.judged(*ruling)
    rows = list(_without_repeats(rows))
    if sum(one.student is not False for one in rows) > MAX_STUDENTS:
        raise RefusedError(cells.TOO_LONG)
    return rows


def _under_headers(sheet: Sheet, first: Layout) -> Iterator[JudgedRow]:
    """Each row, read by the header that it is under, and judged by its own words."""
    layout, heading = first, ""
    top = {row.cells for row in sheet.rows[: first.start]}  # a printed list repeats them
    for index, row in enumerate(sheet.rows):
        one, body = JudgedRow(row, _read_person(row, layout)), index >= first.start
        headed = body and columns.header_score(SheetRow(0, row.cells[:12])) > 1
        if index == first.header or headed:
            below = Sheet(sheet.rows[index : index + 20])
            layout = first if row.cells in top else columns.guess_layout(below, 0)
            yield one.judged(False, HEADER)
            continue
        why = _TITLE if body and row.cells in top else _why_not(one, layout)
        said = {*words(" ".join(row.filled))}
        if len(row.filled) == 1 and said and said <= STAFF | FAMILY:
            heading, why = row.filled[0], _TITLE
        elif why or not body or (sheet.rows[index - 1].line < row.line - 1 and one.person.name):
            heading = ""
        if why:
            yield one.judged(False, why)
        elif heading:
            yield one.judged(None, tr("it is under “{title}”", title=heading))
        elif layout is not first:
            yield one.judged(None, tr("it is in another table, with other columns"))
        else:
            yield one


def _read_person(row: SheetRow, layout: Layout) -> Person:
    held: dict[Role, list[str]] = {role: [] for role in Role}
    for role, title, cell in zip(layout.roles, layout.titles, row.cells, strict=False):
        if cell and role is not Role.IGNORE:
            chosen = header_key(title) == columns.CHOSEN_NAME
            held[role].insert(0 if chosen else len(held[role]), cell)

    def first(role: Role) -> str:
        return _WRAPPED.sub(r"\1\2\3", held[role][0])[:MAX_NAME] if held[role] else ""

    email, login = first(Role.EMAIL).removeprefix("mailto:"), first(Role.LOGIN)
    number = "" if _NO_ID.fullmatch(first(Role.ID)) else first(Role.ID)
    given, surname = " ".join(held[Role.GIVEN_NAME]), " ".join(held[Role.SURNAME]).rstrip(",")
    if held[Role.FULL_NAME] and not (given and surname):
        whole, address, digits = cells.take_details(held[Role.FULL_NAME][0])
        email, number = email or address, number or digits
        given, surname, _ = vocabulary.split_name(split_number(whole)[0], layout.surname_first)
    text = f"{given} {surname}".strip()[:MAX_NAME].rstrip()
    return Person(
        name=text,
        surname=surname if text.endswith(surname) else "",
        email=email if "@" in email else login if is_email(login) else "",
        id=number,
        login=login,
        canvas_id=first(Role.CANVAS_ID),
        section=first(Role.SECTION),
    )


def _why_not(one: JudgedRow, layout: Layout) -> Message | None:
    person, names = one.person, [*filter(None, map(one.row.at, layout.columns(*NAME_ROLES)))]
    found = set(words(_TAG.sub("", person.name))) - {"de"}
    lettered = any(map(str.isalpha, "".join(found))) or person.name.startswith(("=", "+", "@"))
    if not lettered or (is_email(person.name) and person == Person(person.name)):
        return tr("no name")
    hashed = person.canvas_id and re.fullmatch("[0-9a-f]{40}", person.login)  # in any language
    named_so = len(found) == 2 and found & vocabulary.PUPILS and found & vocabulary.TRIAL
    trial = named_so and person != Person(person.name)
    if _PREVIEW.search(f"{person.name} {person.login}") or ((hashed or trial) and not person.id):
        return tr("an account for trying the course")
    if person.email:
        return None
    if all(role_of(cell) in NAME_ROLES for cell in names) and not any(map(str.isdigit, person.id)):
        return HEADER
    identified = person.canvas_id or person.login or len(person.id) > 2
    lone = len(names) == 1 or names[0].endswith(":") or names[-1].endswith(":")
    return _TITLE if lone and not identified and any(map(vocabulary.is_title, names)) else None


def _without_repeats(rows: list[JudgedRow]) -> Iterator[JudgedRow]:
    names = [fold(one.person.name) for one in rows if one.student]
    few = len(names) - len({*names}) <= _NAMESAKES
    first: dict[object, JudgedRow] = {}  # by name, by name and a detail, and by id
    for one in rows:
        name, own = fold(one.person.name) or one.person.name, details_of(one.person)
        if one.student is False:
            yield one
            continue
        keys = [(name, *detail) for detail in own.items()]
        ids = [(field, own[field]) for field in ("id", "canvas_id") if field in own]
        again = next((first[key] for key in keys if key in first), None)
        if again and own.items() & details_of(again.person).items() >= {*ids}:
            one = one.judged(False, tr("the same student again"))
        elif other := next((first[key] for key in ids if key in first), None):
            one = one.judged(None, tr("it has the same ID as line {n}", n=other.row.line))
        elif other := first.get(name):
            one = _named_again(one, other, few)
        yield one
        for key in (name, *keys, *ids):
            first.setdefault(key, one)


def _named_again(one: JudgedRow, other: JudgedRow, few: bool) -> JudgedRow:
    """A namesake, if anything says so; in a log of who came and went, the same student."""
    if details_of(one.person).keys() & details_of(other.person).keys():
        return one
    if _TIME.search(one.text):
        return one.judged(False, tr("the same name as line {n}, in a log", n=other.row.line))
    places = {each.row.filled[0].rstrip(".") for each in (one, other)}
    numbered = len(places) == 2 and all(map(str.isdecimal, places))
    bare = len(words(one.text)) == len(words(one.person.name))
    if numbered or (bare and few) or one.person.section != other.person.section:
        return one
    return one.judged(None, tr("it has the same name as line {n}", n=other.row.line))


def _shape(cell: str) -> str:
    return cell and ("email" if "@" in cell else "words" if is_wordy(cell) else "figures")


class _UsualRow:
    """What most rows of a sheet are like, and so which of them stand out."""

    def __init__(self, rows: list[SheetRow], layout: Layout) -> None:
        self._layout, self._named = layout, layout.columns(*NAME_ROLES)
        sample = rows[: columns.SAMPLE]
        self._shapes = {  # of the columns that most rows fill in alike
            index: shape
            for index in range(len(layout.roles))
            for shape, count in Counter(_shape(row.at(index)) for row in sample).most_common(1)
            if shape and count > max(1, len(sample) / 2)
        }
        # "Mother" says who a row is about, unless a relative has columns of their own.
        self._others = STAFF if any(map(columns.is_of_family, layout.titles)) else STAFF | FAMILY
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

    def _name(self, row: SheetRow) -> str:
        return " ".join(filter(None, map(row.at, self._named)))

    def unlike(self, row: SheetRow) -> list[int]:
        """The columns that most rows fill in alike, if this row is like them in none."""
        others = [index for index in self._shapes if index not in self._named]
        return [] if any(_shape(row.at(i)) == self._shapes[i] for i in others) else others

    def judge(self, row: SheetRow, person: Person) -> _Ruling | None:
        """None for a row like the others."""
        marked = (self._marked(row, index) for index, cell in enumerate(row.cells) if cell)
        if ruling := max(filter(None, marked), key=lambda v: v[0] is False, default=None):
            return ruling
        name, unlike, identified = self._name(row), self.unlike(row), details_of(person)
        common, filled = has_common_name(name), sum(bool(row.at(index)) for index in self._named)
        half = filled < sum(index in self._shapes for index in self._named)
        above = row.line < self._first and (half or Role.CANVAS_ID in self._layout.roles)
        if above and not (identified or common):  # Classroom's dates, Canvas's points
            return False, _TITLE
        # A student may well lack an email. A signature lacks it too, but comes after the list.
        plausible = filled > 1 or (common and row.line < self._last)
        if unlike and (any(map(row.at, unlike)) or row.line in self._apart or not plausible):
            title = self._layout.titles[unlike[0]]
            column = tr("“{title}”", title=title) if title else unlike[0] + 1
            return None, tr("it is unlike the other rows in the column {column}", column=column)
        signs = _SIGNS in self._odd and _SIGNS.search(person.name)
        odd = half or row.line in self._apart or any(odd.search(name) for odd in self._odd)
        odd = (odd or not vocabulary.LABELS.isdisjoint(words(name))) and not common
        if (signs and "<" in name) or (not identified and (signs or odd)):
            return None, tr("it is not written like the other names")
        return None

    def _marked(self, row: SheetRow, index: int) -> _Ruling | None:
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
            dated = vocabulary.WITHDRAWN.intersection(words(title)) and said - NO - {"0", "n"}
            doubtful = bool(said & vocabulary.WITHDRAWN or (said and said <= self._others) or dated)
        else:
            doubtful = role in NAME_ROLES and bool(out)
        return (None, why.given(title=title, text=cell)) if doubtful else None


# Mu?oz, MuÃ±oz, NoemÌ, Hernßn, ”scar: none is how a name is spelt.
_GARBLED = re.compile(
    r"\ufffd|[^\W\d]\?+[^\W\d]|[ÃÂ][^\w\s,.;)-]|Ã[³º¼]|[a-z][À-ÖØ-Þ]|[^aeiouäöü]ß|[√¶†‡‰¤¢£¥]|^”"
    r"|[À-ÿ]{4}|[a-z][’–—][a-z]|¡"
)
_FORMULA = re.compile(r"=.*[A-Z]\$?\d")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def find_doubt(sheet: Sheet, layout: Layout, judged: list[JudgedRow]) -> Message | None:
    """The first sign of a wrong column, or of cells that an earlier save spoilt."""
    rows = [one.row for one in judged if one.student is not False]
    of_cells = (doubt for row in rows for doubt in _of_cells(row, layout))
    return layout.doubt or next(_of_columns(sheet, layout, rows), None) or next(of_cells, None)


def _of_columns(sheet: Sheet, layout: Layout, rows: list[SheetRow]) -> Iterator[Message]:
    named, samples = layout.columns(*NAME_ROLES), columns.sample_columns(sheet, layout.header)
    whole, halves = layout.columns(Role.FULL_NAME), layout.columns(Role.GIVEN_NAME, Role.SURNAME)
    titles = layout.titles
    keys = {header_key(titles[index]) for index in named} - {""}
    name_titles = ((i, t) for i, t in enumerate(titles) if role_of(t) in NAME_ROLES)
    again = [index for index, title in name_titles if header_key(title) in keys]
    for these, those in [(whole, halves), *((named, [i]) for i in again if i not in named)]:
        pairs = [[{*words(" ".join(map(row.at, at)))} for at in (these, those)] for row in rows]
        shared = [bool(one & other) for one, other in pairs if one and other]
        if 2 * sum(shared) < len(shared):
            yield columns.TWO_LISTS.given(first=titles[these[0]], second=titles[those[0]])
    if layout.header is None and any(columns.is_of_family(sheet.rows[0].at(i)) for i in named):
        yield tr("The only names in this list are relatives'. Use a list of the students.")
    half = not whole and len({layout.roles[index] for index in named}) == 1
    if keys and (half or (len(named) == 1 and keys <= {*columns.BARE_NAME})):
        # The other half of the name may be next to it, under a header that is not known.
        for index in {named[0] - 1, named[-1] + 1} & set(layout.columns(Role.IGNORE)):
            beside = samples[index]
            surnames = givenness(beside) < 0 and not any("," in cell for cell in beside)
            if surnames or (half and most(beside, is_wordy)):
                yield tr(
                    "Only part of each name was found, under “{title}”. "
                    "Call the columns “Surname” and “First name”.",
                    title=titles[named[0]],
                )


def _of_cells(row: SheetRow, layout: Layout) -> Iterator[Message]:
    for role, cell in zip(layout.roles, row.cells, strict=False):
        if role in (*NAME_ROLES, Role.EMAIL, Role.ID) and _FORMULA.match(cell) and cell[1] != '"':
            yield tr("The workbook's formulas have no saved results. Open it and save it again.")
        elif role in NAME_ROLES and _GARBLED.search(cell):
            yield tr(
                "Line {line}: the letters of “{name}” look wrong. "
                "Save the original as CSV UTF-8 or xlsx."
            ).given(line=row.line, name=cell)
        elif role in (Role.ID, Role.CANVAS_ID) and _ROUNDED.fullmatch(cell):
            yield tr(
                "Line {line}: a spreadsheet rounded the ID to “{id}”. "
                "Format that column as text and save the original again."
            ).given(line=row.line, id=cell)
        elif role is Role.FULL_NAME and Role.GIVEN_NAME not in layout.roles:
            if vocabulary.split_name(cells.take_details(cell)[0], layout.surname_first).sure:
                continue
            yield tr(
                "Line {line}: it is not clear where the surname ends in “{name}”. "
                "Write one student a line, as “Surname, Name”."
            ).given(line=row.line, name=cell)
