"""A table's options and time limits; rooms, players and tables as anyone in a room knows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from tutor.engine.errors import MalformedError
from tutor.engine.rules import DEFAULT_RULES, Rules, parse_rules
from tutor.match.model.sight import Standing
from tutor.multiplayer.chips.model import STAKES, Pot
from tutor.text.messages import tr

SEAT_CHOICES, GAME_CHOICES = (2, 4, 6), (1, 3)
GUESTS = "guests"  # any other room has its class's id
CLOSED = tr("Your teacher has closed the tables for now.")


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


def parse_options(data: Mapping[str, Any]) -> TableOptions:
    """The options that were stored as their `asdict`."""
    return TableOptions(**{**data, "rules": parse_rules(data["rules"])})


@dataclass(frozen=True, slots=True)
class Room:
    """Those who can meet at a table (one class, or all the guests), with their switches."""

    id: str
    closed: bool = False
    chips: bool = False
    waived: bool = False  # the level that special tables need

    def stake(self, wanted: int = 0) -> int:
        """What a new table here is played for: `wanted`, or the lowest, or 0 with chips off."""
        return (wanted or STAKES[0]) if self.chips else 0

    def quick_match(self, tables: "list[SharedTable]") -> "SharedTable | None":
        """The table that Play now joins: the first that is listed at the lowest stake."""
        return next((t for t in tables if t.listed and t.options.stake == self.stake()), None)


class Player(NamedTuple):
    """Someone in a room, by the name that the others see."""

    id: str
    name: str
    room: str
    online: bool = False
    table: str | None = None  # where they wait, play, or look at the result
    playing: bool = False

    @property
    def present(self) -> bool:
        """Online, or in a match, where they may only have lost their connection for a moment."""
        return self.online or self.playing


class TableStatus(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    OVER = "over"
    CALLED_OFF = "called_off"


class TableChair(NamedTuple):
    """A place at a table. In a match, one with neither person nor bot is an erased student's."""

    number: int  # even chairs are side 0
    person: Player | None = None
    bot: str | None = None  # one of the coach's OPPONENTS
    invited: Player | None = None
    declined: bool = False

    @property
    def taken(self) -> bool:
        return bool(self.person or self.bot)

    @property
    def kept_for(self) -> str | None:
        return self.invited.id if self.invited and not (self.declined or self.taken) else None

    @property
    def free(self) -> bool:
        return not (self.taken or self.kept_for)


@dataclass(frozen=True, slots=True)
class SharedTable:
    """A table between people: its options, who sits where, and how its match stands."""

    id: str
    room: str
    code: str
    host: str | None
    arranged: bool  # by a teacher
    rematch: str | None  # the table that follows it
    options: TableOptions
    chairs: tuple[TableChair, ...]
    length: int  # of its match's log
    status: TableStatus
    standing: Standing
    created_at: datetime
    due_at: datetime | None  # when the server next acts on it
    ended_at: datetime | None

    @property
    def people(self) -> list[Player]:
        return [chair.person for chair in self.chairs if chair.person]

    @property
    def free_chairs(self) -> list[int]:
        return [chair.number for chair in self.chairs if chair.free]

    @property
    def open(self) -> bool:
        return self.status is TableStatus.OPEN

    @property
    def begun(self) -> bool:
        """Whether cards were dealt. One that was called off before that has that one event."""
        return self.length > 1

    @property
    def live(self) -> bool:
        return self.open or self.status is TableStatus.PLAYING

    @property
    def attended(self) -> bool:
        return all(person.online for person in self.people)

    @property
    def listed(self) -> bool:
        """Whether anyone in the room may sit down."""
        public = self.open and not (self.options.private or self.arranged)
        return public and self.attended and bool(self.free_chairs)

    @property
    def pot(self) -> Pot:
        players = tuple(chair.person.id if chair.person else None for chair in self.chairs)
        return Pot(self.id, self.options.stake, players, self.arranged)

    def chair_of(self, player: str) -> int | None:
        return next((c.number for c in self.chairs if c.person and c.person.id == player), None)

    def kept_for(self, player: str) -> int | None:
        """The chair to which this player is invited."""
        return next((c.number for c in self.chairs if c.kept_for == player), None)

    def partners_of(self, chair: int) -> list[TableChair]:
        return [other for other in self.chairs[chair % 2 :: 2] if other.number != chair]


class RoomView(NamedTuple):
    """What one player sees of their room."""

    room: Room
    online: list[Player]  # but for this player
    listed: list[SharedTable]  # but for their own
    invitations: list[SharedTable]  # where a chair is kept for them
    rematches: set[str]  # which of those follow a match
