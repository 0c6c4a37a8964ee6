"""Pages that teach, which an exam closes to its students and to guests."""

from tutor.classroom.assignments.service.admission import Barred
from tutor.engine.cards import parse_cards
from tutor.server.handler import Page
from tutor.text.messages import Message, tr
from tutor.ui import page_frame
from tutor.ui.html import Node, el

_TITLE = tr("Closed for an exam")


def door_watch(closed: bool = False) -> Node:
    """Reloads a page once it is closed to its reader, or open again. It needs no kernel."""
    return el("", page_frame.script("door.js"), hidden=True, id="door", data_closed=closed)


def closed_to_guests() -> Node:
    why = tr(
        "A class is sitting an exam on this server, so the lessons and the coach are closed to "
        "guests until it ends."
    )
    after = tr("Your progress is safe, and this page will open again by itself.")
    return el(
        "main.message",
        page_frame.fan(parse_cards("4e 4b 4c")),
        el("h1", _TITLE),
        el("p", why),
        el("p", after),
        el("p", el("a.cta", tr("Join your class"), href="/join")),
        el("p.onward", el("a", tr("I am a teacher"), href="/teacher")),
        door_watch(closed=True),
    )


class GuardedPage(Page):
    def turn_away(self, barred: Barred, title: Message | None) -> None:
        if barred not in (Barred.IN_EXAM, Barred.GUEST_IN_EXAM):
            self.redirect("/join")
            return
        self.set_status(403)
        self.send_page(
            title, page_frame.in_exam() if barred is Barred.IN_EXAM else closed_to_guests()
        )

    async def turned_away(self, title: Message) -> bool:
        """Answers the request itself if the visitor may not come in."""
        if barred := await self.door.bars(self.own_pass()):
            self.turn_away(barred, title)
        return barred is not None


class DoorState(Page):
    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"closed": await self.door.bars(self.own_pass()) is not None})
