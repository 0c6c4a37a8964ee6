"""The page of the tables, and the one that an invitation link opens."""

from contextlib import suppress
from typing import Any

from tutor.classroom.assignments.pages.exam_lock import GuardedPage
from tutor.learners import feeds
from tutor.learners.errors import RefusedError, StoreError
from tutor.multiplayer.tables.service.player_actions import PlayerActions, find_table, is_playing
from tutor.multiplayer.tables.service.room import GUESTS
from tutor.multiplayer.tables.service.table import SharedTable
from tutor.multiplayer.tables.widgets.table_summary import glance, sitters
from tutor.server.notebook_page import NotebookPage, draw_cells
from tutor.server.notebooks import shipped_notebook
from tutor.text.messages import tr
from tutor.ui.forms import FormPage, submit
from tutor.ui.html import Node, el

NOTEBOOK = "tables.ipynb"
TITLE = tr("Tables")
_WRONG_CODES = 60  # a minute, for each address


class Tables(NotebookPage):
    words = NotebookPage.words | {
        "lost": tr(
            "Connection lost. Reconnecting… Your seat is kept, but a turn's clock may be running."
        )
    }

    async def get(self) -> None:
        with suppress(StoreError):
            learner = self.school.learner(self.learner_id)
            self.urgent = await self.ask_school(lambda: is_playing(learner))
        room = self.student.class_id if self.student else GUESTS
        self.follows = (feeds.PLAYER + self.learner_id, f"{feeds.ROOM}{room}")
        self.address = self.public_url() or ""
        notebook = shipped_notebook(self.lang, NOTEBOOK)
        await self.serve(notebook, TITLE, el("main.wide.practice.tables", draw_cells(notebook)))


class Invitation(FormPage, GuardedPage):
    """Looking changes nothing, because chat programs open a link to preview it."""

    title = tr("An invitation to play")

    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        await super().prepare()
        await self.turned_away(TITLE)

    def _find(self) -> SharedTable:
        allowance = {f"tables from {self.request.remote_ip}": _WRONG_CODES}
        if self.guesses.spend(allowance):
            raise RefusedError(tr("Too many wrong codes. Please wait a minute."))
        table = find_table(self.school.learner(self.learner_id), self.path_kwargs["code"])
        self.guesses.refund(allowance)
        return table

    def do_sit(self, _value: str) -> str:
        table = self._find()
        PlayerActions(self.school.learner(self.learner_id)).sit(table.id, code=table.code)
        return "/tables"

    def draw(self) -> Node:
        try:
            table = self._find()
        except RefusedError as refusal:
            self.refuse(refusal.message, 404)
            join = tr("If it is your class's table, join your class first.")
            body = [None if self.student else el("p", el("a", join, href="/join"))]
        else:
            about = el("h2", sitters(table)), el("p", glance(table.options))
            body = [self.form("box.stack", *about, submit(tr("Take a seat"), "sit", "primary"))]
        return el(
            "main.school.narrow",
            el("h1", self.title),
            self.notice(),
            body,
            el("p.onward", el("a", tr("All tables"), href="/tables")),
        )


ROUTES: list[tuple[Any, ...]] = [
    (r"/tables/?", Tables),
    (r"/tables/(?P<code>[^/]{1,40})/?", Invitation),
]
