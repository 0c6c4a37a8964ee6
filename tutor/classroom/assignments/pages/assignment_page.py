"""What a teacher's pages about assignments share: their bases, and their fields of times."""

from datetime import UTC, datetime

from tutor.classroom.assignments.model.assignment import REST_OF_MINUTE, Assignment
from tutor.classroom.assignments.service import gradebook
from tutor.classroom.assignments.service.assignments import assignment_ids, find_assignment
from tutor.classroom.classes.pages import CLASS_ROUTE, ClassPage
from tutor.store.errors import NotFoundError
from tutor.text.messages import Message, RefusedError, tr
from tutor.ui.html import Node, el

WORK_ROUTE = CLASS_ROUTE + r"/work/(?P<work>[0-9a-f]+)"
LATEST = 10  # assignments that a class's pages show unasked, so they are no slower in November


class WorkPage(ClassPage):
    """A page about a class's assignments."""

    def assignment_url(self, assignment: str) -> str:
        return f"{self.class_url}/work/{assignment}"

    def latest_assignments(self) -> tuple[list[str], Node | None]:
        """The ids of the assignments to show, and a link to the rest if any are left out."""
        ids = assignment_ids(self.room)
        if len(ids) <= LATEST or self.request.query.get("all", ""):
            return ids, None
        words = tr("These are the latest {n} of {total} assignments.", n=LATEST, total=len(ids))
        more = el("a", tr("Show them all"), href=f"{self.request.path}?all=1")
        return ids[-LATEST:], el(".apart", el("p.coach", words, " ", more))

    def class_play(self, book: gradebook.Gradebook) -> gradebook.ClassPlay:
        """A class's hands as far as they are judged. The rest are judged for the next look."""
        play = gradebook.read_class_play(book)
        self.host.judge_later(play.unjudged)
        return play

    def number_field(
        self, label: Message, name: str, value: int | None, low: int, high: int, **attrs: object
    ) -> Node:
        limits = {"type": "number", "inputmode": "numeric", "min": low, "max": high}
        return self.field(label, name, value, **attrs, **limits)

    def _time_text(self, moment: datetime | None) -> str:
        return f"{self.room.local(moment):%Y-%m-%dT%H:%M}" if moment else ""

    def time_field(self, label: Message, name: str, moment: datetime | None) -> Node:
        return self.field(label, name, self._time_text(moment), type="datetime-local")

    def time(self, name: str, label: Message, before: datetime | None = None) -> datetime | None:
        """A time that was typed in the class's time zone. Left alone, a time keeps its seconds."""
        text = self.typed(name).strip()
        if not text or text == self._time_text(before):
            return before if text else None
        try:
            wall = datetime.fromisoformat(text)
        except ValueError:
            wall = datetime.min
        if wall.tzinfo or not 2000 <= wall.year < 2200:
            raise RefusedError(tr("“{field}” needs a whole date and a time.", field=label))
        moment = wall.replace(tzinfo=self.room.zone).astimezone(UTC)
        if self.room.local(moment).replace(tzinfo=None) != wall:
            raise RefusedError(tr("“{field}” is a time that the clocks skip.", field=label))
        return moment

    def due_time(self, label: Message, before: datetime | None) -> datetime | None:
        """The due time that was typed. The whole of its minute is in time."""
        due = self.time("due", label, before)
        if due is None or due == before:
            return due
        return due.replace(second=0, microsecond=0) + REST_OF_MINUTE


class AssignmentPage(WorkPage):
    """A page about the assignment that its path names."""

    assignment: Assignment

    def find(self) -> None:
        super().find()
        self.assignment = find_assignment(self.room, self.request.params["work"])

    @property
    def url(self) -> str:
        return self.assignment_url(self.assignment.id)

    def read_book(self) -> gradebook.Gradebook:
        book = gradebook.read_gradebook(self.room, [self.assignment.id])
        if not book.assignments:  # it has just been deleted
            raise NotFoundError
        return book
