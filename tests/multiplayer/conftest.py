import pytest

from tests.support.multiplayer.seated import Venue


@pytest.fixture
def venue(school, clock):
    return Venue(school)
