"""What `truco-tutor roster` prints."""

import json
from typing import BinaryIO

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.classes import MAX_BYTES
from tutor.classroom.roster.model.columns import guess_layout
from tutor.classroom.roster.model.doubts import find_doubt
from tutor.classroom.roster.model.errors import RosterError
from tutor.classroom.roster.model.headers import find_header
from tutor.classroom.roster.model.lines import Line, read_lines
from tutor.classroom.roster.model.sheet import other_classes, read_sheets
from tutor.text.messages import joined, say, tr

_ASKED = 10  # questions


def read_surely(data: bytes) -> list[Line]:
    """Where the preview would ask the teacher, this refuses, and says what it would have asked."""
    sheet, *others = read_sheets(data)
    layout = guess_layout(sheet, find_header(sheet.rows))
    lines = read_lines(sheet, layout)
    if doubt := other_classes(sheet, others) or find_doubt(sheet, layout, lines):
        raise RosterError(doubt)
    question = tr("Line {n}, “{text}”, may not be a student: {why}.")
    asked = [line for line in lines if line.student is None][:_ASKED]
    if asked:
        each = (question.given(n=line.row.line, text=line.text, why=line.why) for line in asked)
        advice = tr("Remove or complete what is in doubt, or answer in a class's preview.")
        raise RosterError(joined(*each, advice, by="\n"))
    if not any(line.student for line in lines):
        raise RosterError(tr("There are no students in the list."))
    return lines


def report(source: BinaryIO) -> tuple[str, str]:
    """A JSON line for each student, and a line for each row left out."""
    lines = read_surely(source.read(MAX_BYTES + 1))
    left = [line for line in lines if not line.student]
    notes = (f"line {r.row.line} left out ({say(r.why, 'en')}): {r.text}\n" for r in left)
    return "".join(_json(line.person) for line in lines if line.student), "".join(notes)


def _json(person: Person) -> str:
    fields = {"name": person.name, "email": person.email, "id": person.id or person.canvas_id}
    return json.dumps({k: value for k, value in fields.items() if value}, ensure_ascii=False) + "\n"
