"""Runs any page in a thread, so that a slow one holds up nobody else, and sends its response."""

import asyncio
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import ClassVar, TypeVar
from urllib.parse import quote

from tornado.httputil import HTTPInputError, parse_body_arguments
from tornado.web import HTTPError, stream_request_body

from tutor.learners.account import Barred
from tutor.server.address import is_this_computer, own_computer_url, room_urls
from tutor.server.cookies import Cookies
from tutor.server.endpoints import watch_path
from tutor.server.handler import PART_HEADER, Handler
from tutor.server.http_server import ARRIVED_AT
from tutor.server.notebook_handler import RESUME_HEADER, NotebookHandler
from tutor.store.errors import NotFoundError, StoreError
from tutor.ui.exam_lock import turn_away
from tutor.ui.html import Markup, to_html
from tutor.ui.page import Document, Download, NotebookDocument, Page, Redirect, Response
from tutor.ui.request import MOST_BYTES, BadRequestError, Request

T = TypeVar("T")
_MOST_DRAINED = 200 * 2**20  # of an upload: a browser shows no reply until it has sent everything
_HELD_AT_ONCE, _UPLOAD_S = 4, 900  # one page's largest uploads; how long each may take to arrive


class ServerHost(Cookies):
    """The server as a `PageHost`. It is made on the loop, and used in its page's thread."""

    alone = False

    def __init__(self, handler: Handler) -> None:
        super().__init__(handler)
        self._handler, self._request, self._hosting = handler, handler.request, handler.hosting
        self._services, self._loop = handler.services, asyncio.get_running_loop()
        settings = self._services.settings
        self.no_guests, self.lessons_folder = settings.no_guests, settings.lessons
        self.http_teachers, self.survey = settings.hosting.http_teachers, self._services.surveys.ask
        self.refund_guess = self._services.guesses.refund
        self.judge_later = self._services.judging.take
        self.count_later = self._services.judging.count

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
        asked_here = is_this_computer(asked) or asked.strip("[]") == here
        return asked_here and self._request.remote_ip == here

    def barred(self, assignment: str | None = None) -> Barred | None:
        return self._services.access.bars(self._handler.own_pass(assignment))

    def form_token(self) -> str:
        return self._handler.xsrf_token.decode()

    def spend_guess(self, allowances: Mapping[str, int]) -> bool:
        return self._services.guesses.spend(allowances) is None

    def close_guest_pages(self) -> None:
        self._loop.call_soon_threadsafe(self._services.pool.release_all, self._handler.guest_id)

    def watch_path(self, feeds: Iterable[str]) -> str:
        return watch_path(self._handler, feeds)


def _attachment(name: str) -> str:
    stem, _, suffix = name.rpartition(".")
    safe = re.sub(r"\W+", "-", stem).strip("-")[:80] + f".{suffix}"
    plain = unicodedata.normalize("NFKD", safe).encode("ascii", "ignore").decode()
    plain = re.sub(r"[^\w.]+", "-", plain)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(safe)}"


def _respond(page: Page) -> Response:
    response = page.respond()
    if isinstance(response, NotebookDocument):
        barred = page.host.barred(response.attempt[0] if response.attempt else None)
        return turn_away(barred, response.title) if barred else response
    if isinstance(response, Document):  # a large class's marks take a while to write out
        return replace(response, main=Markup(to_html(response.main, page.lang)))
    return response


class PageHandler(NotebookHandler):
    """The handler of every page's route."""

    _too_large = False

    def initialize(self, page: type[Page]) -> None:  # type: ignore[override]
        super().initialize()
        self._page = page

    async def get(self, **_params: str) -> None:
        await self._send(await self._in_thread(_respond))

    post = get

    def _request(self) -> Request:
        sent = self.request
        return Request(
            host=ServerHost(self),
            school=self.school,
            lang=self.lang,
            guest_id=self.guest_id,
            account=self.account,
            client=str(sent.remote_ip),
            path=sent.path,
            params={name: value for name, value in self.path_kwargs.items() if value is not None},
            query={k: v[-1].decode(errors="replace") for k, v in sent.query_arguments.items()},
            posted=sent.method == "POST",
            form={name: self.get_body_arguments(name, strip=False) for name in sent.body_arguments},
            files={name: files[0].body for name, files in sent.files.items()},
            too_large=self._too_large,
            refreshing=PART_HEADER in sent.headers,
            resuming=RESUME_HEADER in sent.headers,
        )

    async def _in_thread(self, run: Callable[[Page], T]) -> T:
        try:
            request = self._request()
            return await asyncio.to_thread(
                lambda: run(self._page(replace(request, zone=self.zone)))
            )
        except BadRequestError:
            raise HTTPError(400) from None
        except NotFoundError:
            raise HTTPError(404) from None
        except StoreError as error:
            raise HTTPError(503, "%s", error) from None

    async def _send(self, response: Response) -> None:
        if isinstance(response, NotebookDocument):
            await self.send_notebook(response)
        elif RESUME_HEADER in self.request.headers:
            self.finish({"reload": True})
        elif isinstance(response, Download):
            self.set_header("Content-Type", response.media_type)
            self.set_header("Content-Disposition", _attachment(response.name))
            self.finish(response.content)
        elif isinstance(response, Redirect) and self.request.method == "POST":
            await self.services.access.sweep()  # the action may have barred someone
            self.redirect(response.url, status=303)
        elif isinstance(response, Redirect):
            self.welcome()
            self.redirect(response.url)
        else:
            self.welcome()
            self.set_status(response.status)
            self.send_page(response.title, response.main)


@stream_request_body
class UploadHandler(PageHandler):
    """Streams a page's `UPLOAD`, so that only whoever passes its guard can send a large body."""

    _all_held: ClassVar[Counter[type[Page]]] = Counter()  # bytes
    _held, _crowded = 0, False

    def check_xsrf_cookie(self) -> None:
        """Put off until the body is in."""

    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        await super().prepare()
        self._body = bytearray()
        if refusal := await self._in_thread(lambda page: page.guard()):
            await self._send(refusal)
        else:
            self.request.connection.set_max_body_size(_MOST_DRAINED)  # type: ignore[union-attr]
            self.request.connection.set_body_timeout(_UPLOAD_S)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        assert self._page.UPLOAD
        size, most = len(self._body) + len(chunk), self._page.UPLOAD.most_bytes
        # Any other form is costly to parse, so only a teacher's may be long.
        in_parts = self.request.headers.get("Content-Type", "").startswith("multipart/form-data")
        teacher = self.account and not self.account.is_student
        self._too_large |= size > (most if in_parts or teacher else MOST_BYTES)
        if self._too_large or self._crowded:
            self._let_go()
            return
        self._crowded = size > MOST_BYTES and self._all_held[self._page] > _HELD_AT_ONCE * most
        self._body += chunk
        self._held += len(chunk)
        self._all_held[self._page] += len(chunk)

    def _let_go(self) -> None:
        self._all_held[self._page] -= self._held
        self._held, self._body = 0, bytearray()

    def on_finish(self) -> None:
        self._let_go()
        super().on_finish()

    def on_connection_close(self) -> None:
        self._let_go()
        super().on_connection_close()

    async def post(self, **params: str) -> None:
        if self._crowded:
            raise HTTPError(503, "too many uploads at once")
        if not self._too_large:
            sent, kind = self.request, self.request.headers.get("Content-Type", "")
            try:
                parse_body_arguments(kind, bytes(self._body), sent.body_arguments, sent.files)
            except HTTPInputError:
                raise HTTPError(400) from None
            self._body = bytearray()
            sent.arguments.update(sent.body_arguments)
            super().check_xsrf_cookie()
        await self.get(**params)
