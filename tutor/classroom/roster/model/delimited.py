"""CSV, TSV and pasted text to rows."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from tutor.classroom.roster.model.cells import EMAIL, Row, is_wordy, tidy
from tutor.classroom.roster.model.headers import Role, find_header, header_score, role_of
from tutor.classroom.roster.model.limits import MAX_COLUMNS

_SEPARATORS = "\t;,|"
_NONE = "\0"  # the separator of a list with one column
_GAP = re.compile(" {2,}")
_STRAY = re.compile(r'^\s*"?([^"]*)"?\s*$')  # quotes around a nickname stay
_SAMPLE = 100  # rows
_DECLARED = re.compile(r'\s*"?sep=(.)"?[\t;, ]*(?=\n)', re.IGNORECASE)


def text_rows(text: str) -> Iterator[Row]:
    """The rows that have something in them, lazily, so that a long list is refused early."""
    text = "\n".join(text.replace("\0", "").replace("\r\r\n", "\n").splitlines())
    declared = _DECLARED.match(text)
    if declared:
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    # Lines of bare separators go now: a sheet may end in a million of them.
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip("\t;,| ")]
    if len(lines) == 1 and (names := _in_one_line(lines[0][1])):
        return (Row(lines[0][0], (name,)) for name in names)
    top = [line.strip() for _, line in lines[:20] if not re.search("[\t;,|]", line)]
    if any(header_score(Row(0, tuple(_GAP.split(line[:500])))) > 1 for line in top):
        lines = [(n, _GAP.sub("\t", line.strip())) for n, line in lines]  # lined up with spaces
    separator = declared[1] if declared and declared[1] != '"' else _separator(lines[:_SAMPLE])
    rows = _parse(lines, separator)
    return _rejoined(rows) if separator == "," else rows


def _in_one_line(line: str) -> list[str]:
    """Names run together, as an email's recipients are: "Ana Luna, Leo Paz, Eva Sosa"."""
    for separator, fewest in ((";", 2), (",", 3)):
        names = [name for name in line.split(separator) if name.strip()]
        sample = [name[:200] for name in names[:_SAMPLE]]
        addressed = all("<" in name and "@" in name for name in sample)
        if len(names) >= (2 if addressed else fewest) and "\t" not in line:
            whole = all(" " in name.strip() and is_wordy(name) for name in sample)
            return names if whole and not header_score(Row(0, tuple(sample))) else []
    return []


def _separator(lines: list[tuple[int, str]]) -> str:
    tables = {mark: list(_parse(lines, mark)) for mark in (*_SEPARATORS, _NONE)}
    headers = {m: rows[i] for m, rows in tables.items() if (i := find_header(rows)) is not None}
    split = {mark: row for mark, row in headers.items() if len(row.cells) > 1}
    if split:
        return max(split, key=lambda mark: (header_score(split[mark]), mark != ","))
    for mark in _SEPARATORS:
        # A stray tab or a final comma makes no table.
        wide = [row for row in tables[mark] if len(row.filled) > 1]
        if wide and 2 * len(wide) >= len(tables[mark]):
            return mark if mark != "," or _commas_separate(wide, lines, bool(headers)) else _NONE
    padded = (mark for mark in ";|" if all(mark in line for _, line in lines))
    return next(padded, _NONE)


def _commas_separate(rows: list[Row], lines: list[tuple[int, str]], headed: bool) -> bool:
    """Whether the commas end cells, or stand in "Surname, Name"."""
    if all(row.filled[0].count("(") > row.filled[0].count(")") for row in rows):
        return False
    if any(not is_wordy(cell) for row in rows for cell in row.filled):
        return True
    tight = sum(bool(re.search(r",\S", line)) for _, line in lines)
    return not headed and 2 * tight > len(rows)


def _parse(lines: list[tuple[int, str]], separator: str) -> Iterator[Row]:
    """A record at a time, so that a stray quote swallows no other line."""
    padded, start = re.compile(rf'"[ \xa0]+(?={re.escape(separator)}|$)'), 0
    while start < len(lines):
        number, line = lines[start]
        following = (padded.sub('"', text) + "\n" for _, text in lines[start : start + 50])
        reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, start = next(reader), start + reader.line_num
        except csv.Error:
            cells, start = [_STRAY.sub(r"\1", cell) for cell in line.split(separator)], start + 1
        if any(tidied := tuple(map(tidy, cells[:MAX_COLUMNS]))):
            yield Row(number, tidied)


def _rejoined(rows: Iterator[Row]) -> Iterator[Row]:
    """Mend "Surname, Name" typed without quotes under the header of a single column."""
    top = list(islice(rows, _SAMPLE))
    index = find_header(top)
    roles = [] if index is None else list(map(role_of, top[index].cells))
    whole = Role.FULL_NAME in roles and Role.SURNAME not in roles
    at = roles.index(Role.FULL_NAME) if whole else 0
    for row in chain(top, rows):
        cells, given = row.cells, row.at(at + 1)
        spilt = whole and len(cells) == len(roles) + 1 and "," not in cells[at]
        if spilt and cells[-1] and is_wordy(given) and not EMAIL.search(given):
            cells = (*cells[:at], f"{cells[at]}, {given}", *cells[at + 2 :])
        yield Row(row.line, cells)
