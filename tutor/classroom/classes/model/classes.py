"""A class: its name, its time zone, its scale of marks and how large it may be."""

from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from tutor.text.messages import tr

MAX_BYTES = 5 * 2**20  # of an uploaded class list
MAX_STUDENTS = 5000
TOO_BIG = tr("The file is larger than 5 MB. Keep only the class list in it.")


class MarkScale(StrEnum):
    TEN = "ten"  # from 1, as in Argentina
    ZERO_TO_TEN = "zero_to_ten"  # as in Brazil
    PERCENT = "percent"

    @property
    def bottom(self) -> int:
        return 1 if self is MarkScale.TEN else 0

    @property
    def top(self) -> int:
        return 100 if self is MarkScale.PERCENT else 10

    def figure(self, fraction: float) -> Decimal:
        """To one decimal place, with halves going up as they do on paper."""
        exact = Decimal(f"{max(self.bottom, fraction * self.top):.6f}")
        return exact.quantize(Decimal("0.1"), ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class ClassInfo:
    """What a class's students may know of it."""

    name: str
    zone: ZoneInfo
    scale: MarkScale

    def local(self, moment: datetime) -> datetime:
        """As the classroom's clock shows it."""
        return moment.astimezone(self.zone)


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
