"""Finding the lines of a learner's own code at which their bot went wrong."""

import linecache
import sys
import sysconfig
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[2] / "_")[:-1],  # with its separator, or "tutorials" would match
    "<frozen",
)
_MOST_LINES = 3
_MOST_TRIES, _PATIENCE_S = 200, 0.5


class CodeLine(NamedTuple):
    """A line of a function, numbered as in its cell or file."""

    function: str
    number: int
    text: str


def _is_own(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(_LIBRARIES)


def _line(frame: FrameType, number: int) -> CodeLine:
    code = frame.f_code
    return CodeLine(code.co_name, number, linecache.getline(code.co_filename, number).strip())


def raised_at(error: BaseException) -> tuple[CodeLine, ...]:
    """The last few lines that led to an exception, the outermost first."""
    lines = (_line(frame, at) for frame, at in walk_tb(error.__traceback__) if _is_own(frame))
    return tuple(dict.fromkeys(lines))[-_MOST_LINES:]


def returned_at(
    call: Callable[[], object], wrong: Callable[[object], bool]
) -> tuple[CodeLine, ...]:
    """The lines through which `call` returns something `wrong`, the outermost first.

    Watching every move would slow a series several times over, so this calls again: many times,
    if chance decides. It finds nothing if the fault does not come back.
    """
    until = time.monotonic() + _PATIENCE_S
    with suppress(Exception), redirect_stdout(StringIO()):
        for _ in range(_MOST_TRIES):
            value, lines = _watched(call)
            if wrong(value):
                return lines[:_MOST_LINES]
            if time.monotonic() > until:
                break
    return ()


def _watched(call: Callable[[], object]) -> tuple[object, tuple[CodeLine, ...]]:
    passed_on: tuple[FrameType | None, object] = None, None  # to which frame, and what
    lines: tuple[CodeLine, ...] = ()

    def watch(frame: FrameType, event: str, value: object) -> None:
        nonlocal passed_on, lines
        if event != "return" or not _is_own(frame):
            return
        line = _line(frame, frame.f_lineno)
        # In `return helper(view)`, the helper's own last line is the one to mend.
        relayed = passed_on[0] is frame and passed_on[1] is value and f"{lines[0].function}("
        lines = (line, *lines) if relayed and relayed in line.text else (line,)
        passed_on = frame.f_back, value

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        value = call()
    finally:
        sys.setprofile(before if callable(before) else None)
    return value, lines
