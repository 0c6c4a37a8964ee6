"""The browser's Python has 32 bits, no BLAS and loops of our own, and must agree with this one."""

import pytest

from benchmarks.coach import samples
from tests.support.app import loop_checks
from tests.support.app.device_python import DevicePython

pytestmark = pytest.mark.slow

SEEDS = {"questions": 2, "hints for 2": 8, "hints for 4": 2}
ROUNDING = 1e-4  # of a chance
DEALS = 2  # in teams, rounding can swap so many of the thousand imagined deals


def alike(name, path, one, other):
    sampled = name in ("hints for 4", "hints for 6")
    if isinstance(one, float):
        return abs(one - other) <= (DEALS / 1000 if sampled else ROUNDING)
    return sampled and "odds" in path and isinstance(one, int) and abs(one - other) <= DEALS


@pytest.fixture
def python(site, visit):
    modules = (*samples.MODULES, loop_checks.__name__)
    with DevicePython(visit(f"{site.url}/"), modules) as started:
        yield started


def test_a_seed_gives_the_same_questions_moves_hints_and_verdicts(python):
    for name in samples.SAMPLES:
        for seed in range(SEEDS.get(name, 1)):
            here, there = samples.sample(name, seed), python.call(samples.sample, name, seed)
            unlike = [each for each in samples.differences(here, there) if not alike(name, *each)]
            assert here and not unlike, (name, seed)
    assert python.call(loop_checks.is_installed)
    assert python.heap_mb <= 250


def test_our_loops_give_numpys_own_results(python):
    installed, changed, errors = python.call(loop_checks.compare)
    assert installed == [False, True]
    assert changed == []
    assert max(errors.values()) <= 3
