"""A learner's events as they are merged and filed: their data stays JSON text, which is small."""

import json
from datetime import datetime
from typing import Any, NamedTuple


class Event(NamedTuple):
    """One event of an activity."""

    kind: str
    text: str
    at: datetime
    loaded: bool = False  # it came from a file
    position: int = 0  # where it is stored, if it is

    @property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = json.loads(self.text)
        return data


Round = list[Event]
