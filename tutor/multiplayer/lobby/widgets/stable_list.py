"""A list that news does not move under a finger."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
# A tap that was aimed at a row has landed by then, so another row may take its place.
LINGER = timedelta(seconds=4)


class ListedRow(NamedTuple, Generic[T]):
    """An item, and when it left the list if it has."""

    key: str
    item: T
    gone_at: datetime | None = None


class StableList(Generic[T]):
    """Each row keeps its place. One that has gone leaves a mark, until another needs the room."""

    def __init__(self) -> None:
        self.lines: list[ListedRow[T]] = []

    def follow(self, items: Mapping[str, T], now: datetime) -> None:
        known = {line.key for line in self.lines}
        fresh = (ListedRow(key, item) for key, item in items.items() if key not in known)

        def spent(line: ListedRow[T]) -> bool:
            return line.gone_at is not None and abs(now - line.gone_at) >= LINGER

        lines = []
        for key, item, gone_at in self.lines:
            line = (
                ListedRow(key, items[key]) if key in items else ListedRow(key, item, gone_at or now)
            )
            lines.append(next(fresh, line) if spent(line) else line)
        while lines and spent(lines[-1]):
            lines.pop()
        self.lines = [*lines, *fresh]

    def forget(self) -> None:
        """For when the reader has just asked for a change, and so expects rows to move."""
        self.lines = []
