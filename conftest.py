"""Keeps every test, notebook and doctest away from the developer's own saved progress."""

import os
import tempfile

import pytest

pytest_plugins = [
    "tests.support.app.browsing",
    "tests.support.app.site",
    "tests.support.notebooks",
    "tests.support.pace",
]
pytest.register_assert_rewrite("tests.support.course.lesson_claims")

_data = tempfile.TemporaryDirectory(prefix="truco-tests-")
for name in [name for name in os.environ if name.startswith("TRUCO_TUTOR_")]:
    del os.environ[name]
os.environ["TRUCO_TUTOR_DATA"] = _data.name
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the test workers already fill the cores


@pytest.fixture(autouse=True)
def tutor_in_examples(request, doctest_namespace):
    """The examples of `Tutor`'s methods read as in a notebook, whose first cell makes `tutor`."""
    doctest_namespace.clear()
    if request.node.nodeid.startswith("tutor/widgets/"):
        from tutor.widgets import Tutor

        doctest_namespace["tutor"] = Tutor("en", seed=1)
