"""Writing a teacher's notebooks."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

OPENING = 'from tutor.widgets import Tutor\ntutor = Tutor("es")'
QUIZ = 'tutor.quiz("tantos", questions=2, kinds=["count", "falta_value"])'
INTRO = "# El *envido* de 3.º B &lt;b&gt;\n\nRepaso para el viernes."


def text_of(*code, intro=INTRO):
    cells = [new_markdown_cell(intro), new_raw_cell("-"), *map(new_code_cell, (OPENING, *code))]
    return nbformat.writes(new_notebook(cells=cells))


def save(path, *code, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text_of(*code, **options), encoding="utf-8")
