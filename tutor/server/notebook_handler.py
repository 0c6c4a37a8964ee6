"""Sends a notebook's page: the prose at once, and then the widgets from its kernel."""

from typing import Any

from voila.utils import get_page_config

from tutor.course.pages.fault_notices import in_place_of_cell, in_place_of_output, page_stopped
from tutor.course.pages.glossary import glossary_sheet
from tutor.learners.ticket import Ticket
from tutor.server.handler import Handler
from tutor.server.kernels.pool import KernelSlot, PoolFullError
from tutor.server.kernels.runner import Run
from tutor.text.messages import say, tr
from tutor.ui import page_frame
from tutor.ui.assets import asset_url, json_script, script, stylesheet, version
from tutor.ui.exam_lock import door_watch
from tutor.ui.html import el, to_html
from tutor.ui.page import NotebookDocument

RESUME_HEADER = "X-Truco-Kernel"  # a page that has lost its kernel asks again, with its id
_NO_COOKIES = tr("The tutor needs a cookie to save your answers. Please allow cookies for it.")
_WORDS = {
    "lost": tr("Connection lost. Reconnecting… Everything you saw marked is saved."),
    "away": tr(
        "You have been away a while, so the others no longer see you. Tap here to come back."
    ),
}


class NotebookHandler(Handler):
    """Takes a slot for a `NotebookDocument`, or finds the one that its page had."""

    _left = False
    _slot: KernelSlot | None = None

    def on_connection_close(self) -> None:
        super().on_connection_close()  # or an upload that is cut off is awaited for good
        self._left = True
        if self._slot and self._slot.starting:
            self.pool.release(self._slot)

    async def send_notebook(self, document: NotebookDocument) -> None:
        self._document, title, main = document, document.title, document.main
        self._pass = self.own_pass(document.attempt[0] if document.attempt else None)
        if RESUME_HEADER in self.request.headers:
            self.finish(await self._resume(self.request.headers[RESUME_HEADER]))
            return
        self.welcome()
        try:
            slot = self.pool.take(self._pass, document.urgent)
        except PoolFullError as full:
            self.set_status(503)
            self.set_header("Retry-After", "3")
            self.send_page(title, page_frame.waiting(full.own_tabs))
            return
        self.begin_page(title, main, scripts=True)
        self.flush()
        state = await self._start(slot)
        words = {name: say(text, self.lang) for name, text in _WORDS.items()}
        if document.connection_lost:
            words["lost"] = say(document.connection_lost, self.lang)
        tail = []
        if "outputs" in state:
            words["fault"] = say(in_place_of_output(bool(document.custom_lesson)), self.lang)
            words["loading"] = say(tr("Shuffling the cards…"), self.lang)
            voila = self.settings["voila"].voila_configuration
            config = get_page_config(f"{self.hosting.prefix}/", self.settings, self.log, voila)
            state["voila"] = config
            preload = el("link", rel="modulepreload", href=asset_url("outputs.js"))
            tail += [stylesheet("outputs.css"), preload]
        tail += [json_script("tt-state", {**state, "words": words}), script("notebook_page.js")]
        if not document.attempt:
            tail.append(door_watch())
        if document.glossary:
            tail += glossary_sheet()
        self.write_html("".join(to_html(part, self.lang) for part in tail))
        self.finish(page_frame.CLOSE)

    async def _resume(self, kernel_id: str) -> dict[str, object]:
        # Or a browser that refuses cookies would take every slot.
        if not self.account and self.browser.guest() is None:
            self.welcome()
            return {"wait": say(_NO_COOKIES, self.lang)}
        if slot := self.pool.find(kernel_id, self.learner_id):
            if await self.pool.is_alive(slot):
                slot.touch()
                return {"kernel": kernel_id}
            self.pool.release(slot)
        elif cause := self.pool.why_stopped(kernel_id):  # a new kernel would only do it again
            return {"wait": say(page_stopped(cause), self.lang)}
        try:
            return await self._start(self.pool.take(self._pass, self._document.urgent))
        except PoolFullError as full:
            return {"wait": say(page_frame.why_waiting(full.own_tabs), self.lang)}

    async def _start(self, slot: KernelSlot) -> dict[str, object]:
        """What the page needs from its kernel. With no kernel in it, the page asks again."""
        self._slot, page, school = slot, self._document, self.school
        if self._left:
            self.pool.release(slot)
        about = page.attempt, page.custom_lesson, page.address, self.hosting.prefix
        teacher, custom = (
            bool(self.account and not self.account.is_student),
            bool(page.custom_lesson),
        )
        ticket = Ticket(school.learner(self.learner_id, self.zone), *about, teacher, page.lesson)
        whose = school.derive("page", f"{self._pass.sign_in}/{page.attempt}")[:8]
        state: dict[str, object] = {"version": version(), "whose": whose, "live": bool(page.feeds)}
        run = await self.services.runner.run(slot, page.notebook, ticket, custom)
        if run is None:
            self.pool.release(slot)
            return state
        slot.starting, slot.feeds = False, page.feeds
        panels = _panels(run)
        slot.comms = [panel["comm"] for panel in panels]
        slot.touch()
        failed = {i: say(in_place_of_cell(c, custom), self.lang) for i, c in run.failed.items()}
        state |= {"kernel": slot.kernel_id, "failed": failed, "panels": panels}
        # A page of ours that shows only our widgets does without the script for other outputs.
        if custom or failed or sum(map(len, run.shown["areas"].values())) > len(panels):
            state["outputs"] = run.shown
        return state


def _panels(run: Run) -> list[dict[str, Any]]:
    """Our own widgets that cells show, which the page draws without Voilà's front end."""
    cells = {name: shown for name, shown in run.shown["areas"].items() if name.startswith("cell-")}
    return [
        {"cell": int(name[5:]), "key": output["key"], "comm": comm, "frame": run.frames[comm]}
        for name, shown in cells.items()
        for output in shown
        if (comm := output.get("widget")) in run.frames
    ]
