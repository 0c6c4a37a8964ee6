"""Limits what a page's kernel sends: 16 MB or 4,000 messages at once, regained in 32 s.

This runs in the kernel, which exits when it has sent too much.
"""

import os
import time
from pathlib import Path
from typing import Any

from ipykernel.iostream import OutStream
from jupyter_client.session import Session

_BURST, _PER_SECOND = 16e6, 0.5e6  # bytes; enough to keep dragging a slider that redraws a plot
_LEAST = 4000  # what a small message counts for, as the server's work is mostly by the message


def flood_mark(connection_file: str) -> Path:
    """The file by which a kernel that has exited tells the server that it sent too much."""
    return Path(connection_file).with_suffix(".flooded")


class PageSession(Session):
    """Every message passes through here, so a flood ends before the server has to read it."""

    _allowance, _counted_at = _BURST, 0.0

    def send(self, stream: Any, msg_or_type: Any, *args: Any, **parts: Any) -> Any:
        # Voilà's front end waits for "idle". The tutor's own script says that it does not.
        asker = (parts.get("parent") or {}).get("metadata", {})
        if msg_or_type == "status" and asker.get("quiet"):
            return None
        self.spend(sum(memoryview(buffer).nbytes for buffer in parts.get("buffers") or ()))
        return super().send(stream, msg_or_type, *args, **parts)

    def serialize(self, msg: dict[str, Any], ident: Any = None) -> list[bytes]:
        frames = super().serialize(msg, ident)
        counted = msg["header"]["msg_type"] == "stream"  # as it was written
        self.spend(max(_LEAST, 0 if counted else sum(map(len, frames))))
        return frames

    def deserialize(self, *args: Any, **options: Any) -> dict[str, Any]:
        msg = super().deserialize(*args, **options)
        if msg["metadata"].get("quiet"):  # however fast the presses come, each is owed its frame
            self._allowance = _BURST
        return msg

    def spend(self, size: int) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * _PER_SECOND
        self._allowance, self._counted_at = min(_BURST, self._allowance + earned) - size, now
        if self._allowance < 0:
            try:
                flood_mark(self.parent.connection_file).touch()  # type: ignore[union-attr]
            finally:
                os._exit(1)


class PageStream(OutStream):
    """Printed text is counted at once, since it can pile up faster than it is sent."""

    def write(self, string: str) -> int | None:  # type: ignore[override]
        written = super().write(string)
        self.session.spend(len(string))
        return written
