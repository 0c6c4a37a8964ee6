"""Every route. Voilà's own list, render and download files, and know nothing of owners."""

import asyncio
from typing import Any

from tornado.web import HTTPError, RequestHandler
from voila.static_file_handler import MultiStaticFileHandler

from tutor.classroom import routes as classroom_routes
from tutor.course.pages import crib, glossary, lesson
from tutor.home import page as home_page
from tutor.multiplayer.lobby import pages as lobby_pages
from tutor.multiplayer.teacher.pages import projector, tables_tab
from tutor.multiplayer.tournaments.pages import manage_tournament, new_tournament
from tutor.personal_data.pages import classroom as classroom_data
from tutor.personal_data.pages import progress_code
from tutor.practice import page as practice_page
from tutor.review import pages as review_pages
from tutor.server.background.news import WatchSocket
from tutor.server.handler import DoorState, SignedIn
from tutor.server.kernels import channels
from tutor.server.page_handler import PageHandler, UploadHandler
from tutor.store.errors import StoreError
from tutor.study.pages import activities
from tutor.ui.assets import read_asset, version
from tutor.ui.page import Routes

PAGES: Routes = {
    **classroom_routes.ROUTES,
    **classroom_data.ROUTES,
    **crib.ROUTES,
    **glossary.ROUTES,
    **lesson.ROUTES,
    **home_page.ROUTES,
    **tables_tab.ROUTES,
    **projector.ROUTES,
    **lobby_pages.ROUTES,
    **manage_tournament.ROUTES,
    **new_tournament.ROUTES,
    **progress_code.ROUTES,
    **practice_page.ROUTES,
    **review_pages.ROUTES,
    **activities.ROUTES,
}


class Asset(RequestHandler):
    def get(self, asked_version: str, name: str) -> None:
        asset = read_asset(name)
        if asset is None:
            raise HTTPError(404)
        self.set_header("Content-Type", asset[0])
        if asked_version == version():
            self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.finish(asset[1])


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
        *(
            (path, UploadHandler if page.UPLOAD else PageHandler, {"page": page})
            for path, page in PAGES.items()
        ),
        (r"/signed-in", SignedIn),
        (r"/door", DoorState),
        (r"/watch/((?:[0-9a-f]{2})+)", WatchSocket),
        (r"/assets/(\w+)/(.+)", Asset),
        (r"/healthz", Health),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)", channels.Model),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", channels.Channels),
        (r"/voila/api/shutdown/(?P<kernel_id>[\w-]+)", channels.Goodbye),
        (r"/voila/static/(.*)", MultiStaticFileHandler, {"paths": static}),
        (r"/voila/labextensions/(.*)", MultiStaticFileHandler, {"paths": extensions}),
    ]
