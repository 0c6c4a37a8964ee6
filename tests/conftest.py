import pytest
from hypothesis import settings

from tests.serving import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real app for all the tests that only visit it."""
    with Server.app(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log
