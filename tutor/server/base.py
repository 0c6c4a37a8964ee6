"""What every route shares: the visitor, their language, and the frame of a page."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError

from tutor.school.school import School
from tutor.server import identity, language
from tutor.server.kernels.seats import Seats
from tutor.server.pages import frame
from tutor.text.messages import Message
from tutor.widgets.html import Node

T = TypeVar("T")
YEAR_S = 365 * 24 * 3600
# Voilà's front end needs inline and blob scripts. What matters is that no other host is named.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; "
    "connect-src 'self' {sockets}; frame-ancestors 'self'"
)


class Page(JupyterHandler):
    @property
    def content_security_policy(self) -> str:
        # Older Safari does not count websockets as 'self'.
        return _POLICY.format(sockets=f"ws://{self.request.host} wss://{self.request.host}")

    @property
    def school(self) -> School:
        school: School = self.settings["school"]
        return school

    @property
    def seats(self) -> Seats:
        seats: Seats = self.settings["seats"]
        return seats

    @property
    def learner_id(self) -> str:
        return str(self.current_user.username)

    @property
    def lang(self) -> str:
        return language.choose_language(
            self._asked_language(),
            self.get_cookie(language.COOKIE),
            self.request.headers.get("Accept-Language", ""),
        )

    def _asked_language(self) -> str:
        return self.request.query_arguments.get("lang", [b""])[-1].decode(errors="replace").lower()

    async def ask_school(self, query: Callable[[], T]) -> T:
        """In a thread, so that a slow database holds up nobody else's page."""
        return await asyncio.to_thread(query)

    def welcome(self) -> None:
        """Set the visitor's cookies. Errors never do: a stray request must not replace them."""
        identity.remember(self, self.learner_id)
        self.xsrf_token  # noqa: B018 - reading it sets its cookie
        if self._asked_language() == self.lang:
            self.set_cookie(language.COOKIE, self.lang, max_age=YEAR_S, samesite="Lax")

    def begin_page(self, title: Message | None, main: Node, scripts: bool = False) -> None:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        self.write(frame.open_page(self.lang, title, main, scripts))

    def send_page(self, title: Message | None, main: Node) -> None:
        self.begin_page(title, main)
        self.finish(frame.CLOSE)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.send_page(None, frame.error(status_code))


class NotFound(Page):
    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        raise HTTPError(404)
