import pytest

from tutor.widgets import Tutor

pytest.register_assert_rewrite("tests.support.course.lesson_claims")


@pytest.fixture
def tutor():
    return Tutor("en", seed=0)
