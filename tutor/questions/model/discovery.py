"""Lessons, kinds of question and explorers join the course by being in a topic's folder."""

from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any


def declared(role: str, name: str) -> list[Any]:
    """The value of `name` in each module of a topic whose own name ends in `role`."""
    paths = sorted(Path(str(files("tutor.topics"))).glob(f"*/*{role}.py"))
    modules = [vars(import_module(f"tutor.topics.{p.parent.name}.{p.stem}")) for p in paths]
    return [module[name] for module in modules if name in module]
