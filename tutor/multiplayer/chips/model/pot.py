"""The pot of a table: who stakes into it, and who is paid from it."""

from typing import NamedTuple


class Pot(NamedTuple):
    table: str
    stake: int
    players: tuple[str | None, ...]
    house_stakes: bool
