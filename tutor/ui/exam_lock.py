"""The exam lock: what students and guests get in place of a page that teaches."""

from tutor.learners.account import Barred
from tutor.text.messages import Message, tr
from tutor.ui.html import Node, el
from tutor.ui.live import reload_unless
from tutor.ui.page import Document, Page, Redirect, Response
from tutor.ui.page_frame import message_page

_DOOR_S = 10


def door_watch(closed: bool = False) -> Node:
    """Reloads a page once it is closed to its reader, or open again. It needs no kernel."""
    return reload_unless("door-closed" if closed else "door-open", "/door", _DOOR_S)


def _in_exam() -> Node:
    why = tr("Lessons, practice and other assignments open again when it ends.")
    return message_page(tr("You have an exam under way"), why, onward=tr("Back to the exam"))


def _closed_to_guests() -> Node:
    why = tr(
        "A class is sitting an exam on this server, so the lessons and the coach are closed to "
        "guests until it ends."
    )
    after = tr("Your progress is safe, and this page will open again by itself.")
    title, join = tr("Closed for an exam"), tr("Join your class")
    below = [
        el("p.onward", el("a", tr("I am a teacher"), href="/teacher")),
        door_watch(closed=True),
    ]
    return message_page(title, why, after, onward=join, href="/join", below=below)


def turn_away(barred: Barred, title: Message | None) -> Document | Redirect:
    """The response that tells a visitor why they are barred."""
    if barred is Barred.IN_EXAM:
        return Document(title, _in_exam(), 403)
    if barred is Barred.GUEST_IN_EXAM:
        return Document(title, _closed_to_guests(), 403)
    return Redirect("/join")


def locked_out(page: Page, title: Message | None) -> Response | None:
    """The `guard` of a page that teaches."""
    barred = page.host.barred()
    return turn_away(barred, title) if barred else None
