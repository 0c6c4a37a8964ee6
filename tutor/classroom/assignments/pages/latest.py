"""Keeping a page to a class's latest assignments, so that it is no slower in November."""

from tutor.classroom.assignments.service.assignments import assignment_ids
from tutor.classroom.classes.pages.class_page import ClassPage
from tutor.text.messages import tr
from tutor.ui.html import Node, el

LATEST = 10


def latest_assignments(page: ClassPage) -> tuple[list[str], Node | None]:
    """The ids to show, and a link to the rest if any are left out."""
    ids = assignment_ids(page.room)
    if len(ids) <= LATEST or page.request.query.get("all", ""):
        return ids, None
    words = tr("These are the latest {n} of {total} assignments.", n=LATEST, total=len(ids))
    more = el("a", tr("Show them all"), href=f"{page.request.path}?all=1")
    return ids[-LATEST:], el(".apart", el("p.coach", words, " ", more))
