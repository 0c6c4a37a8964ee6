"""Every route. Voilà's own list, render and download files, and know nothing of owners."""

import asyncio
from typing import Any

from tornado.web import RequestHandler
from voila.static_file_handler import MultiStaticFileHandler

from tutor.school.errors import StoreError
from tutor.server.assets import Asset
from tutor.server.kernels import channels
from tutor.server.news import Watch
from tutor.server.pages import (
    crib,
    glossary,
    guarded,
    home,
    joining,
    notebook,
    sitting,
    study,
    transfer,
    work,
)
from tutor.server.rooms import pages as rooms
from tutor.server.teaching import routes as teaching


class Health(RequestHandler):
    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        try:
            await asyncio.to_thread(self.settings["school"].check)
            status = "stopping" if self.settings["seats"].closing else "ok"
        except StoreError:
            status = "no database"
        if status == "ok" and not await self.settings["supply"].works():
            status = "no kernels"
        self.set_status(200 if status == "ok" else 503)
        self.finish({"status": status})


def routes(static: list[str], extensions: list[str]) -> list[tuple[Any, ...]]:
    return [
        (r"/", home.Home),
        (r"/lessons/([^/]+)/?", notebook.Lesson),
        (r"/practice/?", notebook.Practice),
        (r"/review/?", notebook.Review),
        (r"/review/ask/?", notebook.Ask),
        (r"/progress/?", transfer.Transfer),
        (r"/join/?", joining.Join),
        (r"/signed-in", joining.SignedIn),
        (r"/sign-out", joining.SignOut),
        (r"/work/(?P<work>[0-9a-f]+)", work.Cover),
        (r"/work/(?P<work>[0-9a-f]+)/go", sitting.Sitting),
        (r"/glossary/?", glossary.Glossary),
        (r"/door", guarded.DoorState),
        (r"/watch/((?:[0-9a-f]{2})+)", Watch),
        *rooms.ROUTES,
        *study.ROUTES,
        *crib.ROUTES,
        *teaching.OPEN,
        *teaching.GUARDED,
        (r"/assets/(\w+)/(.+)", Asset),
        (r"/healthz", Health),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)", channels.Model),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", channels.Channels),
        (r"/voila/api/shutdown/(?P<kernel_id>[\w-]+)", channels.Goodbye),
        (r"/voila/static/(.*)", MultiStaticFileHandler, {"paths": static}),
        (r"/voila/labextensions/(.*)", MultiStaticFileHandler, {"paths": extensions}),
    ]
