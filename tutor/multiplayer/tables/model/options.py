"""What a table is created with, and the time limits that follow from it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from tutor.engine.errors import MalformedError
from tutor.engine.rules import DEFAULT_RULES, Rules, parse_rules

SEAT_CHOICES, GAME_CHOICES = (2, 4, 6), (1, 3)


@dataclass(frozen=True, slots=True)
class TableOptions:
    """The terms of a table, which never change once it is open."""

    seats: int = 2
    rules: Rules = DEFAULT_RULES
    games: int = 1  # 3 is best of three
    private: bool = False
    turbo: bool = False
    hints: bool = False
    stake: int = 0  # each seat's; 0 where chips are off

    def __post_init__(self) -> None:
        if self.seats not in SEAT_CHOICES or self.games not in GAME_CHOICES or self.stake < 0:
            raise MalformedError(f"a table has 2, 4 or 6 seats and 1 or 3 games, not {self}")

    @property
    def turn_s(self) -> int:
        return 15 if self.turbo else 120 if self.hints else 60

    @property
    def most_missed(self) -> int:
        """Missing this many turns in a row is leaving. Turbo's are short, so it allows more."""
        return 6 if self.turbo else 3

    @property
    def special(self) -> bool:
        """Whether creating it takes a fee and a level, where chips are on."""
        return self.private or self.turbo or self.seats > 2


def format_options(options: TableOptions) -> dict[str, Any]:
    return asdict(options)


def parse_options(data: Mapping[str, Any]) -> TableOptions:
    return TableOptions(**{**data, "rules": parse_rules(data["rules"])})
