import pytest

from tests.support.seated import Venue


@pytest.fixture
def venue(school, clock):
    return Venue(school)
