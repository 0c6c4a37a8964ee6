"""The limits on kernels, and the defaults that follow from this computer's memory."""

from dataclasses import dataclass

import psutil

from tutor.server.address import is_this_computer
from tutor.server.kernels.process import can_fork

MB = 2**20
MOST_PAGES = 100
_FOR_THE_REST = 2048 * MB  # the system, the server and the teacher's browser
_FORKED, _WHOLE = 50 * MB, 130 * MB  # a page's kernel, with the coach at work
_FEWEST_PAGES = 8
_FOR_A_CLASS, _FOR_ONE = 32, 2


@dataclass(frozen=True, slots=True)
class Limits:
    """How many kernels there may be, and what each may use."""

    kernels: int
    per_person: int
    idle_s: float
    cell_s: float  # for a notebook's cell, or a tap on its widgets
    notebook_mb: int  # that it may add to its kernel
    spares: int  # kernels kept ready where there is no fork


def pages_that_fit(total: int) -> int:
    """In `total` bytes. Without fork, that is 15 on a 4 GB laptop and 47 on an 8 GB one."""
    room = total - _FOR_THE_REST
    return max(_FEWEST_PAGES, min(MOST_PAGES, room // (_FORKED if can_fork() else _WHOLE)))


def default_pages() -> int:
    """As many as fit in this computer's memory."""
    return pages_that_fit(psutil.virtual_memory().total)


def spares_for(host: str, proxied: bool) -> int:
    """How many kernels to keep ready. Someone who learns alone should not give up gigabytes."""
    alone = host not in ("0.0.0.0", "::") and is_this_computer(host) and not proxied
    return _FOR_ONE if alone else _FOR_A_CLASS


def available_mb() -> float:
    return psutil.virtual_memory().available / MB
