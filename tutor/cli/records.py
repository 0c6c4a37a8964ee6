"""Refereeing a file of hand records, one JSON line in and one out."""

import io
import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from tutor.engine.errors import MalformedError, TrucoError
from tutor.engine.record import RecordError, parse_record
from tutor.text.messages import say
from tutor.text.moves import describe_error

MAX_LINE = 100_000  # characters; a whole four-seat hand takes about 400

Result = dict[str, Any]


def _lines(source: BinaryIO) -> Iterator[str | None]:
    """Lines in UTF-8, or UTF-16 as Windows saves it. None stands for one that is too long."""
    buffered = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    while line := text.readline(MAX_LINE + 1):
        if len(line.rstrip("\n")) <= MAX_LINE:
            yield line
            continue
        yield None
        while line and not line.endswith("\n"):
            line = text.readline(MAX_LINE)


def _parse_json(line: str | None) -> object:
    if line is None:
        raise MalformedError(f"a record is at most {MAX_LINE:,} characters long")
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        problem = f"{error.msg.lower()}, column {error.pos + 1}"
    except (RecursionError, ValueError):
        problem = "it is nested too deeply or holds too long a number"
    raise MalformedError(f"not one JSON record on one line ({problem})")


def answer_lines(source: BinaryIO, answer: Callable[[object], Result]) -> Iterator[Result]:
    """A result or an error for each record. Blank lines get neither."""
    for number, line in enumerate(_lines(source), 1):
        if line is not None:
            line = line.strip().strip("\ufeff\x1a")  # left by joining files, and by old editors
            if not line:
                continue
        try:
            yield answer(_parse_json(line))
        except RecordError as error:
            why = say(describe_error(error.cause), "en")
            yield {"error": f"line {number}, action {error.number}: {why}"}
        except TrucoError as error:
            yield {"error": f"line {number}: {error}"}


def referee(record: object) -> Result:
    """The line that `truco-tutor replay` prints for a record."""
    hand = parse_record(record)
    return {
        "points": list(hand.points),
        "finished": hand.finished,
        "to_act": hand.to_act,
        "legal": sorted(hand.legal(), key=str),
    }
