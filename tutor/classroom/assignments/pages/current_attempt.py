"""The page on which a student works at an attempt, under a heading that follows its settings."""

from datetime import timedelta

from tutor.classroom.assignments.model.attempts import Attempt, StudentWork
from tutor.classroom.assignments.pages.student_assignments import watching_work, work_path
from tutor.classroom.assignments.service.attempts import return_to_exam
from tutor.classroom.assignments.service.student_work import one_work
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.prose import draw_cells
from tutor.course.service.custom_lessons import find_custom_lesson
from tutor.course.service.notebooks import shipped_notebook, widget_notebook
from tutor.text.messages import tr
from tutor.ui.assets import script
from tutor.ui.html import Node, el
from tutor.ui.page import Document, NotebookDocument, Page, Redirect, Response
from tutor.ui.request import Notebook

_A_WHILE = timedelta(minutes=1)  # away from an exam, after which coming back is stored


def _clock(work: StudentWork) -> Node | None:
    cutoff = work.under_way and work.cutoff(work.under_way)
    if cutoff is None:
        return None
    return el(
        "span.clock",
        role="timer",
        aria_label=tr("Time left"),
        data_left=f"{(cutoff - work.now).total_seconds():.1f}",
        data_always=work.minutes is not None,
    )


class CurrentAttemptPage(Page):
    _custom_lesson = ""

    def _notebook(self, lesson: str | None, reading: bool) -> Notebook:
        """An attempt can be finished even if the teacher's notebook has since gone."""
        if lesson in LESSONS:
            return shipped_notebook(self.lang, LESSONS[lesson].notebook)
        if lesson and (own := find_custom_lesson(self.request, lesson)):
            self._custom_lesson = lesson
            return own.assigned(reading)
        blurb = tr("The quiz or the hands that your teacher has set.")
        return widget_notebook(self.lang, "assignment()", tr("Assignment"), blurb)

    def _heading(self, work: StudentWork, attempt: Attempt) -> list[Node]:
        """The page reloads if its id changes, and its widgets catch up if `data-terms` does."""
        facts = work.settings, work.adjustment, sorted(work.assignment.voided), work.closed_to_all
        stamp = self.school.derive("terms", repr(facts))[:8]
        title = el("a", work.assignment.title, href=work_path(work), data_terms=stamp)
        name = f"{'exam' if work.settings.exam else 'attempt'}-{attempt.number}"
        heading = el("p.sitting", title, _clock(work), id=name, data_live=True)
        return [watching_work(self, work), heading]

    def _heading_alone(self, work: StudentWork) -> Document:
        """A complete attempt stays on show, so that its last feedback can be read."""
        stays = work.under_way or (work.attempts and not work.incomplete)
        return Document(None, el("main", self._heading(work, work.attempts[-1]) if stays else None))

    def guard(self) -> Response | None:
        return None if self.student else Redirect("/join")

    def get(self) -> Response:
        key = self.request.params["work"]
        work = one_work(self.learner, key)
        attempt, content = work.under_way, work.assignment.content
        if self.request.refreshing:
            return self._heading_alone(work)
        if attempt is None:
            return Redirect(work_path(work))
        away = work.now - attempt.touched_at > _A_WHILE
        if work.settings.exam and away and not self.request.resuming:
            return_to_exam(self.learner, key)
        notebook = self._notebook(content.lesson, content.is_reading)
        style = "" if content.lesson else "practice.wide" if content.deals else "practice"
        clock = script("attempt_clock.js")
        main = el(f"main.{style}", self._heading(work, attempt), draw_cells(notebook), clock)
        return NotebookDocument(
            work.assignment.title,
            main,
            notebook,
            attempt=(key, attempt.number),
            custom_lesson=self._custom_lesson,
            glossary=not work.settings.exam,
            urgent=work.settings.exam or work.settings.minutes is not None,
        )
