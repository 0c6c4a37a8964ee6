"""The server as the `PageHost` of a page: its addresses, its cookies and its background work."""

import asyncio
from collections.abc import Iterable, Mapping
from pathlib import Path

from tutor.learners.account import Account, Barred
from tutor.server import identity
from tutor.server.address import is_this_computer, own_computer_url, room_urls
from tutor.server.background.news import watch_path
from tutor.server.handler import Handler
from tutor.server.kernels.surveys import Surveys
from tutor.server.requests import ARRIVED_AT
from tutor.ui.request import Notebook, Survey


class ServerHost:
    """`PageHost` describes each method. They are called in the page's thread."""

    def __init__(self, handler: Handler) -> None:
        self._handler, self._request, self._hosting = handler, handler.request, handler.hosting
        self._loop = asyncio.get_running_loop()
        self.no_guests, self.http_teachers = handler.door.no_guests, handler.hosting.http_teachers
        self.lessons_folder = handler.settings["lessons"]

    def survey(self, notebooks: Iterable[Notebook], wait_s: float) -> None:
        self._handler.settings["surveys"].ask(notebooks, wait_s)

    def last_survey(self, notebook: Path) -> Survey | None:
        surveys: Surveys = self._handler.settings["surveys"]
        return surveys.latest.get(notebook)

    def own_url(self) -> str:
        return self._hosting.url or f"{self._request.protocol}://{self._request.host}"

    def local_url(self) -> str:
        return own_computer_url(self._handler.settings["sockets"]) + self._hosting.prefix

    def public_url(self) -> str | None:
        if self._hosting.origin or not is_this_computer(self._request.host_name):
            return self.own_url()
        return next(iter(room_urls(self._handler.settings["sockets"])), None)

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
        return self._handler.door.bars(self._handler.own_pass(assignment))

    def form_token(self) -> str:
        return self._handler.xsrf_token.decode()

    def spend_guess(self, allowances: Mapping[str, int]) -> bool:
        return self._handler.settings["guesses"].spend(allowances) is None

    def refund_guess(self, allowances: Mapping[str, int]) -> None:
        self._handler.settings["guesses"].refund(allowances)

    def keep_sign_in(self, token: str, account: Account) -> None:
        identity.keep_sign_in(self._handler, token, account)

    def drop_sign_in(self) -> None:
        identity.drop_sign_in(self._handler)

    def note_sign_in_ended(self) -> None:
        identity.drop_present(self._handler)

    def known_teacher(self) -> str | None:
        return identity.recall(self._handler, identity.KNOWN_TEACHER)

    def remember_teacher(self, login: str) -> None:
        identity.remember(self._handler, login, identity.KNOWN_TEACHER)

    def become_guest(self, guest_id: str) -> None:
        identity.remember(self._handler, guest_id)

    def close_guest_pages(self) -> None:
        self._loop.call_soon_threadsafe(self._handler.seats.release_all, self._handler.guest_id)

    def watch_path(self, feeds: Iterable[str]) -> str:
        return watch_path(self._handler, feeds)

    def judge_later(self, attempts: Iterable[tuple[str, str, int]]) -> None:
        self._handler.settings["judges"].take(attempts)
