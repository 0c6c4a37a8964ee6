"""Lessons, kinds of question and explorers join the course by being in a topic's folder."""

from collections.abc import Collection, Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

_FOLDER = Path(str(files("tutor.topics")))
_SUFFIX = Path(__file__).suffix  # the static site has only bytecode


@cache
def _modules(role: str) -> list[tuple[str, ...]]:
    patterns = f"*/{role}{_SUFFIX}", f"*/{role}/[!_]*{_SUFFIX}"
    paths = sorted(path for pattern in patterns for path in _FOLDER.glob(pattern))
    return [path.relative_to(_FOLDER).with_suffix("").parts for path in paths]


def declared(role: str, name: str, last: Collection[str] = ()) -> Iterator[Any]:
    """The value of `name` wherever a topic's `ROLE.py`, or a file of its `ROLE/`, has one.

    A file is imported only when it is reached, and those of the topics in `last` after the rest.
    """
    for parts in sorted(_modules(role), key=lambda parts: parts[0] in last):
        if name in (module := vars(import_module(".".join(("tutor.topics", *parts))))):
            yield module[name]
