"""Python's side of the picture of its memory from which python_snapshot.js makes a quick start."""

import gc
import os
import random
from contextlib import suppress

from tutor.site.device.app import rehearse

_DESCRIPTORS = range(3, 256)  # after the standard streams


def prepare() -> None:
    """Warms what every visit needs. No store of the learner's has been opened yet."""
    rehearse()
    gc.collect()
    # Files are not in the picture, and an open one's number would later be that of the store.
    for descriptor in _DESCRIPTORS:
        with suppress(OSError):
            os.fstat(descriptor)
            raise RuntimeError("the rehearsal left a file open")


def resume() -> None:
    """Keeps two visits from drawing the same numbers."""
    random.seed()
