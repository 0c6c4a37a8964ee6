"""What `serve` was told, from its options or the environment."""

from dataclasses import dataclass
from pathlib import Path

from tutor.server.hosting import Hosting


@dataclass(frozen=True, slots=True)
class Limits:
    kernels: int
    per_person: int
    idle_s: float
    cell_s: float  # for a notebook's cell, or a tap on its widgets
    notebook_mb: int  # that it may add to its kernel
    spares: int  # kernels kept ready where there is no fork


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
