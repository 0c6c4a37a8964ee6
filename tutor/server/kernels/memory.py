"""How many kernels this computer's memory holds, and how many are kept ready."""

import psutil

from tutor.server.address import is_this_computer
from tutor.server.kernels.process import can_fork

MB = 2**20
MOST_PAGES = 100
_FOR_THE_REST = 2048 * MB  # the system, the server and the teacher's browser
_FORKED, _WHOLE = 50 * MB, 130 * MB  # a page's kernel, with the coach at work
_FEWEST_PAGES = 8
_FOR_A_CLASS, _FOR_ONE = 32, 2


def pages_that_fit(total: int) -> int:
    room = total - _FOR_THE_REST
    return max(_FEWEST_PAGES, min(MOST_PAGES, room // (_FORKED if can_fork() else _WHOLE)))


def default_pages() -> int:
    return pages_that_fit(psutil.virtual_memory().total)


def spares_for(host: str, proxied: bool) -> int:
    """Someone who learns alone should not give up gigabytes to a class that cannot connect."""
    alone = host not in ("0.0.0.0", "::") and is_this_computer(host) and not proxied
    return _FOR_ONE if alone else _FOR_A_CLASS


def available_mb() -> float:
    return psutil.virtual_memory().available / MB
