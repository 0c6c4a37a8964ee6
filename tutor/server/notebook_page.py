"""A notebook's page. The prose goes out at once, and the widgets follow from its kernel."""

import json
from typing import Any

from tornado.web import HTTPError
from voila.utils import get_page_config

from tutor.classroom.assignments.pages.exam_lock import GuardedPage, door_watch
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.glossary import glossary_sheet
from tutor.course.pages.prose import prose_html
from tutor.home.tiles import ASK_TITLE, PRACTICE_TITLE, REVIEW_TITLE, exam_tile, lesson_tile
from tutor.learners.ticket import Ticket
from tutor.server import identity
from tutor.server.custom_lessons.notices import in_place_of_cell, page_stopped
from tutor.server.kernels.pool import FullError, Seat
from tutor.server.kernels.running import Run
from tutor.server.notebooks import ASK, PRACTICE, REVIEW, Notebook, shipped_notebook
from tutor.text.messages import Message, joined, say, tr
from tutor.ui import page_frame
from tutor.ui.html import Markup, Node, el, to_html
from tutor.ui.page_assets import version
from tutor.ui.prefix import prefixed

RESUME_HEADER = "X-Truco-Kernel"  # a page that has lost its kernel asks again, with its id
_NO_COOKIES = tr("The tutor needs a cookie to save your answers. Please allow cookies for it.")
_WORDS = {
    "lost": tr("Connection lost. Reconnecting… Everything you saw marked is saved."),
    "asleep": tr("This page has lost its connection. Tap here to reload it."),
    "away": tr(
        "You have been away a while, so the others no longer see you. Tap here to come back."
    ),
}


def draw_cells(notebook: Notebook) -> list[Node]:
    def draw(index: int, cell: dict[str, Any]) -> Node:
        if cell["cell_type"] == "markdown":
            return el(".prose", Markup(prose_html(cell, notebook)), lang=notebook.lang)
        shows = any("data" in output for output in cell.get("outputs", []))  # when it was saved
        return el(".cell", id=f"cell-{index}", data_loading=shows and tr("Shuffling the cards…"))

    return [draw(*each) for each in enumerate(notebook.content["cells"])]


def _lesson(where: Message, cells: list[Node], onward: Node | None) -> Node:
    return el(
        "main",
        el("p.eyebrow.where", where),
        cells,
        el("nav.onward", onward, el("a", tr("All lessons"), href="/"), aria_label=tr("Next")),
    )


def _json_script(name: str, data: object) -> Node:
    text = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    return el("script", Markup(text), id=name, type="application/json")


class NotebookPage(GuardedPage):
    _left = False
    _seat: Seat | None = None
    attempt: tuple[str, int] | None = None  # an assignment, and the attempt's number
    glossary = True  # an exam is closed to it
    study = address = ""  # for its ticket
    own_slug = ""  # of a teacher's notebook
    follows: tuple[str, ...] = ()  # topics whose news is pushed to it
    urgent = False  # it cannot wait for a seat
    words = _WORDS

    def on_connection_close(self) -> None:
        self._left = True
        if self._seat and self._seat.starting:
            self.seats.release(self._seat)

    def send_away(self, url: str) -> None:
        if RESUME_HEADER in self.request.headers:
            self.set_header("Cache-Control", "no-store")
            self.finish({"reload": True})
        else:
            self.redirect(url)

    async def serve(self, notebook: Notebook, title: Message, main: Node) -> None:
        self._pass = self.own_pass(self.attempt[0] if self.attempt else None)
        if barred := await self.door.bars(self._pass):
            if RESUME_HEADER in self.request.headers:
                self.send_away("/")
            else:
                self.turn_away(barred, title)
            return
        if RESUME_HEADER in self.request.headers:
            await self._resume(notebook, self.request.headers[RESUME_HEADER])
            return
        self.welcome()
        try:
            seat = self.seats.take(self._pass, self.urgent)
        except FullError as full:
            self.set_status(503)
            self.set_header("Retry-After", "3")
            self.send_page(title, page_frame.waiting(full.own_tabs))
            return
        self.begin_page(title, main, scripts=True)
        self.flush()
        state = await self._start(seat, notebook)
        words = {name: say(text, self.lang) for name, text in self.words.items()}
        tail = [_json_script("tt-state", {**state, "words": words})]
        tail.append(page_frame.script("page.js"))
        if not self.attempt:
            tail.append(door_watch())
        if self.glossary:
            tail += glossary_sheet()
        if state.get("outputs"):
            tail += self._voila_front_end(seat)
        self.finish("".join(to_html(part, self.lang) for part in tail) + page_frame.CLOSE)

    async def _resume(self, notebook: Notebook, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        # Or a browser that refuses cookies would take every seat.
        if not self.account and identity.recall(self) is None:
            self.welcome()
            self.finish({"wait": say(_NO_COOKIES, self.lang)})
            return
        if seat := self.seats.find(kernel_id, self.learner_id):
            if await self.seats.is_alive(seat):
                self.seats.touch(seat)
                self.finish({"kernel": kernel_id})
                return
            self.seats.release(seat)
        elif cause := self.seats.why_stopped(kernel_id):  # a new kernel would only do it again
            self.finish({"wait": say(page_stopped(cause), self.lang)})
            return
        try:
            seat = self.seats.take(self._pass, self.urgent)
        except FullError as full:
            self.finish({"wait": say(page_frame.why_waiting(full.own_tabs), self.lang)})
            return
        self.finish(await self._start(seat, notebook))

    def _ticket(self) -> dict[str, str]:
        learner = self.school.learner(self.learner_id)
        page = self.attempt, self.own_slug, self.study, self.address, self.hosting.prefix
        return Ticket(learner, *page).as_environment()

    async def _start(self, seat: Seat, notebook: Notebook) -> dict[str, Any]:
        """What the page needs from its kernel. With no kernel in it, the page asks again."""
        self._seat, own, runner = seat, bool(self.own_slug), self.settings["runner"]
        whose = self.school.derive("page", f"{self._pass.sign_in}/{self.attempt}")[:8]
        state: dict[str, Any] = {"version": version(), "whose": whose, "live": bool(self.follows)}
        try:
            if not self._left and (run := await runner.run(seat, notebook, self._ticket, own)):
                failed = {
                    i: say(in_place_of_cell(c, own), self.lang) for i, c in run.failed.items()
                }
                state.update(kernel=seat.kernel_id, failed=failed, **_describe(run))
                seat.follows = self.follows
                seat.comms = [output.panel["comm"] for output in run.outputs if output.panel]
        except Exception as error:
            self.log.error("%s could not be run: %r", notebook.path.name, error)
        seat.starting = False
        self.seats.touch(seat)
        if self._left or "kernel" not in state:
            self.seats.release(seat)
        return state

    def _voila_front_end(self, seat: Seat) -> list[Node]:
        voila = self.settings["voila"].voila_configuration
        config = get_page_config(prefixed("/"), self.settings, self.log, voila)
        return [
            _json_script("jupyter-config-data", {**config, "kernelId": seat.kernel_id}),
            el("script", src="/voila/static/voila.js"),
        ]


def _describe(run: Run) -> dict[str, Any]:
    """Our own widgets need only our small script; any other output takes Voilà's front end."""
    if all(output.panel for output in run.outputs):
        panels = [{"cell": output.cell, **(output.panel or {})} for output in run.outputs]
        return {"panels": panels}
    outputs = [{"cell": o.cell, "bundle": {**o.bundle, "trusted": True}} for o in run.outputs]
    return {"outputs": outputs}


class Lesson(NotebookPage):
    async def get(self, slug: str) -> None:
        if slug not in LESSONS:
            await self._own(slug)
            return
        chapters, chapter = list(LESSONS.values()), LESSONS[slug]
        number = chapters.index(chapter) + 1
        if number < len(chapters):
            onward = lesson_tile(chapters[number], tr("Next lesson"))
        else:
            onward = exam_tile(tr("Next"))
        where = tr("Lesson {n} of {total}", n=number, total=len(chapters))
        notebook = shipped_notebook(self.lang, chapter.notebook)
        await self.serve(notebook, chapter.title, _lesson(where, draw_cells(notebook), onward))

    async def _own(self, slug: str) -> None:
        own = self.shelf.contents(self.lang).lessons.get(slug)
        if own is None:
            raise HTTPError(404)
        self.own_slug = slug
        main = _lesson(tr("From your teacher"), draw_cells(own.notebook), None)
        await self.serve(own.notebook, joined(own.title), main)


class Practice(NotebookPage):
    async def get(self) -> None:
        notebook = shipped_notebook(self.lang, PRACTICE)
        await self.serve(notebook, PRACTICE_TITLE, el("main.wide.practice", draw_cells(notebook)))


class Review(NotebookPage):
    notebook, title = REVIEW, REVIEW_TITLE

    async def get(self) -> None:
        notebook = shipped_notebook(self.lang, self.notebook)
        tabs = [
            el("a", title, href=href, aria_current="page" if title == self.title else None)
            for href, title in (("/review", REVIEW_TITLE), ("/review/ask", ASK_TITLE))
        ]
        nav = el("nav.tabs", tabs, aria_label=REVIEW_TITLE)
        await self.serve(notebook, self.title, el("main.wide.practice", nav, draw_cells(notebook)))


class Ask(Review):
    notebook, title = ASK, ASK_TITLE
