"""The HTTP server, which deals with the prefix, a proxy's headers and the size of a request."""

from collections.abc import Awaitable
from typing import Any
from weakref import WeakSet

from tornado import httputil
from tornado.httpserver import HTTPServer
from tornado.log import access_log
from tornado.web import Application, RequestHandler

from tutor.server.settings import Hosting
from tutor.ui.request import MOST_BYTES

TOO_LARGE = "X-Truco-Too-Large"  # marks a request whose body was thrown away
ARRIVED_AT = "X-Truco-Arrived-At"  # which of this computer's addresses took the connection
_MOST_DRAINED = 16 * 2**20  # a browser shows no reply until it has sent everything
_IDLE_S = 30  # a browser keeps six connections open, and Tornado would let it for an hour
_FORWARDED = ("X-Forwarded-For", "X-Forwarded-Proto")
_PREFERRED = ("X-Real-Ip", "X-Scheme")  # by Tornado, though a proxy may pass a visitor's on


def without_prefix(target: str, prefix: str) -> str:
    """One that lacks it is left alone, so that a replica can be asked for /healthz directly."""
    rest = target.removeprefix(prefix)
    if rest[:1] in ("", "?"):
        return f"/{rest}"
    return rest if rest.startswith("/") else target


class _Intake(httputil.HTTPMessageDelegate):
    def __init__(
        self, inner: httputil.HTTPMessageDelegate, server: "HttpServer", link: Any
    ) -> None:
        self._inner, self._server, self._link = inner, server, link
        self._draining = False

    def headers_received(self, start_line: Any, headers: httputil.HTTPHeaders) -> Any:
        hosting = self._server.hosting
        trusted = hosting.trusts(self._link.context.address[0])
        for name in _PREFERRED if trusted else (*_PREFERRED, *_FORWARDED):
            headers.pop(name, None)
        socket = self._link.stream.socket  # none if the visitor has already gone
        headers[ARRIVED_AT] = socket.getsockname()[0] if socket else ""
        if hosting.prefix:
            start_line = start_line._replace(path=without_prefix(start_line.path, hosting.prefix))
        self._server.unanswered.add(self._link)
        streamed = self._inner.headers_received(start_line, headers)  # it has a limit of its own
        length = headers.get("Content-Length", "")
        if not streamed and length.isdecimal() and MOST_BYTES < float(length) <= _MOST_DRAINED:
            self._draining = True
            self._link.set_max_body_size(_MOST_DRAINED)
            headers.pop("Content-Type", None)
            headers[TOO_LARGE] = length
        return streamed

    def data_received(self, chunk: bytes) -> Awaitable[None] | None:
        return None if self._draining else self._inner.data_received(chunk)

    def finish(self) -> None:
        self._inner.finish()

    def on_connection_close(self) -> None:
        self._server.unanswered.discard(self._link)
        self._inner.on_connection_close()


class HttpServer(HTTPServer):
    """Also logs refused requests, and knows which are still unanswered."""

    def initialize(self, app: Application, hosting: Hosting) -> None:  # type: ignore[override]
        super().initialize(
            app, xheaders=True, max_body_size=MOST_BYTES, idle_connection_timeout=_IDLE_S
        )
        self.hosting = hosting
        self.unanswered: WeakSet[object] = WeakSet()
        app.settings["log_function"] = self._answered

    def start_request(self, server_conn: Any, request_conn: Any) -> httputil.HTTPMessageDelegate:
        return _Intake(super().start_request(server_conn, request_conn), self, request_conn)

    def _answered(self, handler: RequestHandler) -> None:
        request, status = handler.request, handler.get_status()
        self.unanswered.discard(request.connection)
        if status >= 400:
            access_log.warning(
                "%d %s %s (%s)", status, request.method, request.path, request.remote_ip
            )
