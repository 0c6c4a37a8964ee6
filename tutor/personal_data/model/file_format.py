"""The progress file: gzipped JSON Lines, with a header, a line for each event, and a count.

It is read a line at a time, so nothing is unpacked beyond the limits. See docs/format.md.
"""

import json
import re
import sys
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from gzip import GzipFile
from io import BytesIO
from itertools import accumulate
from typing import Any

from tutor.personal_data.model.events import Event, Round
from tutor.text.messages import RefusedError, tr

VERSION = 1
MB = 10**6
MOST_BYTES = 30 * MB  # of the file. Each limit holds three years of a match and 20 answers a day
MOST_UNPACKED, MOST_EVENTS = 220 * MB, 500_000
_MOST_LINE = 200_000  # bytes; a start with a hundred puzzles is half that
_MOST_ROUND = 4 * MB
_MARK = "truco_tutor_progress"
_GZIP = b"\x1f\x8b"
_DEEPEST = 100  # brackets
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))

TOO_LARGE = tr("A progress file holds {n} MB at most, and this one is larger.", n=MOST_BYTES // MB)
_TOO_MUCH = tr("This file holds more than a progress file may. Nothing was loaded.")
_NOT_OURS = tr("That is not a progress file. Choose the one whose name begins with “truco”.")
_NEWER = tr("A newer version of the tutor saved this file. Load it once this one is updated.")
_CUT = tr("This file is damaged or incomplete, so nothing was loaded. Save it and send it again.")


def damaged_at(line: int) -> RefusedError:
    text = tr(
        "This file has something at line {line} that this tutor cannot read, so nothing was "
        "loaded. It was edited, or a newer version saved it."
    )
    return RefusedError(text.given(line=line))


class FileWriter:
    """Packs rounds for as long as they keep within the limits."""

    def __init__(self) -> None:
        self._packed = BytesIO()
        self._lines = GzipFile("truco.jsonl", "wb", 6, self._packed, mtime=0)
        self.events = 0
        self._lines.write(json.dumps({_MARK: VERSION}).encode() + b"\n")

    def add(self, activity: str, events: Round) -> bool:
        """Returns whether there was room. An activity's rounds must come together, in order."""
        heads = (json.dumps([activity, e.kind, e.at.astimezone(UTC).isoformat()]) for e in events)
        lines = [f"{h[:-1]}, {e.text}]\n".encode() for h, e in zip(heads, events, strict=True)]
        size = sum(map(len, lines))
        fits = (
            size <= _MOST_ROUND
            and max(map(len, lines)) <= _MOST_LINE
            and self.events + len(lines) <= MOST_EVENTS
            and self._lines.tell() + size <= MOST_UNPACKED - MB
            and self._packed.tell() + size <= MOST_BYTES - MB  # some is still in gzip's buffer
        )
        if fits:
            self._lines.write(b"".join(lines))
            self.events += len(lines)
        return fits

    def finish(self) -> bytes:
        self._lines.write(json.dumps({"events": self.events}).encode() + b"\n")
        self._lines.close()
        return self._packed.getvalue()


def _lines(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Each that is not blank, with its number. Safari may have unpacked the file."""
    stream = GzipFile(fileobj=BytesIO(content)) if content.startswith(_GZIP) else BytesIO(content)
    try:
        for number, line in enumerate(iter(lambda: stream.readline(_MOST_LINE), b""), 1):
            if stream.tell() > MOST_UNPACKED or number > MOST_EVENTS + 100:
                raise RefusedError(_TOO_MUCH)
            if line.strip():
                yield number, line
    except (OSError, EOFError, zlib.error):
        raise RefusedError(_CUT) from None


def _parse(line: bytes) -> Any:
    """None if it is not JSON. Nesting is limited here, since WebAssembly's stack is small."""
    try:
        return json.loads(line.decode("utf-8-sig")) if _is_shallow(line) else None
    except ValueError:
        return None


def _is_shallow(line: bytes) -> bool:
    if line.count(b"[") + line.count(b"{") <= _DEEPEST:
        return True
    brackets = _STRING.sub(b"", line).translate(None, _NOT_BRACKETS)
    return max(accumulate(1 if each in b"[{" else -1 for each in brackets), default=0) <= _DEEPEST


def _events(content: bytes) -> Iterator[tuple[int, str, Event]]:
    lines, count = _lines(content), 0
    match _parse(next(lines, (0, b""))[1]):
        case dict(header) if type(version := header.get(_MARK)) is int and version >= 1:
            if version > VERSION:
                raise RefusedError(_NEWER)
        case _:
            raise RefusedError(_NOT_OURS)
    for number, line in lines:
        match _parse(line):
            case [str(activity), str(kind), str(time), dict(data)] if at := _instant(time):
                count += 1
                yield number, activity, Event(sys.intern(kind), json.dumps(data), at, loaded=True)
            case {"events": total} if total == count and next(lines, None) is None:
                return
            case _:
                raise damaged_at(number) if line.endswith(b"\n") else RefusedError(_CUT)
    raise RefusedError(_CUT)


def _instant(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else None
    except (ValueError, OverflowError):
        return None


def read_rounds(content: bytes) -> Iterator[tuple[str, int, Round]]:
    """Each round, with its activity and first line. It may raise `RefusedError` up to the end."""
    if len(content) > MOST_BYTES:
        raise RefusedError(TOO_LARGE)
    name, first, size, one = "", 0, 0, Round()
    for number, activity, event in _events(content):
        if one and (event.kind == "start" or activity != name):
            yield name, first, one
            one = []
        if not one:
            name, first, size = activity, number, 0
        one.append(event)
        if (size := size + len(event.text) + len(activity)) > _MOST_ROUND:
            raise damaged_at(number)
    if one:
        yield name, first, one
