"""Marks in the layouts that Moodle and Canvas import. Neither has a word for absent.

They follow Moodle's grade/import/csv/classes/load_data.php and Canvas's lib/gradebook_importer.rb.
"""

import re
from collections import Counter
from collections.abc import Sequence

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.assignments.model.marks import MarkSheet
from tutor.classroom.exports.model.spreadsheets import (
    IDENTIFIERS,
    STUDENT,
    csv_file,
    defused,
    one_line,
)
from tutor.text.messages import Message, joined, tr, trn

# Canvas wants these in English and in this order, whatever the language of the course.
_CANVAS_HEADER = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_RESERVED = (*_CANVAS_HEADER, "LastName", "FirstName", "Integration ID", "Root Account")
# Canvas drops a column, or takes a student for the points row, on finding one of these in it.
_CANVAS_PHRASE = re.compile(
    r"(?:Current|Final|Override) (?:Score|Points|Grade|Status)|Points Possible"
)
# It reads "Quiz (2)" as its own assignment 2, and tidies "1,5" as a number.
_CANVAS_MISREAD = re.compile(r".*\s\([0-9]+\)|[0-9.,]*%?")
_CANVAS_MANGLED_ID = re.compile(r"(?=.*,|.*\..*\.)[0-9.,]+")
_NAMES_SHOWN = 5


def _percentages(marks: MarkSheet, index: int, unmarked: str, sign: str = "") -> list[str]:
    """Of the marks as they are shown, so that 6.7 out of 10 comes back as 6.7.

    With a decimal point in every language: Moodle takes no other for a new grade item.
    """
    scale, fractions = marks.scale, (column.marks[index].final for column in marks.columns)
    times = 100 // scale.top
    return [unmarked if f is None else f"{scale.figure(f) * times}{sign}" for f in fractions]


def _identified(person: Person) -> bool:
    return any(getattr(person, field) for field in IDENTIFIERS)


def _moodle_fields(people: Sequence[Person]) -> list[str]:
    return [field for field in IDENTIFIERS if any(getattr(p, field) for p in people)]


def moodle_csv(marks: MarkSheet, lang: str) -> bytes:
    """Marks out of 100, like a new grade item, for the students whom Moodle can match.

    It matches by one identifier, never by name, and stops at a value that it cannot find.
    """

    def text(value: object) -> str:
        # To PHP, a backslash escapes the quote after it. Moodle trims the space again.
        return re.sub(r'\\(?="|$)', r"\\ ", defused(one_line(value, lang)))

    known = _moodle_fields(marks.people)
    fields = known or ["id"]  # a list of bare names gets a column to fill in
    titles = [STUDENT, *map(IDENTIFIERS.get, fields), *(column.title for column in marks.columns)]
    rows = [list(map(text, titles))]
    for index, person in enumerate(marks.people):
        if _identified(person) or not known:
            # Given a blank, Moodle would put these marks on the student of the row above.
            missing = tr("missing for {name}", name=person.shown)
            details = [person.listed, *(getattr(person, field) or missing for field in fields)]
            rows.append([*map(text, details), *_percentages(marks, index, "-")])
    return csv_file(rows)


def _canvas_text(value: object, lang: str) -> str:
    text = defused(one_line(value, lang))
    return _CANVAS_PHRASE.sub(lambda phrase: phrase[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def canvas_csv(marks: MarkSheet, lang: str) -> bytes:
    """Marks in percent, which Canvas takes of whatever points the assignment has there.

    It matches by ID, SIS User ID, SIS Login ID and then name, so every student is listed.
    """
    titles: list[str] = []
    for column in marks.columns:
        title = _canvas_text(column.title, lang)
        # Canvas finds a column by its title, so a repeat would get the first one's marks.
        while title in (*_CANVAS_RESERVED, *titles) or _CANVAS_MISREAD.fullmatch(title):
            title = f"{title} (Truco)".strip()
        titles.append(title)
    rows = [
        [*_CANVAS_HEADER, *titles],
        ["Points Possible", *[""] * len(_CANVAS_HEADER[1:]), *[str(marks.scale.top)] * len(titles)],
    ]
    for index, person in enumerate(marks.people):
        login = person.login or person.email
        details = (person.listed, person.canvas_id, person.id, login, person.section)
        figures = _percentages(marks, index, "", "%")
        rows.append([*(_canvas_text(detail, lang) for detail in details), *figures])
    return csv_file(rows)


def _names(people: Sequence[Person]) -> Message:
    names, more = [person.shown for person in people[:_NAMES_SHOWN]], len(people) - _NAMES_SHOWN
    rest = [trn("{n} other", "{n} others", more)] if more > 0 else []
    return joined((*names, *rest))


def import_warnings(people: Sequence[Person]) -> list[Message]:
    """What in this class list would make an import fail, or pass someone over."""
    known = [person for person in people if _identified(person)]
    if people and not known:
        return [
            tr(
                "The class list has no ID numbers, usernames or email addresses. Moodle needs one "
                "of them: fill in that column before you import. Canvas will try the names."
            )
        ]
    unknown = tr(
        "No ID number, username or email address for {names}. The Moodle file leaves them out, "
        "and Canvas may have only the name to go by."
    )
    missing = tr("“{field}” is empty for {names}. In Moodle, match students by another column.")
    repeated = tr("“{field}” is the same for {names}, so marks could go to the wrong student.")
    formula = tr(
        "“{field}” looks like a formula for {names}. It is exported with an apostrophe, so it "
        "will not match."
    )
    mangled = tr(
        "Canvas reads an ID number with dots or commas as a decimal, so it may have to match "
        "{names} by login or by name."
    )
    found = [(unknown, [person for person in people if not _identified(person)])]
    for field in _moodle_fields(known):
        values = [(person, getattr(person, field)) for person in known]
        uses = Counter(value.casefold() for _, value in values if value)
        found += [
            (text.given(field=IDENTIFIERS[field]), affected)
            for text, affected in (
                (missing, [person for person, value in values if not value]),
                (repeated, [person for person, value in values if uses[value.casefold()] > 1]),
                (formula, [person for person, value in values if defused(value) != value]),
            )
        ]
    dotted = [p for p in known if not p.canvas_id and _CANVAS_MANGLED_ID.fullmatch(p.id)]
    found.append((mangled, dotted))
    return [text.given(names=_names(affected)) for text, affected in found if affected]
