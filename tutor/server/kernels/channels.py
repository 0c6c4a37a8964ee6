"""A page's routes to its own kernel: the model, the websocket and the goodbye."""

import json
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import HTTPError

from tutor.server.base import Page
from tutor.server.kernels.seats import Seat

# Enough to work widgets. Anything else could run code, read files or carry a traceback.
_COMM_METHODS = ("custom", "update", "request_state", "request_states")
_QUESTIONS = ("kernel_info_request", "comm_info_request")
_TO_PAGE = (
    *("comm_open", "comm_msg", "comm_close", "status", "kernel_info_reply", "comm_info_reply"),
    *("display_data", "update_display_data", "clear_output"),
)


def _parts(message: str | bytes) -> tuple[str, Any]:
    """A message's type and content, in Jupyter's JSON protocol or its binary one."""
    if isinstance(message, bytes):
        header, _, _, content = deserialize_msg_from_ws_v1(message)[1][:4]
        return json.loads(header)["msg_type"], json.loads(content)
    parsed = json.loads(message)
    return parsed["header"]["msg_type"], parsed["content"]


def _allowed(kind: str, content: Any) -> bool:
    if kind == "comm_msg":
        return content["data"]["method"] in _COMM_METHODS
    if kind == "comm_open":
        return bool(content["target_name"] == "jupyter.widget.control")
    return kind == "comm_close" or kind in _QUESTIONS


class Owned(Page):
    def seat(self, kernel_id: str) -> Seat:
        """Someone else's kernel looks just like one that does not exist."""
        seat = self.seats.find(kernel_id, self.learner_id)
        if seat is None:
            raise HTTPError(404)
        return seat


class Model(Owned):
    def get(self, kernel_id: str) -> None:
        self.finish(self.kernel_manager.kernel_model(self.seat(kernel_id).kernel_id))


class Goodbye(Owned):
    def post(self, kernel_id: str) -> None:
        if seat := self.seats.find(kernel_id, self.learner_id):
            self.seats.release(seat)
        self.set_status(204)


class Channels(KernelWebsocketHandler, Owned):
    async def pre_get(self) -> None:
        self._seat = self.seat(self.kernel_id)
        if not await self.seats.is_alive(self._seat):
            raise HTTPError(404)
        await super().pre_get()  # type: ignore[no-untyped-call]

    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)
        self._seat.sockets.add(self)
        self.seats.touch(self._seat)
        await super().open(kernel_id)  # type: ignore[no-untyped-call]

    def on_close(self) -> None:
        self._seat.sockets.discard(self)
        self.seats.touch(self._seat)
        super().on_close()  # type: ignore[no-untyped-call]

    def on_message(self, message: str | bytes) -> None:
        try:
            # The frame's type must be the agreed protocol's, or Jupyter would read it differently.
            agreed = isinstance(message, bytes) == bool(self.selected_subprotocol)
            allowed = agreed and _allowed(*_parts(message))
        except (ValueError, LookupError, TypeError, RecursionError):
            allowed = False
        if allowed:
            self.seats.touch(self._seat)
            super().on_message(message)  # type: ignore[no-untyped-call]

    def write_message(self, message: Any, binary: bool = False) -> Any:
        is_open = self.ws_connection and not self.ws_connection.is_closing()
        if is_open and _parts(message)[0] in _TO_PAGE:
            return super().write_message(message, binary)
        return None
