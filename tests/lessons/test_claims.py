"""The lessons' figures and worked examples, against the engine.

`claims/SLUG.py` gives, by cell id, the FIGURES of each Markdown cell in order, and in EXAMPLES what
each worked example must end up showing for its paragraph to be true.
"""

import re
from importlib import import_module

import pytest

from tests.lessons.test_notebooks import cells
from tests.support.driving import Driver
from tutor.course.model.lessons import LESSONS
from tutor.text.messages import LANGUAGES
from tutor.widgets import Tutor

# An explorer that is given cards is a worked example too.
WORKED = r'tutor\.((example|counts|cards)\(|explore\("\w+", )'


def claims(slug):
    return import_module(f"tests.lessons.claims.{slug}")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("slug", LESSONS)
def test_every_figure_in_the_prose_is_the_engines(slug, lang):
    for cell in cells(lang, LESSONS[slug].notebook):
        if cell.cell_type == "markdown":
            prose = re.sub(r"“\d+ de \w+”", "", cell.source)  # a card's name is no figure
            found = [int(number) for number in re.findall(r"\d+", prose)]
            assert found == claims(slug).FIGURES.get(cell.id, []), cell.id


@pytest.mark.parametrize("slug", LESSONS)
def test_every_worked_example_shows_what_its_paragraph_says(slug):
    expected, checked = claims(slug).EXAMPLES, set()
    for cell in cells("en", LESSONS[slug].notebook):
        if re.match(WORKED, cell.source):
            example = Driver(eval(cell.source, {"tutor": Tutor("en")}))
            while "Next move" in example.text:
                example.press("go", "on")
            assert re.search(expected[cell.id], example.text), example.text
            checked.add(cell.id)
    assert checked == set(expected)
