"""The page of the tables, and the one that an invitation link opens."""

from contextlib import suppress

from tutor.course.pages.cells import draw_cells
from tutor.course.service.notebooks import widget_notebook
from tutor.learners import feeds
from tutor.multiplayer.tables.model import GUESTS, SharedTable
from tutor.multiplayer.tables.service.player_actions import PlayerActions, find_table, is_playing
from tutor.multiplayer.tables.widgets import occupant_names, table_terms
from tutor.store.errors import StoreError
from tutor.text.messages import RefusedError, tr
from tutor.ui.exam_lock import locked_out
from tutor.ui.forms import FormPage, submit
from tutor.ui.html import Node, el
from tutor.ui.page import NotebookDocument, Page, Response, Routes

TITLE = tr("Tables")
_WRONG_CODES = 60  # a minute, for each address


class TablesPage(Page):
    """Holds the tables' widget. Someone in a match gets a kernel even on a full server."""

    def get(self) -> NotebookDocument:
        playing = False
        with suppress(StoreError):
            playing = is_playing(self.learner)
        room = self.student.class_id if self.student else GUESTS
        notebook = widget_notebook(self.lang, "tables()", TITLE)
        return NotebookDocument(
            TITLE,
            el("main.wide.practice.tables", draw_cells(notebook)),
            notebook,
            address=self.host.public_url() or "",
            feeds=(feeds.PLAYER + self.learner.id, f"{feeds.ROOM}{room}"),
            urgent=playing,
            connection_lost=tr(
                "Connection lost. Reconnecting… Your seat is kept, but a turn's clock may be "
                "running."
            ),
        )


class InvitationPage(FormPage):
    """Offers a seat at a table. Looking changes nothing, as chat programs preview links."""

    title = tr("An invitation to play")

    def guard(self) -> Response | None:
        return locked_out(self, TITLE)

    def _find(self) -> SharedTable:
        allowance = {f"tables from {self.request.client}": _WRONG_CODES}
        with self.guessing(allowance, tr("Too many wrong codes. Please wait a minute.")):
            return find_table(self.learner, self.request.params["code"])

    def do_sit(self) -> str:
        table = self._find()
        PlayerActions(self.learner).sit(table.id, code=table.code)
        return "/tables"

    def draw(self) -> Node:
        try:
            table = self._find()
        except RefusedError as refusal:
            self.refuse(refusal.message, 404)
            join = tr("If it is your class's table, join your class first.")
            body = [None if self.student else el("p", el("a", join, href="/join"))]
        else:
            about = el("h2", occupant_names(table)), el("p", table_terms(table.options))
            sit = submit(tr("Take a seat"), self.do_sit, "primary")
            body = [self.form("box.stack", *about, sit)]
        onward = el("p.onward", el("a", tr("All tables"), href="/tables"))
        return el("main.school.narrow", el("h1", self.title), self.notice(), body, onward)


ROUTES: Routes = {r"/tables/?": TablesPage, r"/tables/(?P<code>[^/]{1,40})/?": InvitationPage}
