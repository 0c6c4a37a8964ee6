"""Reading the shipped lessons, and opening their explorers."""

from pathlib import Path

import nbformat
from bs4 import BeautifulSoup

from tests.support.app.serving import ROOT
from tests.support.driving import Driver
from tutor.course.model.cell_tags import JUPYTER_ONLY, has_tag
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.prose import Prose
from tutor.course.service.notebooks import shipped_notebook
from tutor.engine.rules import Rules
from tutor.text.messages import say
from tutor.widgets.tutor import Tutor

NAMES = [lesson.notebook for lesson in LESSONS.values()]
# Every notebook that ships, by its path inside a language's folder.
SHIPPED = sorted(
    {
        Path(*path.relative_to(ROOT).parts[2:]).as_posix()
        for pattern in ("*.ipynb", "workshops/*.ipynb")
        for path in ROOT.glob(f"lessons/*/{pattern}")
    }
)
GUIDES = {say(guide.title, "en"): guide for lesson in LESSONS.values() for guide in lesson.guides}


def cells(lang, name):
    notebook = nbformat.read(ROOT / "lessons" / lang / name, as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


def learner_cells(lang, name):
    return [cell for cell in cells(lang, name) if not has_tag(cell, JUPYTER_ONLY)]


def jupyter_cells(lang, name):
    return [cell for cell in cells(lang, name) if has_tag(cell, JUPYTER_ONLY)]


def code(lang, name, chosen=cells):
    return [cell.source for cell in chosen(lang, name) if cell.cell_type == "code"]


def prose(slug, lang):
    notebook = shipped_notebook(lang, LESSONS[slug].notebook)
    for cell in notebook.content["cells"]:
        if cell["cell_type"] == "markdown" and not has_tag(cell, JUPYTER_ONLY):
            yield cell["id"], BeautifulSoup(Prose(notebook).html(cell), "html.parser")


def term_of(link):
    return link["href"].partition("#")[2]


def explore(name, *args, **rules):
    return Driver(Tutor("en", rules=Rules(**rules), seed=1).explore(name, *args))
