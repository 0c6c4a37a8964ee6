import pytest

from tests.support.app.serving import ROOT
from tests.support.course.lessons import NAMES, cells, code
from tutor.course.model.lessons import LESSONS
from tutor.text.messages import LANGUAGES, say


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


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_has_its_claims_checked(slug):
    source = (ROOT / "tests" / "topics" / f"test_{slug}.py").read_text(encoding="utf-8")
    assert f'(LessonClaims):\n    slug = "{slug}"' in source
