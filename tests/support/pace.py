"""Keeps the workers busy to the end of a run, and out of the garbage collector."""

import gc

# These take minutes a file, and the small files that follow them even out the workers' ends.
LONGEST_FIRST = ("tests/install/", "tests/server/test_kernels", "tests/faults/", "tests/browser/")


def _rank(item):
    return [not item.nodeid.startswith(start) for start in LONGEST_FIRST]


def pytest_collection_modifyitems(items):
    items.sort(key=_rank)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module and every collected test
    gc.set_threshold(20_000)
