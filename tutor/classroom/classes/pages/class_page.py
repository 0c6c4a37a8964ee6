"""The base of a teacher's pages about one class: its tabs, its times and its projector."""

from datetime import UTC, datetime

from tutor.classroom.accounts.pages.teacher_page import TeacherPage
from tutor.classroom.classes.model.students import Student
from tutor.classroom.classes.service.classes import Classroom, open_class
from tutor.classroom.classes.service.students import find_student
from tutor.text.messages import Message, RefusedError, joined, tr
from tutor.ui.assets import script, stylesheet
from tutor.ui.forms import link
from tutor.ui.html import Node, el

CLASS_ROUTE = r"/teacher/classes/(?P<room>[0-9a-f]+)"
STUDENT_ROUTE = r"/students/(?P<student>[0-9a-f]+)"  # after a class's or an assignment's
STALE = el("p.notice", tr("The connection is lost, so this is not live."), id="stale", hidden=True)
_TABS = {
    "": tr("Work"),
    "/students": tr("Students"),
    "/tables": tr("Tables"),
    "/marks": tr("Marks"),
    "/settings": tr("Settings"),
}


def task(title: object, detail: object, href: str, *tags: object, style: str = "") -> Node:
    """One link in a list of classes, students or assignments."""
    return el(f"a.task.{style}", el("span", el("b", title), el("small", detail)), *tags, href=href)


class ClassPage(TeacherPage):
    """A page about the class, and perhaps the student, that its path names."""

    room: Classroom
    pupil: Student

    def find(self) -> None:
        self.room = open_class(self.school, self.teacher, self.request.params["room"])
        if student := self.request.params.get("student"):
            self.pupil = find_student(self.room, student)

    @property
    def class_url(self) -> str:
        return f"/teacher/classes/{self.room.id}"

    def tab_page(self, tab: str, *body: object) -> Node:
        self.title = self.room.name
        tabs = [
            el("a", name, href=self.class_url + path, aria_current="page" if path == tab else None)
            for path, name in _TABS.items()
        ]
        return el(
            "main.school.wide",
            el("p.crumbs", el("a", tr("Your classes"), href="/teacher")),
            el("h1", self.room.name),
            el("nav.tabs", tabs, aria_label=self.room.name),
            self.notice(),
            *body,
        )

    def screen(self, back: tuple[object, str], title: Message, stage: Node, *rest: Node) -> Node:
        """A page for the projector. The stage is scaled to fill it, so none is ever cut off."""
        self.title = title
        tools = el(
            ".screen-tools",
            link(joined("←", back[0]), back[1], "quiet"),
            STALE,
            el("button.button.quiet", tr("Full screen"), type="button", data_full_screen=True),
        )
        body = el("h1.hidden", title), tools, el(".wall", stage), *rest
        return el("main.school.screen", stylesheet("projector.css"), *body, script("projector.js"))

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
