"""The routes that only scripts and health checks ask for."""

import asyncio
from collections.abc import Callable, Iterable

from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketHandler

from tutor.server.handler import Handler
from tutor.server.services import Services
from tutor.store.errors import StoreError
from tutor.ui.assets import read_asset, version
from tutor.ui.exam_lock import door_watch
from tutor.ui.formulas.font import math_font

_WATCH = "watch"
_FOR_GOOD = "public, max-age=31536000, immutable"


class AssetFile(RequestHandler):
    """A style or a script. Its URL changes with its content, so browsers keep it for good."""

    def get(self, asked_version: str, name: str) -> None:
        asset = read_asset(name)
        if asset is None:
            raise HTTPError(404)
        self.set_header("Content-Type", asset[0])
        if asked_version == version():
            self.set_header("Cache-Control", _FOR_GOOD)
        self.finish(asset[1])


class MathFont(RequestHandler):
    """The font of formulas. A whole class may ask at once, and it is made only for the first."""

    _turn = asyncio.Lock()

    async def get(self) -> None:
        self.set_header("Content-Type", "font/woff")
        self.set_header("Cache-Control", _FOR_GOOD)
        async with self._turn:
            font = await asyncio.to_thread(math_font)
        self.finish(font)


class Health(RequestHandler):
    """Tells a load balancer whether this server can take pages."""

    async def get(self) -> None:
        services: Services = self.settings["services"]
        self.set_header("Cache-Control", "no-store")
        try:
            await asyncio.to_thread(services.school.check)
            status = "stopping" if services.pool.closing else "ok"
        except StoreError:
            status = "no database"
        if status == "ok" and not await services.supply.works():
            status = "no kernels"
        self.set_status(200 if status == "ok" else 503)
        self.finish({"status": status})


class DoorState(Handler):
    """Tells an open page whether an exam has closed it."""

    async def get(self) -> None:
        barred = await asyncio.to_thread(self.services.access.bars, self.own_pass())
        self.send_page(None, door_watch(closed=barred is not None))


class SignedIn(Handler):
    """A page says that someone is using it. It learns here if the sign-in has ended."""

    def get(self) -> None:
        self.set_status(204)
        if self.account is None:
            self.browser.note_sign_in_ended()


def watch_path(page: RequestHandler, feeds: Iterable[str]) -> str:
    """The address of a `WatchSocket`. It is signed, so a page hears only of its own feeds."""
    return f"/watch/{page.create_signed_value(_WATCH, ' '.join(feeds)).hex()}"


class WatchSocket(WebSocketHandler):
    """Tells a plain page when to fetch itself again, and nothing else."""

    _unsubscribe: Callable[[], None] | None = None

    def prepare(self) -> None:
        signed = bytes.fromhex(self.path_args[0]).decode(errors="replace")
        feeds = self.get_signed_cookie(_WATCH, signed, min_version=2)
        if not feeds:
            raise HTTPError(404)
        self._feeds = feeds.decode().split()

    def open(self, *_path: str, **_named: str) -> None:
        self._unsubscribe = self.settings["services"].news.subscribe(self._feeds, self._tell)

    def on_close(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()

    def on_message(self, message: str | bytes) -> None:
        pass

    def _tell(self, _feed: str) -> None:
        if self.ws_connection and not self.ws_connection.is_closing():
            self.write_message("changed")
