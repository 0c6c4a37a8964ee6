"""Every route. Voilà's own list, render and download files, and know nothing of owners."""

import asyncio
from typing import Any

from tornado.web import RequestHandler
from voila.static_file_handler import MultiStaticFileHandler

from tutor.classroom.assignments.pages import exam_lock, open_attempt, student_assignments
from tutor.classroom.classes.pages import joining
from tutor.course.pages import crib, glossary
from tutor.home import page
from tutor.learners.errors import StoreError
from tutor.multiplayer.lobby.pages import tables
from tutor.personal_data.pages import progress_code
from tutor.server import notebook_page, teacher_routes
from tutor.server.background.news import Watch
from tutor.server.kernels import channels
from tutor.study.pages import activities
from tutor.ui.page_assets import Asset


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
        (r"/", page.Home),
        (r"/lessons/([^/]+)/?", notebook_page.Lesson),
        (r"/practice/?", notebook_page.Practice),
        (r"/review/?", notebook_page.Review),
        (r"/review/ask/?", notebook_page.Ask),
        (r"/progress/?", progress_code.Transfer),
        (r"/join/?", joining.Join),
        (r"/signed-in", joining.SignedIn),
        (r"/sign-out", joining.SignOut),
        (r"/work/(?P<work>[0-9a-f]+)", student_assignments.Cover),
        (r"/work/(?P<work>[0-9a-f]+)/go", open_attempt.Sitting),
        (r"/glossary/?", glossary.Glossary),
        (r"/door", exam_lock.DoorState),
        (r"/watch/((?:[0-9a-f]{2})+)", Watch),
        *tables.ROUTES,
        *activities.ROUTES,
        *crib.ROUTES,
        *teacher_routes.OPEN,
        *teacher_routes.GUARDED,
        (r"/assets/(\w+)/(.+)", Asset),
        (r"/healthz", Health),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)", channels.Model),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", channels.Channels),
        (r"/voila/api/shutdown/(?P<kernel_id>[\w-]+)", channels.Goodbye),
        (r"/voila/static/(.*)", MultiStaticFileHandler, {"paths": static}),
        (r"/voila/labextensions/(.*)", MultiStaticFileHandler, {"paths": extensions}),
    ]
