"""A teacher's list of classes, making one, and its settings."""

from tutor.classroom.accounts.pages.teacher_page import TeacherPage
from tutor.classroom.classes.model.classes import ClassInfo, MarkScale, time_zones
from tutor.classroom.classes.pages.class_page import ClassPage, task
from tutor.classroom.classes.service.classes import (
    CLASS_NAME,
    change_class,
    classes_of,
    create_class,
    headcounts,
)
from tutor.text.messages import Message, tr, trn
from tutor.ui.forms import request_field, submit, sure
from tutor.ui.html import Node, el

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
