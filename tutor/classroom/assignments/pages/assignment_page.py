"""The base of a teacher's pages about one assignment."""

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.service.assignments import find_assignment
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, ClassPage
from tutor.text.messages import Message
from tutor.ui.forms import static_widget
from tutor.ui.html import Node, el

WORK_ROUTE = CLASS_ROUTE + r"/work/(?P<work>[0-9a-f]+)"


def assignment_url(page: ClassPage, assignment: str) -> str:
    """Where the teacher sees an assignment of the page's class."""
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

    def projected(self, title: Message, *body: object) -> Node:
        """A mistake that was made in this assignment, on the classroom's screen."""
        stage = el(".stage.one-mistake", static_widget(el("h2", title, aria_hidden=True), *body))
        return self.screen((self.assignment.title, self.url), title, stage)
