"""Saying exactly what JSON data may hold. A shape is a test of a value, and never raises."""

import re
from collections.abc import Callable, Iterable
from typing import Any

Shape = Callable[[Any], bool]
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # by PostgreSQL


def flag(value: Any) -> bool:
    return type(value) is bool


def whole(low: int, high: int) -> Shape:
    return lambda value: type(value) is int and low <= value <= high


def number(low: float, high: float) -> Shape:
    """NaN is in no range."""
    return lambda value: type(value) in (int, float) and low <= value <= high


def text(most: int, pattern: str = ".*") -> Shape:
    matches = re.compile(pattern, re.DOTALL | re.ASCII).fullmatch
    return lambda value: (
        type(value) is str
        and len(value) <= most
        and bool(matches(value))
        and not _UNSTORABLE.search(value)
    )


def one_of(names: Iterable[str]) -> Shape:
    known = frozenset(map(str, names))
    return lambda value: type(value) is str and value in known


def maybe(shape: Shape) -> Shape:
    return lambda value: value is None or shape(value)


def many(shape: Shape, most: int, least: int = 0) -> Shape:
    return lambda value: (
        type(value) is list and least <= len(value) <= most and all(map(shape, value))
    )


def row(*shapes: Shape) -> Shape:
    return lambda value: (
        type(value) is list
        and len(value) == len(shapes)
        and all(shape(item) for shape, item in zip(shapes, value, strict=True))
    )


def by(key: Shape, shape: Shape) -> Shape:
    """An object with any of those keys."""
    return lambda value: type(value) is dict and all(key(k) and shape(v) for k, v in value.items())


def record(optional: dict[str, Shape] | None = None, /, **required: Shape) -> Shape:
    """An object with these fields, and no others."""
    fields = required | (optional or {})
    return lambda value: (
        type(value) is dict
        and required.keys() <= value.keys() <= fields.keys()
        and all(fields[name](item) for name, item in value.items())
    )
