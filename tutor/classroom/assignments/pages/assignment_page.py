"""What a teacher's pages about assignments share: the base of those about one, and its URL."""

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.service.assignments import assignment_ids, find_assignment
from tutor.classroom.assignments.service.gradebook import (
    ClassPlay,
    Gradebook,
    read_class_play,
    read_gradebook,
)
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, ClassPage
from tutor.store.errors import NotFoundError
from tutor.text.messages import tr
from tutor.ui.html import Node, el

WORK_ROUTE = CLASS_ROUTE + r"/work/(?P<work>[0-9a-f]+)"
LATEST = 10  # assignments that a class's pages show unasked, so they are no slower in November


def assignment_url(page: ClassPage, assignment: str) -> str:
    return f"{page.class_url}/work/{assignment}"


class AssignmentPage(ClassPage):
    """A page about the assignment that its path names."""

    assignment: Assignment

    def find(self) -> None:
        super().find()
        self.assignment = find_assignment(self.room, self.request.params["work"])

    @property
    def url(self) -> str:
        return assignment_url(self, self.assignment.id)

    def read_book(self) -> Gradebook:
        book = read_gradebook(self.room, [self.assignment.id])
        if not book.assignments:  # it has just been deleted
            raise NotFoundError
        return book


def latest_assignments(page: ClassPage) -> tuple[list[str], Node | None]:
    """The ids of the assignments to show, and a link to the rest if any are left out."""
    ids = assignment_ids(page.room)
    if len(ids) <= LATEST or page.request.query.get("all", ""):
        return ids, None
    words = tr("These are the latest {n} of {total} assignments.", n=LATEST, total=len(ids))
    more = el("a", tr("Show them all"), href=f"{page.request.path}?all=1")
    return ids[-LATEST:], el(".apart", el("p.coach", words, " ", more))


def class_play(page: ClassPage, book: Gradebook) -> ClassPlay:
    """A class's hands as far as they are judged. The rest are judged for the next look."""
    play = read_class_play(book)
    page.host.judge_later(play.unjudged)
    return play
