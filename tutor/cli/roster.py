"""`truco-tutor roster`: how a class list is read, as a JSON line for each student."""

import json
from typing import BinaryIO

from tutor.classroom.accounts.model import Person
from tutor.classroom.classes.model import MAX_BYTES
from tutor.classroom.roster.model.columns import find_header, guess_layout
from tutor.classroom.roster.model.file_formats import other_classes, read_sheets
from tutor.classroom.roster.model.rows import JudgedRow, find_doubt, judge_rows
from tutor.text.messages import RefusedError, joined, say, tr

_ASKED = 10  # questions


def read_surely(data: bytes) -> list[JudgedRow]:
    """Judges a list's rows. Where the preview would ask, this refuses with its questions."""
    sheet, *others = read_sheets(data)
    layout = guess_layout(sheet, find_header(sheet.rows))
    rows = judge_rows(sheet, layout)
    if doubt := other_classes(sheet, others) or find_doubt(sheet, layout, rows):
        raise RefusedError(doubt)
    question = tr("Line {n}, “{text}”, may not be a student: {why}.")
    asked = [one for one in rows if one.student is None][:_ASKED]
    if asked:
        each = (question.given(n=one.row.line, text=one.text, why=one.why) for one in asked)
        advice = tr("Remove or complete what is in doubt, or answer in a class's preview.")
        raise RefusedError(joined(*each, advice, by="\n"))
    if not any(one.student for one in rows):
        raise RefusedError(tr("There are no students in the list."))
    return rows


def report(source: BinaryIO) -> tuple[str, str]:
    """A JSON line for each student, and a line for each row left out."""
    rows = read_surely(source.read(MAX_BYTES + 1))
    left = [one for one in rows if not one.student]
    notes = (f"line {r.row.line} left out ({say(r.why, 'en')}): {r.text}\n" for r in left)
    return "".join(_json(one.person) for one in rows if one.student), "".join(notes)


def _json(person: Person) -> str:
    fields = {"name": person.name, "email": person.email, "id": person.id or person.canvas_id}
    return json.dumps({k: value for k, value in fields.items() if value}, ensure_ascii=False) + "\n"
