"""The server as the `PageHost` of a page, which describes each method."""

import asyncio
from collections.abc import Iterable, Mapping
from pathlib import Path

from tutor.learners.account import Barred
from tutor.server.address import is_this_computer, own_computer_url, room_urls
from tutor.server.cookies import Cookies
from tutor.server.endpoints import watch_path
from tutor.server.handler import Handler
from tutor.server.http_server import ARRIVED_AT
from tutor.ui.request import Notebook, Survey


class ServerHost(Cookies):
    """Made on the loop for one request, and then used in its page's thread."""

    def __init__(self, handler: Handler) -> None:
        super().__init__(handler)
        self._handler, self._request, self._hosting = handler, handler.request, handler.hosting
        self._services, self._loop = handler.services, asyncio.get_running_loop()
        self.no_guests = handler.services.settings.no_guests
        self.http_teachers = handler.hosting.http_teachers
        self.lessons_folder = handler.services.settings.lessons

    def survey(self, notebooks: Iterable[Notebook], wait_s: float) -> None:
        self._services.surveys.ask(notebooks, wait_s)

    def last_survey(self, notebook: Path) -> Survey | None:
        return self._services.surveys.latest.get(notebook)

    def own_url(self) -> str:
        return self._hosting.url or f"{self._request.protocol}://{self._request.host}"

    def local_url(self) -> str:
        return own_computer_url(self._services.sockets) + self._hosting.prefix

    def public_url(self) -> str | None:
        if self._hosting.origin or not is_this_computer(self._request.host_name):
            return self.own_url()
        return next(iter(room_urls(self._services.sockets)), None)

    def is_safe_for_passwords(self) -> bool:
        """Under HTTPS, or with the browser on this very computer, nothing crosses the Wi-Fi."""
        if self._hosting.secure or self._request.protocol == "https":
            return True
        here = self._request.headers[ARRIVED_AT]
        asked = self._request.host_name  # a proxy on this computer passes another name on
        return self._request.remote_ip == here and (
            is_this_computer(asked) or asked.strip("[]") == here
        )

    def barred(self, assignment: str | None = None) -> Barred | None:
        return self._services.access.bars(self._handler.own_pass(assignment))

    def form_token(self) -> str:
        return self._handler.xsrf_token.decode()

    def spend_guess(self, allowances: Mapping[str, int]) -> bool:
        return self._services.guesses.spend(allowances) is None

    def refund_guess(self, allowances: Mapping[str, int]) -> None:
        self._services.guesses.refund(allowances)

    def close_guest_pages(self) -> None:
        self._loop.call_soon_threadsafe(self._services.pool.release_all, self._handler.guest_id)

    def watch_path(self, feeds: Iterable[str]) -> str:
        return watch_path(self._handler, feeds)

    def judge_later(self, attempts: Iterable[tuple[str, str, int]]) -> None:
        self._services.judging.take(attempts)
