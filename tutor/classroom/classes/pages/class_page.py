"""The base of a teacher's pages about one class, the list of their classes, and its settings."""

from datetime import UTC, datetime

from tutor.classroom.accounts.pages import TeacherPage
from tutor.classroom.classes.model import ClassInfo, MarkScale, Student, time_zones
from tutor.classroom.classes.service import (
    CLASS_NAME,
    Classroom,
    change_class,
    classes_of,
    create_class,
    find_student,
    headcounts,
    open_class,
)
from tutor.text.messages import Message, RefusedError, joined, tr, trn
from tutor.ui.assets import script, stylesheet
from tutor.ui.forms import link, request_field, submit, sure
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


_SCALES = {
    MarkScale.TEN: tr("From 1 to 10"),
    MarkScale.ZERO_TO_TEN: tr("From 0 to 10"),
    MarkScale.PERCENT: tr("Percent"),
}
_ARGENTINA = "America/Argentina/Buenos_Aires", MarkScale.TEN
_USUAL = {"pt": ("America/Sao_Paulo", MarkScale.ZERO_TO_TEN)}


def headcount(students: int) -> Message:
    return trn("{n} student", "{n} students", students)


def _class_fields(page: TeacherPage, room: ClassInfo | None) -> list[Node]:
    zones = {zone: zone.replace("_", " ") for zone in time_zones()}
    zone, scale = (room.zone.key, room.scale) if room else _USUAL.get(page.lang, _ARGENTINA)
    guess = not (room or page.typed("zone"))
    return [
        page.field(CLASS_NAME, "name", room and room.name, required=True),
        page.select(tr("Time zone"), "zone", zones, zone, data_own_zone=guess),
        page.select(tr("Scale of marks"), "scale", _SCALES, scale),
    ]


def _class_values(page: TeacherPage) -> tuple[str, str, MarkScale]:
    return page.typed("name"), page.typed("zone"), page.chosen("scale", MarkScale, MarkScale.TEN)


class ClassesPage(TeacherPage):
    NOTICES = {"out": tr("You are signed out."), "deleted": tr("Deleted.")}  # noqa: RUF012

    def do_create(self) -> str:
        key = create_class(self.school, self.teacher, self.typed("request"), *_class_values(self))
        return f"/teacher/classes/{key}/students"

    def draw(self) -> Node:
        self.title, sizes = tr("Your classes"), headcounts(self.school, self.teacher)
        rows = [
            task(room.name, headcount(sizes[room.id]), f"/teacher/classes/{room.id}")
            for room in classes_of(self.school, self.teacher)
        ]
        first = tr("Make a class, add its list and hand out the slips. It takes a few minutes.")
        new = self.form(
            "box.stack",
            el("h2", tr("New class")),
            request_field(),
            _class_fields(self, None),
            submit(tr("Create the class"), self.do_create, "primary"),
        )
        return el(
            "main.school.wide",
            el("h1", self.title),
            self.notice(),
            el(".columns", el(".tasks", rows) if rows else el("p.coach", first), new),
            el(
                "p.footer", el("a", tr("Invitations, guests and password"), href="/teacher/account")
            ),
        )


class ClassSettingsPage(ClassPage):
    """A class's name, time zone and scale. `personal_data` completes it with deleting."""

    def do_save(self) -> str:
        change_class(self.room, *_class_values(self))
        return f"{self.class_url}/settings?done=saved"

    def do_delete(self) -> str:
        raise NotImplementedError

    def draw(self) -> Node:
        scale = tr("From 1 to 10, a mark is the share that was right times 10, and never below 1.")
        warning = tr("Its students, their work and their marks will be gone for good.")
        form = self.form(
            "box.stack.slim",
            _class_fields(self, self.room),
            el("p.fine", scale),
            submit(tr("Save"), self.do_save, "primary"),
            sure(tr("Delete this class"), warning, self.do_delete),
        )
        return self.tab_page("/settings", form)
