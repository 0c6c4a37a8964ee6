"""A page's routes to its own kernel: its model, its websocket and its shutdown."""

import asyncio
import json
import uuid
from collections.abc import Callable
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import HTTPError

from tutor.learners.feeds import PLAYER
from tutor.server.handler import Handler
from tutor.server.kernels.outputs import COMM

# Enough to work widgets. Anything else could run code, read files or carry a traceback.
_COMM_METHODS = ("custom", "update", "request_state", "request_states")
_QUESTIONS = ("kernel_info_request", "comm_info_request")
_PULSE = "{}"  # a page that waits for news checks that the line is still there
_QUIETLY = {"channel": "shell", "parent_header": {}, "metadata": {"quiet": True}}
_TO_PAGE = ("comm_open", "comm_msg", "comm_close", "status", "kernel_info_reply", "comm_info_reply")


def _parts(message: str | bytes) -> tuple[str, Any]:
    """A message's type and content, in Jupyter's JSON protocol or its binary one."""
    if isinstance(message, bytes):
        header, _, _, content = deserialize_msg_from_ws_v1(message)[1][:4]
        return json.loads(header)["msg_type"], json.loads(content)
    parsed = json.loads(message)
    return parsed["header"]["msg_type"], parsed["content"]


def _as_utf8(text: str | bytes) -> bytes:
    """JSON can spell half an emoji, which no encoding can: it becomes a question mark."""
    return json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")


def _encodable(message: str | bytes) -> str | bytes:
    if isinstance(message, str):
        return _as_utf8(message).decode()
    channel, parts = deserialize_msg_from_ws_v1(message)
    return bytes(serialize_msg_to_ws_v1([*map(_as_utf8, parts[:4]), *parts[4:]], channel))


def _allowed(kind: str, content: Any) -> bool:
    if kind == "comm_msg":
        return content["data"]["method"] in _COMM_METHODS
    if kind == "comm_open":
        return bool(content["target_name"] == "jupyter.widget.control")
    return kind == "comm_close" or kind in _QUESTIONS


class KernelModel(Handler):
    """Says that a kernel is there, which Voilà's front end asks as it starts."""

    def get(self, kernel_id: str) -> None:
        if not self.pool.find(kernel_id, self.learner_id):
            raise HTTPError(404)
        self.finish(self.kernel_manager.kernel_model(kernel_id))


class KernelShutdown(Handler):
    """A page that is closing gives its kernel back."""

    def post(self, kernel_id: str) -> None:
        if slot := self.pool.find(kernel_id, self.learner_id):
            self.pool.release(slot)
        self.set_status(204)


class KernelSocket(KernelWebsocketHandler, Handler):
    """Carries widgets' messages to and from a kernel, and nothing else."""

    _unsubscribe: Callable[[], None] | None = None

    async def pre_get(self) -> None:
        slot = self.pool.find(self.kernel_id, self.learner_id)
        if not slot or self.pool.closing or not await self.pool.is_alive(slot):
            raise HTTPError(404)
        self._slot = slot
        await super().pre_get()  # type: ignore[no-untyped-call]

    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)
        self._slot.sockets.add(self)
        self._slot.touch()
        await super().open(kernel_id)  # type: ignore[no-untyped-call]
        if self._slot.feeds and self in self._slot.sockets and not self.selected_subprotocol:
            self._unsubscribe = self.services.news.subscribe(self._slot.feeds, self._tell)
            self.services.table_clock.came(self._slot.owner)
            self._tell("")  # of whatever happened while it was not connected

    def _tell(self, feed: str) -> None:
        """Straight to the kernel, so that news costs a phone no round trip."""
        if feed.startswith(PLAYER):
            self._slot.touch()
        for comm in self._slot.comms:
            content = {"comm_id": comm, "data": {"method": "custom", "content": {"news": True}}}
            header = {"msg_id": uuid.uuid4().hex, "msg_type": "comm_msg", "version": "5.3"}
            message = {**_QUIETLY, "header": header, "content": content}
            super().on_message(json.dumps(message))  # type: ignore[no-untyped-call]

    def on_close(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
            self.services.table_clock.went(self._slot.owner)
        self._slot.sockets.discard(self)
        if self._slot.watchdog:  # the end of what it is doing would not be heard
            self._slot.watchdog.set_busy(False)
        self._slot.touch()
        super().on_close()  # type: ignore[no-untyped-call]

    def on_message(self, message: str | bytes) -> None:
        if message == _PULSE:
            super().write_message(_PULSE)
            return
        try:
            # The frame's type must be the agreed protocol's, or Jupyter would read it differently.
            agreed = isinstance(message, bytes) == bool(self.selected_subprotocol)
            message = _encodable(message)
            allowed = agreed and _allowed(*_parts(message))
        except (ValueError, LookupError, TypeError, RecursionError):
            allowed = False
        if allowed and not self.pool.closing:
            self._slot.touch()
            super().on_message(message)  # type: ignore[no-untyped-call]

    def write_message(self, message: Any, binary: bool = False) -> Any:
        is_open = self.ws_connection and not self.ws_connection.is_closing()
        for_voila = bool(self.selected_subprotocol)
        if isinstance(message, bytes) and not for_voila:  # it has buffers, which only Voilà reads
            return None
        kind, content = _parts(message)
        if kind == "error" and self._slot.on_errors:
            self._reporting = asyncio.ensure_future(self._slot.on_errors(content.get("errors", ())))
        if kind == "status" and self._slot.watchdog:
            self._slot.watchdog.set_busy(content["execution_state"] == "busy")
        if is_open and kind in _TO_PAGE and not (for_voila and content.get("comm_id") == COMM):
            return super().write_message(message, binary)
        return None
