"""Voilà, cut down to the tutor's pages and given owners, limits and a store."""

import asyncio
import gc
import logging
import mimetypes
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jupyter_core.utils import run_sync
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila

from tutor.course.service.notebooks import lessons_root
from tutor.learners.school import School
from tutor.server.cookies import Visitors
from tutor.server.event_loop import BatchSelector, use_monotonic_time
from tutor.server.handler import NotFound
from tutor.server.http_server import HttpServer
from tutor.server.kernels.manager import Kernels, ThisInterpreter
from tutor.server.routes import routes
from tutor.server.services import Services
from tutor.server.settings import Settings
from tutor.ui.request import MOST_BYTES

_VOILA = {
    "extension_allowlist": [
        "anywidget",
        "@jupyter-widgets/jupyterlab-manager",
        "@voila-dashboards/widgets-manager8",
    ],
    "multi_kernel_manager_class": Kernels,
    "kernel_spec_manager_class": ThisInterpreter,
}
_KERNELS = {"buffer_offline_messages": False}  # pages ask again instead
_FINISHING_S = 10  # for the requests under way when it is told to stop


def _allow_more_files() -> None:
    """Each kernel takes some twenty descriptors here, and the usual soft limit is 1,024 or less."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class TutorApp(Voila):  # type: ignore[misc]
    """Voilà with our routes and services, on sockets that are already bound."""

    def __init__(
        self,
        school: School,
        settings: Settings,
        sockets: list[socket.socket],
        on_ready: Callable[[], None],
    ) -> None:
        scratch = tempfile.gettempdir()
        if sys.platform != "win32" and len(scratch) > 30:
            scratch = "/tmp"  # a Unix socket's whole path must fit in about a hundred bytes
        super().__init__(
            config=Config(VoilaConfiguration=_VOILA, MappingKernelManager=_KERNELS),
            root_dir=str(lessons_root()),
            config_file_paths=[],  # a voila.json in the current folder is not meant for us
            connection_dir_root=scratch,
            cookie_secret=school.derive("cookies").encode(),
            identity_provider_class=Visitors,
            log_level=logging.WARNING,
        )
        self._school, self._settings, self._sockets = school, settings, sockets
        self._on_ready = on_ready
        self._server: HttpServer | None = None

    def init_settings(self) -> dict[str, Any]:
        _allow_more_files()
        if sys.platform == "win32":
            asyncio.set_event_loop(asyncio.SelectorEventLoop(BatchSelector()))
        mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
        settings = super().init_settings()
        self._services = Services(self._school, self._settings, self._sockets, self.kernel_manager)
        return {
            **settings,
            "services": self._services,
            "compress_response": True,
            "default_handler_class": NotFound,
            "mathjax_url": "data:text/javascript,//",  # Voilà cannot be told to load none
            "mathjax_config": "",
            "websocket_max_message_size": MOST_BYTES,
            "xsrf_cookie_kwargs": {"samesite": "Lax"},
        }

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return routes(self.static_paths, self.labextensions_path)

    def _handle_signal_stop(self, _signal: int, _frame: object) -> None:
        """Voilà's handler of SIGTERM, which it sets before there is a loop."""
        if self._server is None:
            raise SystemExit(0)
        asyncio.get_event_loop().call_soon_threadsafe(self.ioloop.add_callback, self._hand_over)

    async def _hand_over(self) -> None:
        """Refuse new connections, so that a proxy turns elsewhere, and finish what has begun."""
        if self._server and not self._services.pool.closing:
            self._server.stop()
            await self._services.pool.close()
            end = time.monotonic() + _FINISHING_S
            while self._server.unanswered and time.monotonic() < end:
                await asyncio.sleep(0.05)
        self.ioloop.stop()  # at once on a second signal

    def listen(self) -> None:
        self.ioloop = IOLoop.current()
        use_monotonic_time(self.ioloop)
        self._server = HttpServer(self.app, self._settings.hosting)
        self._server.add_sockets(self._sockets)
        self._services.start(self.ioloop)
        gc.freeze()  # or every large page would have the collector walk all of Jupyter
        self.ioloop.add_callback(self._on_ready)
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self._server.stop()
            self._services.stop()
            run_sync(self.kernel_manager.shutdown_all)()
            shutil.rmtree(self.kernel_manager.connection_dir, ignore_errors=True)
            self._school.database.close()  # frozen objects are never finalised
