"""Voilà, cut down to the tutor's pages."""

import logging
import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server.services.contents.filemanager import FileContentsManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila

from tutor.server import handlers
from tutor.server.notebooks import lessons_root
from tutor.widgets.context import RULES_HEADER

# Voilà's other routes list, render and download files.
_KEPT_ROUTES = ("/api/kernels/", "/voila/static/", "/voila/labextensions/", "/voila/api/shutdown/")
_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
_ABANDONED_S = 30 * 60


class OwnKernel(KernelSpecManager):
    """Always this interpreter, whatever kernels the user has registered with Jupyter."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {NATIVE_KERNEL_NAME: RESOURCES}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            resource_dir=RESOURCES, **get_kernel_dict(["--HistoryManager.enabled=False"])
        )


class Kernels(AsyncMappingKernelManager):
    async def _async_shutdown_kernel(
        self, kernel_id: str, now: bool | None = True, restart: bool | None = False
    ) -> None:
        """At once: a page's kernel has nothing to save, and a polite exit can log a race."""
        await super()._async_shutdown_kernel(kernel_id, now=True, restart=restart)  # type: ignore[no-untyped-call]

    shutdown_kernel = _async_shutdown_kernel  # type: ignore[assignment]


class OwnNotebooks(FileContentsManager):
    def mark_trusted_cells(self, nb: object, path: str = "") -> None:
        """Stored outputs are never shown, so Jupyter's signature database is left alone."""


def _config() -> Config:
    config = Config()
    voila = config.VoilaConfiguration
    voila.allow_template_override = voila.allow_theme_override = "NO"
    voila.extension_allowlist = _EXTENSIONS
    voila.http_header_envs = [RULES_HEADER]
    voila.http_keep_alive_timeout = 3600  # its heartbeat calls a script that our pages lack
    voila.multi_kernel_manager_class = Kernels
    voila.kernel_spec_manager_class = OwnKernel
    config.MappingKernelManager.cull_idle_timeout = _ABANDONED_S  # only once disconnected
    if os.name != "nt":
        config.KernelManager.transport = "ipc"  # kernels that start together race for TCP ports
    return config


class TutorApp(Voila):  # type: ignore[misc]
    def __init__(self, sockets: list[socket.socket], on_ready: Callable[[], None]) -> None:
        super().__init__(
            config=_config(),
            root_dir=str(lessons_root()),
            config_file_paths=[],  # a voila.json in the current folder is not meant for us
            log_level=logging.WARNING,
        )
        self._sockets, self._on_ready = sockets, on_ready

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).parent / "templates"))

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "compress_response": True,
            "contents_manager": OwnNotebooks(parent=self, root_dir=self.root_dir),
            "mathjax_url": "/assets/no-math.js",
            "mathjax_config": "",
            "ws_ping_timeout": 30_000,  # Tornado warns about anything longer than the interval
            "default_handler_class": handlers.NotFound,
        }

    def init_handlers(self) -> list[tuple[Any, ...]]:
        notebook = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            (r"/", handlers.Home),
            (r"/lessons/([^/]+)/?", handlers.Lesson, notebook),
            (r"/practice/?", handlers.Practice, notebook),
            (r"/assets/(.+)", handlers.Asset),
            (r"/healthz", handlers.Health),
            *(route for route in super().init_handlers() if route[0].startswith(_KEPT_ROUTES)),
        ]

    def listen(self) -> None:
        server = HTTPServer(self.app)
        server.add_sockets(self._sockets)
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(self._on_ready)
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            server.stop()  # frees the port while the kernels take their time
            self.stop()


def serve(sockets: list[socket.socket], url: str, open_browser: bool) -> None:
    """Run until interrupted."""

    def ready() -> None:
        print(f"Truco Tutor is at {url}  (Ctrl+C stops it)", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    app = TutorApp(sockets, ready)
    app.initialize([])
    app.start()
