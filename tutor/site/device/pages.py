"""The pages that the site has, and running one for the device's learner."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, cast

from tutor.course.model.lessons import LESSONS, SKILLS
from tutor.course.pages import crib, glossary
from tutor.course.pages.lesson import LESSON_ROUTE, LessonPage
from tutor.finish.pages import FINISH_ROUTE, LessonFinish
from tutor.home import page as home_page
from tutor.learners.school import LOCAL, School
from tutor.personal_data.pages.progress_file import ProgressFilePage
from tutor.practice import pages as practice_pages
from tutor.puzzles import pages as puzzle_pages
from tutor.puzzles.widgets.hand_of_the_day import DAY_PATH
from tutor.review import pages as review_pages
from tutor.store.errors import NotFoundError, StoreError
from tutor.study import pages as study_pages
from tutor.ui import page_frame
from tutor.ui.assets import json_script, script
from tutor.ui.html import Node, to_html
from tutor.ui.page import Document, NotebookDocument, Page, Response, Routes
from tutor.ui.request import BadRequestError, Notebook, PageHost, Request, Survey

ROUTES: Routes = {
    LESSON_ROUTE: LessonPage,
    FINISH_ROUTE: LessonFinish,
    "/progress": ProgressFilePage,
    **crib.ROUTES,
    **glossary.ROUTES,
    **home_page.ROUTES,
    **practice_pages.ROUTES,
    **puzzle_pages.ROUTES,
    **review_pages.ROUTES,
    **study_pages.ROUTES,
}
# Each is a folder of the site.
PATHS = (
    "/",
    *(f"/lessons/{slug}" for slug in LESSONS),
    *(f"/skills/{name}" for name in SKILLS),
    *(f"/{name}" for name in study_pages.STUDY_TITLES),
    *("/practice", "/puzzles", DAY_PATH, "/review", "/review/ask"),
    *("/glossary", "/crib", "/progress"),
)
_STATUS = {BadRequestError: 400, NotFoundError: 404}


class DeviceHost:
    """As much of a `PageHost` as those pages ask for."""

    alone = True
    lessons_folder = None

    def __init__(self, url: str) -> None:
        self._url = url
        self.has_hands_to_count = False

    def own_url(self) -> str:
        return self._url

    public_url = own_url

    def survey(self, notebooks: Iterable[Notebook], wait_s: float) -> Mapping[Path, Survey]:
        return {}

    def barred(self, assignment: str | None = None) -> None:
        return None

    def form_token(self) -> str:
        """No other site can reach the worker."""
        return ""

    def count_later(self, learner: str) -> None:
        self.has_hands_to_count = True


def find_page(path: str) -> tuple[type[Page], dict[str, str]] | None:
    """The page at a path, and its route's named groups."""
    matches = ((page, re.fullmatch(route, path)) for route, page in ROUTES.items())
    return next(((page, match.groupdict()) for page, match in matches if match), None)


def respond(host: DeviceHost, school: School, path: str, lang: str, **sent: Any) -> Response:
    """`sent` holds the other fields of a `Request`. The days are those of the device's clock."""
    try:
        page, params = find_page(path) or (None, {})
        if page is None:
            raise NotFoundError
        sent |= {"guest_id": LOCAL, "zone": None, "path": path, "params": params}
        return page(Request(host=cast(PageHost, host), school=school, lang=lang, **sent)).respond()
    except (BadRequestError, NotFoundError, StoreError) as error:
        status = _STATUS.get(type(error), 503)
        return Document(None, page_frame.error(status), status)


def draw_body(document: Document | NotebookDocument, lang: str) -> str:
    """What site.js puts in the frame that every page has."""
    parts: list[Node | str] = [page_frame.header(lang, alone=True), document.main]
    if isinstance(document, NotebookDocument):
        parts += [json_script("tt-state", {}), script("notebook_page.js")]
        parts += glossary.glossary_sheet() if document.glossary else []
    return "".join(to_html(part, lang) for part in parts)
