"""Lessons, kinds of question and explorers join the course by being in a topic's folder."""

from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

_FOLDER = Path(str(files("tutor.topics")))


def declared(role: str, name: str) -> list[Any]:
    """The value of `name` wherever a topic's `ROLE.py`, or a file of its `ROLE/`, has one."""
    paths = sorted([*_FOLDER.glob(f"*/{role}.py"), *_FOLDER.glob(f"*/{role}/[!_]*.py")])
    names = [".".join(path.relative_to(_FOLDER).with_suffix("").parts) for path in paths]
    modules = [vars(import_module(f"tutor.topics.{module}")) for module in names]
    return [module[name] for module in modules if name in module]
