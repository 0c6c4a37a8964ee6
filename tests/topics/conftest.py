import pytest

from tutor.widgets import Tutor


@pytest.fixture
def tutor():
    return Tutor("en", seed=0)
