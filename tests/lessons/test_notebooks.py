import nbformat
import pytest

from tests.support.serving import ROOT
from tutor.course.model.lessons import LESSONS
from tutor.text.messages import LANGUAGES, say

NAMES = [lesson.notebook for lesson in LESSONS.values()]


def cells(lang, name):
    notebook = nbformat.read(ROOT / "lessons" / lang / name, as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


def code(lang, name):
    return [cell.source for cell in cells(lang, name) if cell.cell_type == "code"]


def test_every_language_has_every_notebook_and_no_other():
    found = {
        path.relative_to(ROOT / "lessons").as_posix() for path in ROOT.glob("lessons/*/*.ipynb")
    }
    assert found == {f"{lang}/{name}" for lang in LANGUAGES for name in NAMES}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_the_code_is_short_and_the_same_in_every_language_but_for_its_opening(name, lang):
    opening, *rest = code(lang, name)
    assert f'Tutor("{lang}")' in opening
    assert rest == code("en", name)[1:]
    assert [cell.id for cell in cells(lang, name)] == [cell.id for cell in cells("en", name)]
    assert max(len(source.splitlines()) for source in code(lang, name)) <= 3


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_has_its_title_and_ends_in_its_quiz_and_guided_hands(lesson, lang):
    assert cells(lang, lesson.notebook)[0].source.startswith(f"# {say(lesson.title, lang)}\n")
    *_, quiz, guided = code(lang, lesson.notebook)
    assert quiz == f'tutor.quiz("{lesson.slug}", questions={lesson.questions})'
    assert guided == f'tutor.guided("{lesson.slug}")'
