"""A student's name and details, as a class list gives them and as they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

DETAILS = ("id", "canvas_id", "login", "email")  # each of which can tell one person from another


@dataclass(frozen=True, slots=True)
class Person:
    """Who a student is. The text is exactly as the list had it, and empty where it had none."""

    name: str  # given name first
    surname: str = ""  # the end of `name`, where the list told the two apart
    email: str = ""
    id: str = ""  # the school's own: Moodle's "ID number", Canvas's "SIS User ID", a DNI
    login: str = ""  # Moodle's "Username", Canvas's "SIS Login ID"
    canvas_id: str = ""  # Canvas's "ID"
    section: str = ""
    namesake: int = 0  # from 1, among the students of a class who have one name

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Person":
        return cls(**{name: stored[name] for name in cls.__slots__ if name in stored})

    @property
    def surname_first(self) -> str:
        given = self.name.removesuffix(self.surname).strip()
        return f"{self.surname}, {given}" if self.surname and given else self.name

    @property
    def shown(self) -> str:
        """What everyone sees: "Lucas Gómez (2)". A classmate is never shown an id or an email."""
        return self._numbered(self.name)

    @property
    def listed(self) -> str:
        """As a register has it: "Gómez, Lucas (2)"."""
        return self._numbered(self.surname_first)

    def _numbered(self, name: str) -> str:
        return f"{name} ({self.namesake})" if self.namesake else name
