"""The page on which a student works at an attempt, under a heading that follows its terms."""

from datetime import timedelta

from tutor.classroom.assignments.model.work import Attempt, Work
from tutor.classroom.assignments.pages.student_assignments import watching_work, work_path
from tutor.classroom.assignments.service.attempts import one_work, return_to_exam
from tutor.course.model.lessons import LESSONS
from tutor.server.handler import PART_HEADER
from tutor.server.notebook_page import RESUME_HEADER, NotebookPage, draw_cells
from tutor.server.notebooks import ASSIGNMENT, Notebook, shipped_notebook
from tutor.text.messages import tr
from tutor.ui import page_frame
from tutor.ui.html import Node, el

_A_WHILE = timedelta(minutes=1)


def _clock(work: Work) -> Node | None:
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


class Sitting(NotebookPage):
    def _notebook(self, lesson: str | None) -> Notebook:
        """An attempt can be finished even if the teacher's notebook has since gone."""
        if lesson in LESSONS:
            return shipped_notebook(self.lang, LESSONS[lesson].notebook)
        if lesson and (own := self.shelf.contents(self.lang).lessons.get(lesson)):
            self.own_slug = lesson
            return own.assigned()
        return shipped_notebook(self.lang, ASSIGNMENT)

    def _heading(self, work: Work, attempt: Attempt) -> list[Node]:
        """The page reloads if its id changes, and its widgets catch up if `data-terms` does."""
        facts = work.terms, work.adjustment, sorted(work.assignment.voided), work.closed_to_all
        stamp = self.school.derive("terms", repr(facts))[:8]
        title = el("a", work.assignment.title, href=work_path(work), data_terms=stamp)
        name = f"{'exam' if work.terms.exam else 'attempt'}-{attempt.number}"
        heading = el("p.sitting", title, _clock(work), id=name, data_live=True)
        return [watching_work(self, work), heading]

    def _send_heading(self, work: Work) -> None:
        """A complete attempt stays on show, so that its last feedback can be read."""
        stays = work.under_way or (work.attempts and not work.incomplete)
        self.send_page(None, el("main", self._heading(work, work.attempts[-1]) if stays else None))

    async def get(self, work: str) -> None:
        if not self.student:
            self.send_away("/join")
            return
        learner = self.school.learner(self.learner_id)
        found = await self.insist(lambda: one_work(learner, work))
        attempt, plan = found.under_way, found.assignment.plan
        if PART_HEADER in self.request.headers:
            self._send_heading(found)
            return
        if attempt is None:
            self.send_away(work_path(found))
            return
        away = found.now - attempt.touched_at > _A_WHILE
        if found.terms.exam and away and RESUME_HEADER not in self.request.headers:
            await self.insist(lambda: return_to_exam(learner, work))
        self.attempt, self.glossary = (work, attempt.number), not found.terms.exam
        self.urgent = found.terms.exam or found.terms.minutes is not None
        notebook = self._notebook(plan.lesson)
        style = "" if plan.lesson else "practice.wide" if plan.deals else "practice"
        script = page_frame.script("sitting.js")
        main = el(f"main.{style}", self._heading(found, attempt), draw_cells(notebook), script)
        await self.serve(notebook, found.assignment.title, main)
