"""The modules that reach the device after the first question, such as numpy."""

import sys
from collections.abc import Iterable
from importlib import import_module, invalidate_caches


class NotYetError(BaseException):
    """The module is on its way. It is no `Exception`, so that nobody takes it for a failure."""


class _Awaited:
    """The last of the finders, which is asked only for what the others did not find."""

    def __init__(self) -> None:
        self.names: frozenset[str] = frozenset()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.names:
            raise NotYetError(name)


class _Quickening:
    """The first of the finders. It finds nothing, but sees when the coach is about to compute."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in ("tutor.coach.heads_up.solver", "tutor.coach.teams.deal_batch"):
            import_module("tutor.site.device.vector_loops").install()


_AWAITED = _Awaited()


def expect(names: Iterable[str]) -> None:
    """From now on, importing one of these modules raises `NotYetError`."""
    _AWAITED.names = frozenset(names)
    sys.meta_path.append(_AWAITED)


def arrived() -> None:
    """Their files are in place."""
    sys.meta_path.remove(_AWAITED)
    sys.meta_path.insert(0, _Quickening())
    invalidate_caches()
