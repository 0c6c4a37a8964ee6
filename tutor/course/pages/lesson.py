"""The page of a lesson, shipped or a teacher's own."""

from tutor.course.model.lessons import LESSONS
from tutor.course.pages.prose import draw_cells
from tutor.course.pages.tiles import exam_tile, lesson_tile
from tutor.course.service.custom_lessons import find_custom_lesson
from tutor.course.service.notebooks import shipped_notebook
from tutor.store.errors import NotFoundError
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el
from tutor.ui.page import NotebookDocument, Page, Routes


def _lesson(where: Message, cells: list[Node], onward: Node | None) -> Node:
    return el(
        "main",
        el("p.eyebrow.where", where),
        cells,
        el("nav.onward", onward, el("a", tr("All lessons"), href="/"), aria_label=tr("Next")),
    )


class LessonPage(Page):
    def get(self) -> NotebookDocument:
        slug = self.request.params["slug"]
        if slug not in LESSONS:
            return self._custom(slug)
        chapters, chapter = list(LESSONS.values()), LESSONS[slug]
        number = chapters.index(chapter) + 1
        if number < len(chapters):
            onward = lesson_tile(chapters[number], tr("Next lesson"))
        else:
            onward = exam_tile(tr("Next"))
        where = tr("Lesson {n} of {total}", n=number, total=len(chapters))
        notebook = shipped_notebook(self.lang, chapter.notebook)
        return NotebookDocument(
            chapter.title, _lesson(where, draw_cells(notebook), onward), notebook
        )

    def _custom(self, slug: str) -> NotebookDocument:
        lesson = find_custom_lesson(self.request, slug)
        if lesson is None:
            raise NotFoundError
        main = _lesson(tr("From your teacher"), draw_cells(lesson.notebook), None)
        return NotebookDocument(joined(lesson.title), main, lesson.notebook, custom_lesson=slug)


ROUTES: Routes = {r"/lessons/(?P<slug>[^/]+)/?": LessonPage}
