"""Voilà, cut down to the tutor's pages and given owners, limits and a store."""

import asyncio
import gc
import logging
import mimetypes
import shutil
import socket
import sys
import tempfile
import threading
import time
import webbrowser
from contextlib import suppress
from typing import Any

from jupyter_core.utils import run_sync
from tornado.ioloop import IOLoop, PeriodicCallback
from traitlets.config import Config
from voila.app import Voila

from tutor.course.service.notebooks import lessons_root
from tutor.learners import feeds
from tutor.learners.school import School
from tutor.server.background import visits
from tutor.server.background.hand_judging import Judges
from tutor.server.background.news import News
from tutor.server.background.table_clock import Referee
from tutor.server.banner import announce
from tutor.server.event_loop import use_batch_loop
from tutor.server.handler import NotFound
from tutor.server.identity import Visitors
from tutor.server.kernels.access import Door
from tutor.server.kernels.faults import Faults
from tutor.server.kernels.manager import Kernels, OwnKernel
from tutor.server.kernels.pool import Seats
from tutor.server.kernels.running import Runner
from tutor.server.kernels.supply import Supply
from tutor.server.kernels.surveys import Surveys
from tutor.server.loop_clock import use_monotonic_time
from tutor.server.rate_limit import Guesses
from tutor.server.requests import Front
from tutor.server.routes import routes
from tutor.server.settings import Settings
from tutor.ui.assets import asset_url
from tutor.ui.request import MOST_BYTES

_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
_SWEEP_MS, _DOOR_MS = 250, 3000
_FINISHING_S = 10


def _config() -> Config:
    config = Config()
    voila = config.VoilaConfiguration
    voila.extension_allowlist = _EXTENSIONS
    voila.multi_kernel_manager_class = Kernels
    voila.kernel_spec_manager_class = OwnKernel
    config.MappingKernelManager.buffer_offline_messages = False  # pages ask again instead
    return config


def _scratch_root() -> str:
    """A Unix socket's whole path must fit in about a hundred bytes."""
    root = tempfile.gettempdir()
    return "/tmp" if sys.platform != "win32" and len(root) > 30 else root


def _allow_more_files() -> None:
    """Each kernel takes some twenty descriptors here, and the usual soft limit is 1,024 or less."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class TutorApp(Voila):  # type: ignore[misc]
    def __init__(
        self,
        school: School,
        settings: Settings,
        sockets: list[socket.socket],
        url: str,
    ) -> None:
        super().__init__(
            config=_config(),
            root_dir=str(lessons_root()),
            config_file_paths=[],  # a voila.json in the current folder is not meant for us
            connection_dir_root=_scratch_root(),
            cookie_secret=school.derive("cookies").encode(),
            identity_provider_class=Visitors,
            log_level=logging.WARNING,
        )
        self._school, self._settings, self._sockets, self._url = school, settings, sockets, url
        self._front: Front | None = None
        self._judges = Judges(school)
        self._news, self._referee = News(), Referee(school)
        self._visits = visits.Visits(school)

    def init_settings(self) -> dict[str, Any]:
        _allow_more_files()
        if sys.platform == "win32":
            use_batch_loop()
        mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
        settings = super().init_settings()
        limits = self._settings.limits
        self.kernel_manager.prepare(limits.kernels)
        self._supply = Supply(self.kernel_manager, limits, self._school.database.lend)
        self._seats = Seats(self.kernel_manager, limits, time.monotonic)
        self._door = Door(self._school, self._seats, self._settings.no_guests)
        runner = Runner(self._seats, self._supply, Faults(self._school), limits)
        self._surveys = Surveys(self._school, self._seats, runner)
        return {
            **settings,
            "school": self._school,
            "hosting": self._settings.hosting,
            "lessons": self._settings.lessons,
            "seats": self._seats,
            "door": self._door,
            "sockets": self._sockets,
            "supply": self._supply,
            "runner": runner,
            "surveys": self._surveys,
            "guesses": Guesses(),
            "judges": self._judges,
            "news": self._news,
            "visits": self._visits,
            "referee": self._referee,
            "compress_response": True,
            "default_handler_class": NotFound,
            "mathjax_url": self._settings.hosting.prefix + asset_url("no_math.js"),
            "mathjax_config": "",
            "websocket_max_message_size": MOST_BYTES,
            "xsrf_cookie_kwargs": {"samesite": "Lax"},
        }

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return routes(self.static_paths, self.labextensions_path)

    def _ready(self) -> None:
        self._supply.start()
        announce(self._school, self._settings.hosting, self._sockets, self._url)
        if self._settings.open_browser:
            threading.Thread(target=webbrowser.open, args=(self._url,), daemon=True).start()

    def _hear(self, news: set[str] | None) -> None:
        self._referee.hear(news)
        if news is None or feeds.DOOR in news:
            self.ioloop.add_callback(self._door.sweep)

    def _handle_signal_stop(self, _signal: int, _frame: object) -> None:
        """Voilà's handler of SIGTERM, which it sets before there is a loop."""
        if self._front is None:
            raise SystemExit(0)
        asyncio.get_event_loop().call_soon_threadsafe(self.ioloop.add_callback, self._hand_over)

    async def _hand_over(self) -> None:
        """Refuse new connections, so that a proxy turns elsewhere, and finish what has begun."""
        if self._front and not self._seats.closing:
            self._front.stop()
            await self._seats.close()
            end = time.monotonic() + _FINISHING_S
            while self._front.unanswered and time.monotonic() < end:
                await asyncio.sleep(0.05)
        self.ioloop.stop()  # at once on a second signal

    def listen(self) -> None:
        self.ioloop = IOLoop.current()
        use_monotonic_time(self.ioloop)
        self._front = Front(self.app, self._settings.hosting)
        self._front.add_sockets(self._sockets)
        sweepers = (
            PeriodicCallback(self._seats.sweep, _SWEEP_MS),
            PeriodicCallback(self._door.sweep, _DOOR_MS),
            PeriodicCallback(self._supply.sweep, _DOOR_MS),
            PeriodicCallback(self._visits.save, visits.EVERY_MS),
        )
        for sweeper in sweepers:
            sweeper.start()
        listener = self._news.listen(self._school, self._hear, self.ioloop)
        self._referee.start()
        gc.freeze()  # or every large page would have the collector walk all of Jupyter
        self.ioloop.add_callback(self._ready)
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            for sweeper in sweepers:
                sweeper.stop()
            self._front.stop()
            listener.stop()
            self._referee.stop()
            self._judges.stop()
            self._supply.close()
            run_sync(self.kernel_manager.shutdown_all)()
            shutil.rmtree(self.kernel_manager.connection_dir, ignore_errors=True)
            self._school.database.close()  # frozen objects are never finalised
