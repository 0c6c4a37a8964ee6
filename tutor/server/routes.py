"""Joins every feature's routes. Voilà's own are left out, as they would serve any file."""

from typing import Any

from voila.static_file_handler import MultiStaticFileHandler

from tutor.classroom import routes as classroom_routes
from tutor.course.pages import crib, glossary, lesson
from tutor.finish import pages as finish_pages
from tutor.home import page as home_page
from tutor.multiplayer.lobby import pages as lobby_pages
from tutor.multiplayer.teacher import pages as teacher_tables
from tutor.multiplayer.tournaments import pages as tournament_pages
from tutor.personal_data.pages import progress, students
from tutor.practice import pages as practice_pages
from tutor.puzzles import pages as puzzle_pages
from tutor.review import pages as review_pages
from tutor.server import endpoints, kernel_handlers
from tutor.server.lesson_files import LessonFile
from tutor.server.page_handler import PageHandler, UploadHandler
from tutor.study import pages as study_pages
from tutor.ui.page import Routes

PAGES: Routes = {
    **classroom_routes.ROUTES,
    **crib.ROUTES,
    **glossary.ROUTES,
    **lesson.ROUTES,
    **finish_pages.ROUTES,
    **home_page.ROUTES,
    **lobby_pages.ROUTES,
    **teacher_tables.ROUTES,
    **tournament_pages.ROUTES,
    **progress.ROUTES,
    **students.ROUTES,
    **practice_pages.ROUTES,
    **puzzle_pages.ROUTES,
    **review_pages.ROUTES,
    **study_pages.ROUTES,
}


class _FrontEndFile(MultiStaticFileHandler):  # type: ignore[misc]
    def get_cache_time(self, *_: object) -> int:
        """Not for good: Voilà's files keep their names from one release to the next."""
        return 3600


def routes(static: list[str], extensions: list[str]) -> list[tuple[Any, ...]]:
    """Tornado's table, given the folders of Voilà's front end and of its extensions."""
    return [
        *(
            (path, UploadHandler if page.UPLOAD else PageHandler, {"page": page})
            for path, page in PAGES.items()
        ),
        (r"/signed-in", endpoints.SignedIn),
        (r"/door", endpoints.DoorState),
        (r"/watch/((?:[0-9a-f]{2})+)", endpoints.WatchSocket),
        (r"/files/(\w+/.+)", LessonFile),
        (r"/assets/\w+/math\.woff", endpoints.MathFont),
        (r"/assets/(\w+)/(.+)", endpoints.AssetFile),
        (r"/healthz", endpoints.Health),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)", kernel_handlers.KernelModel),
        (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", kernel_handlers.KernelSocket),
        (r"/voila/api/shutdown/(?P<kernel_id>[\w-]+)", kernel_handlers.KernelShutdown),
        (r"/voila/static/(.*)", _FrontEndFile, {"paths": static}),
        (r"/voila/labextensions/(.*)", _FrontEndFile, {"paths": extensions}),
    ]
