"""The one compiled file that the project keeps is what its source says."""

import pytest

from scripts.compile_loops import compiled
from tutor.site.device.vector_loops import COMPILED


@pytest.mark.slow
def test_compiling_the_source_again_gives_the_same_bytes():
    assert compiled() == COMPILED.read_bytes(), "run python -m scripts.compile_loops"
