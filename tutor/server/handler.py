"""What every route shares: the visitor, their language, and the frame of a page."""

import asyncio
from contextlib import suppress
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError

from tutor.classroom.accounts.service.sign_ins import note_use
from tutor.classroom.assignments.service.exam_lock import Pass
from tutor.learners.account import Account
from tutor.learners.school import School
from tutor.server import identity, language
from tutor.server.hosting import Hosting
from tutor.server.kernels.access import Door
from tutor.server.kernels.pool import Seats
from tutor.server.requests import TOO_LARGE
from tutor.store.errors import StoreError
from tutor.text.messages import Message
from tutor.ui import page_frame
from tutor.ui.exam_lock import door_watch
from tutor.ui.html import Markup, Node, el, to_html, under_prefix

PART_HEADER = "X-Truco-Part"  # a page that redraws itself needs no frame
YEAR_S = 365 * 24 * 3600
# Voilà's front end needs inline and blob scripts. What matters is that no other host is named.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; "
    "connect-src 'self' {sockets}; frame-ancestors 'self'"
)


class Handler(JupyterHandler):
    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        if TOO_LARGE in self.request.headers:
            raise HTTPError(413)
        await super().prepare(_redirect_to_login=_redirect_to_login)
        account = self.account
        # A person asks for HTML; a page that refreshes itself does not keep them signed in.
        if account and account.idle and "text/html" in self.request.headers.get("Accept", ""):
            with suppress(StoreError):
                await asyncio.to_thread(note_use, self.school, account)

    @property
    def content_security_policy(self) -> str:
        # Older Safari does not count websockets as 'self'.
        return _POLICY.format(sockets=f"ws://{self.request.host} wss://{self.request.host}")

    @property
    def school(self) -> School:
        school: School = self.settings["school"]
        return school

    @property
    def hosting(self) -> Hosting:
        hosting: Hosting = self.settings["hosting"]
        return hosting

    def set_cookie(self, name: str, value: str | bytes, *args: Any, **options: Any) -> None:
        """Signed cookies, the XSRF token and clearing all come through here."""
        secure = self.hosting.secure or self.request.protocol == "https"
        options.update(path=self.hosting.prefix or "/", secure=secure)
        super().set_cookie(name, value, *args, **options)

    def redirect(self, url: str, permanent: bool = False, status: int | None = None) -> None:
        own = url.startswith("/") and not url.startswith("//")
        super().redirect(self.hosting.prefix + url if own else url, permanent, status)

    @property
    def seats(self) -> Seats:
        seats: Seats = self.settings["seats"]
        return seats

    @property
    def door(self) -> Door:
        door: Door = self.settings["door"]
        return door

    @property
    def account(self) -> Account | None:
        """An error page may be drawn before anyone is identified."""
        return getattr(getattr(self, "_jupyter_current_user", None), "account", None)

    @property
    def student(self) -> Account | None:
        return self.account if self.account and self.account.is_student else None

    @property
    def guest_id(self) -> str:
        return str(self.current_user.username)

    @property
    def learner_id(self) -> str:
        """A teacher takes the lessons as a guest."""
        return self.student.id if self.student else self.guest_id

    def own_pass(self, assignment: str | None = None) -> Pass:
        return Pass(self.learner_id, self.account.sign_in if self.account else None, assignment)

    def xsrf_field(self) -> Node:
        return el("input", type="hidden", name="_xsrf", value=self.xsrf_token.decode())

    @property
    def lang(self) -> str:
        return language.choose_language(
            self._asked_language(),
            self.get_cookie(language.COOKIE),
            self.request.headers.get("Accept-Language", ""),
        )

    def _asked_language(self) -> str:
        return self.request.query_arguments.get("lang", [b""])[-1].decode(errors="replace").lower()

    def welcome(self) -> None:
        """Set the visitor's cookies. Errors never do: a stray request must not replace them."""
        identity.remember(self, self.guest_id)
        self.settings["visits"].note(self.guest_id)
        self.xsrf_token  # noqa: B018 - reading it sets its cookie
        if self._asked_language() == self.lang:
            self.set_cookie(language.COOKIE, self.lang, max_age=YEAR_S, samesite="Lax")

    def write_html(self, html: str) -> None:
        self.write(under_prefix(html, self.hosting.prefix))

    def begin_page(self, title: Message | None, main: Node | Markup, scripts: bool = False) -> None:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        if PART_HEADER in self.request.headers:
            self.write_html(to_html(main, self.lang))
            return
        bar = None
        if self.account:
            identity.keep_present(self, self.account)
            bar = page_frame.account_bar(self.account, self.xsrf_field())
        guard = (
            page_frame.cover(told) if (told := identity.for_script(self, self.account)) else None
        )
        self.write_html(page_frame.open_page(self.lang, title, (bar, guard, main), scripts))

    def send_page(self, title: Message | None, main: Node | Markup) -> None:
        self.begin_page(title, main)
        self.finish(page_frame.CLOSE)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.send_page(None, page_frame.error(status_code))


class NotFound(Handler):
    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        raise HTTPError(404)


class DoorState(Handler):
    """Tells an open page whether an exam has closed it."""

    async def get(self) -> None:
        barred = await asyncio.to_thread(self.door.bars, self.own_pass())
        self.send_page(None, door_watch(closed=barred is not None))


class SignedIn(Handler):
    """A page says that someone is using it. It learns here if the sign-in has ended."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_status(204)
        if self.account is None:
            identity.drop_present(self)
