"""What Jupyter asks of the library's objects: a picture, and help on their attributes."""

import re
from importlib import import_module
from inspect import cleandoc
from typing import TypeVar

_Class = TypeVar("_Class", bound=type)


def picture(self: object, **_formats: object) -> dict[str, str]:
    """A `_repr_mimebundle_`. Drawing takes other libraries, so it is imported only when asked."""
    bundle: dict[str, str] = import_module("tutor.display").bundle(self)
    return bundle


def attribute_help(cls: _Class) -> _Class:
    """Give Shift+Tab the "name: meaning" lines of a class's docstring, as its attributes' help."""
    lines = re.findall(r"^    (\w+): (.+)$", cleandoc(cls.__doc__ or ""), re.MULTILINE)
    setattr(cls, "__custom_documentations__", dict(lines))  # noqa: B010
    return cls
