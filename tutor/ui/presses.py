"""Binding a control to a method, and how the page names that press to the kernel.

A press is named by its method (`data-act`) and its arguments (`data-value`), which are the same
in any kernel. Both reach the browser, so only what the learner may see is ever an argument.
"""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from types import NoneType, UnionType
from typing import Any, TypeVarTuple, get_args, get_origin

from tutor.text.messages import Message

Args = TypeVarTuple("Args")
Spoken = Message | None  # what a screen reader should hear of a press


@dataclass(frozen=True, slots=True)
class Press:
    """What a control does. Make one with `bind` or `bind_input`."""

    method: Callable[..., Spoken]
    args: tuple[object, ...] | None  # None if the page supplies them
    allows: Callable[..., object] | None = None

    @property
    def act(self) -> str:
        key = getattr(getattr(self.method, "__self__", None), "press_prefix", "")
        return key + self.method.__name__.lstrip("_")

    @property
    def value(self) -> str | None:
        return None if self.args is None else _format_args(self.args)

    def matching(self, act: str, value: str) -> "Press | None":
        """This press with its arguments filled in, if it is the one that the page named."""
        if act != self.act:
            return None
        if self.args is not None:
            return self if value == self.value else None
        try:
            args = _parse_args(self.method, value)
        except ValueError:
            return None
        return Press(self.method, args) if not self.allows or self.allows(*args) else None

    def __call__(self) -> Spoken:
        return self.method(*self.args or ())


def bind(method: Callable[[*Args], Spoken], *args: *Args) -> Press:
    """A press that calls `method(*args)`."""
    return Press(method, args)


def bind_input(
    method: Callable[[*Args], Spoken], allows: Callable[[*Args], object] | None = None
) -> Press:
    """A press whose arguments come from the page, and so may be anything of the right types.

    They are read by the method's annotations. What cannot be read, or `allows` refuses, is ignored.
    """
    return Press(method, None, allows)


def _format_args(args: tuple[object, ...]) -> str:
    return ":".join(map(_format, args)).rstrip(":")


def _format(arg: object) -> str:
    if arg is None:
        return ""
    if isinstance(arg, str | int) or type(arg).__str__ is not object.__str__:
        return str(arg)
    if isinstance(arg, tuple):
        return " ".join(map(_format, arg))
    raise TypeError(f"a {type(arg).__name__} cannot go to the page: give it a __str__")


def _parse_args(method: Callable[..., Spoken], value: str) -> tuple[object, ...]:
    kinds = [part.annotation for part in signature(method, eval_str=True).parameters.values()]
    texts = value.split(":", len(kinds) - 1) + [""] * len(kinds)
    return tuple(map(_parse, kinds, texts))


def _parse(kind: Any, text: str) -> object:
    """The reverse of `_format`. A class of our own is read by its `parse`."""
    if isinstance(kind, UnionType):
        (given,) = set(get_args(kind)) - {NoneType}
        return _parse(given, text) if text else None
    if get_origin(kind) is tuple:
        return tuple(_parse(get_args(kind)[0], word) for word in text.split())
    if kind is bool:
        return bool(("False", "True").index(text))
    return getattr(kind, "parse", kind)(text)
