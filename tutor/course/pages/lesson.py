"""The page of a lesson, shipped or a teacher's own, and that of a workshop."""

from itertools import pairwise
from urllib.parse import quote

from tutor.course.model.final_exam import EXAM_TITLE
from tutor.course.model.lessons import LESSONS
from tutor.course.model.workshops import WORKSHOPS
from tutor.course.pages.cells import draw_cells
from tutor.course.pages.stepped_page import Finish, draw_steps, take_place
from tutor.course.pages.steps import steps_of
from tutor.course.pages.tiles import exam_tile, lesson_tile, workshop_tile
from tutor.course.service.custom_lessons import find_custom_lesson
from tutor.course.service.notebooks import shipped_notebook
from tutor.course.service.places import place_name
from tutor.store.errors import found
from tutor.text.messages import Message, joined, tr
from tutor.ui.exam_lock import locked_out
from tutor.ui.html import Node, el
from tutor.ui.page import NotebookDocument, Page, Response, Routes
from tutor.ui.page_frame import device_notes
from tutor.ui.request import Notebook

LESSON_ROUTE = r"/lessons/(?P<slug>[^/]+)/?"


def _onward(tile: Node | None) -> Node:
    return el("nav.onward", tile, el("a", tr("All lessons"), href="/"), aria_label=tr("Next"))


def _lesson(where: Message, *body: object) -> Node:
    return el("main", el("p.eyebrow.where", where), *body)


class LessonPage(Page):
    def get(self) -> NotebookDocument:
        slug = self.request.params["slug"]
        if slug not in LESSONS:
            lesson = found(find_custom_lesson(self.request, slug))
            main = self._main(tr("From your teacher"), lesson.notebook, None, (tr("Finish"), "/"))
            title = joined(lesson.title)
            return NotebookDocument(title, main, lesson.notebook, custom_lesson=slug, lesson=slug)
        chapters, chapter = list(LESSONS.values()), LESSONS[slug]
        number = chapters.index(chapter) + 1
        if number < len(chapters):
            tile = lesson_tile(chapters[number], tr("Next lesson"))
            onward = tr("Next lesson"), f"/lessons/{chapters[number].slug}"
        else:
            tile, onward = exam_tile(tr("Next")), (EXAM_TITLE, "/exam")
        where = tr("Lesson {n} of {total}", n=number, total=len(chapters))
        notebook = shipped_notebook(self.lang, chapter.notebook)
        main = self._main(where, notebook, tile, onward)
        return NotebookDocument(chapter.title, main, notebook, lesson=slug)

    def _main(
        self, where: Message, notebook: Notebook, tile: Node | None, onward: tuple[Message, str]
    ) -> Node:
        slug = self.request.params["slug"]
        if not (steps := steps_of(notebook)):
            return _lesson(where, draw_cells(notebook), _onward(tile))
        below = [_onward(tile), *([device_notes()] if self.host.alone else [])]
        finish = Finish(tr("How it went"), f"/lessons/{quote(slug)}/finish", below, onward)
        return _lesson(where, draw_steps(self, notebook, steps, place_name(slug), finish))

    def post(self) -> Response:
        if barred := locked_out(self, None):
            return barred
        slug = self.request.params["slug"]
        if slug in LESSONS:
            notebook = shipped_notebook(self.lang, LESSONS[slug].notebook)
        else:
            notebook = found(find_custom_lesson(self.request, slug)).notebook
        return take_place(self, steps_of(notebook), place_name(slug))


class WorkshopPage(Page):
    def get(self) -> NotebookDocument:
        name = self.request.params["name"]
        workshop, following = found(WORKSHOPS.get(name)), dict(pairwise(WORKSHOPS)).get(name)
        onward = workshop_tile(following, tr("Next")) if following else None
        notebook = shipped_notebook(self.lang, f"workshops/{name}.ipynb")
        main = _lesson(tr("Workshop"), draw_cells(notebook), _onward(onward))
        return NotebookDocument(workshop.title, main, notebook)


ROUTES: Routes = {
    LESSON_ROUTE: LessonPage,
    r"/workshops/(?P<name>[^/]+)/?": WorkshopPage,
}
