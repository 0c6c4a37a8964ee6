"""What `serve` was told, from its options or the environment."""

from dataclasses import dataclass
from pathlib import Path

from tutor.server.hosting import Hosting


@dataclass(frozen=True, slots=True)
class Limits:
    kernels: int
    per_person: int
    idle_s: float


@dataclass(frozen=True, slots=True)
class Settings:
    host: str
    port: int
    hosting: Hosting
    limits: Limits
    no_guests: bool
    guest_chips: bool | None  # None leaves them as they are, for any other server on the store
    lessons: Path | None
    open_browser: bool
