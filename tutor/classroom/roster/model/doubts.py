"""Warnings that a class list may not have been read as the teacher meant."""

import re
from collections.abc import Iterator

from tutor.classroom.classes.model import givenness, words
from tutor.classroom.roster.model.cells import Sheet, SheetRow, is_wordy, most, take_details
from tutor.classroom.roster.model.columns import (
    BARE_NAME,
    NAME_ROLES,
    TWO_LISTS,
    Layout,
    Role,
    header_key,
    is_of_family,
    role_of,
    sample_columns,
)
from tutor.classroom.roster.model.rows import JudgedRow
from tutor.classroom.roster.model.vocabulary import split_name
from tutor.text.messages import Message, tr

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
    named, columns = layout.columns(*NAME_ROLES), sample_columns(sheet, layout.header)
    whole, halves = layout.columns(Role.FULL_NAME), layout.columns(Role.GIVEN_NAME, Role.SURNAME)
    keys = {header_key(layout.titles[index]) for index in named} - {""}
    again = [
        i for i, t in enumerate(layout.titles) if role_of(t) in NAME_ROLES and header_key(t) in keys
    ]
    for these, those in [(whole, halves), *((named, [i]) for i in again if i not in named)]:
        pairs = [[{*words(" ".join(map(row.at, at)))} for at in (these, those)] for row in rows]
        shared = [bool(one & other) for one, other in pairs if one and other]
        if 2 * sum(shared) < len(shared):
            yield TWO_LISTS.given(first=layout.titles[these[0]], second=layout.titles[those[0]])
    if layout.header is None and any(is_of_family(sheet.rows[0].at(index)) for index in named):
        yield tr("The only names in this list are relatives'. Use a list of the students.")
    half = not whole and len({layout.roles[index] for index in named}) == 1
    if keys and (half or (len(named) == 1 and keys <= {*BARE_NAME})):
        # The other half of the name may be next to it, under a header that is not known.
        for index in {named[0] - 1, named[-1] + 1} & set(layout.columns(Role.IGNORE)):
            beside = columns[index]
            surnames = givenness(beside) < 0 and not any("," in cell for cell in beside)
            if surnames or (half and most(beside, is_wordy)):
                yield tr(
                    "Only part of each name was found, under “{title}”. "
                    "Call the columns “Surname” and “First name”.",
                    title=layout.titles[named[0]],
                )


def _of_cells(row: SheetRow, layout: Layout) -> Iterator[Message]:
    for role, cell in zip(layout.roles, row.cells, strict=False):
        split = role is Role.FULL_NAME and Role.GIVEN_NAME not in layout.roles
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
        elif split and not split_name(take_details(cell)[0], layout.surname_first).sure:
            yield tr(
                "Line {line}: it is not clear where the surname ends in “{name}”. "
                "Write one student a line, as “Surname, Name”."
            ).given(line=row.line, name=cell)
