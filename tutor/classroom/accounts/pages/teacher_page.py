"""What the teacher's pages share. Permission is settled here, before any page or action runs."""

import re
import unicodedata
from datetime import UTC, datetime
from urllib.parse import quote

from tornado.web import Finish

from tutor.classroom.accounts.service.teachers import LOGIN
from tutor.classroom.assignments.model.work import Assignment
from tutor.classroom.assignments.service.accuracy import ClassPlay, read_class_play
from tutor.classroom.assignments.service.assignments import find_assignment
from tutor.classroom.assignments.service.gradebook import Gradebook
from tutor.classroom.classes.pages.joining import SigningIn
from tutor.classroom.classes.service.classes import Classroom, open_class
from tutor.classroom.classes.service.students import Student, find_student
from tutor.learners.account import Account
from tutor.learners.errors import RefusedError
from tutor.server import identity
from tutor.server.address import own_computer_url
from tutor.text.messages import Message, tr
from tutor.ui.forms import hidden, submit
from tutor.ui.html import Node, el

PASSWORD = tr("Password")
SAVED = {"saved": tr("Saved.")}
STALE = el("p.notice", tr("The connection is lost, so this is not live."), id="stale", hidden=True)
_TABS = {
    "": tr("Work"),
    "/students": tr("Students"),
    "/tables": tr("Tables"),
    "/marks": tr("Marks"),
    "/settings": tr("Settings"),
}


class Entrance(SigningIn):
    """A page that shows the sign-in form to whoever is not a teacher."""

    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        await super().prepare()
        if not (self.hosting.http_teachers or self.is_safe_for_passwords()):
            self.set_status(403)
            await self.show(self._not_from_here)
            raise Finish

    def _not_from_here(self) -> Node:
        self.title = tr("Use the server's computer")
        why = tr(
            "This connection is not encrypted, so anyone on the same Wi-Fi could read your "
            "password and your students' marks. On the computer that runs Truco Tutor, open:"
        )
        there = own_computer_url(self.settings["sockets"]) + self.hosting.prefix + self.request.path
        otherwise = tr(
            "To teach from another device, whoever runs the server can set up HTTPS, or start it "
            "with {option}.",
            option="--http-teachers",
        )
        return el(
            "main.school.narrow",
            el("h1", self.title),
            el(".box.stack", el("p", why), el("p.address", there)),
            el("p.quiet", otherwise),
            el("p.onward", el("a", tr("I am a student"), href="/join")),
        )

    def sign_in_page(self, onward: str) -> Node:
        self.title = tr("For teachers")
        form = self.form(
            "box.stack",
            hidden("next", onward),
            self.field(
                LOGIN, "login", autocomplete="username", autocapitalize="none", required=True
            ),
            self.field(
                PASSWORD,
                "password",
                type="password",
                autocomplete="current-password",
                required=True,
            ),
            self.own_device_box(),
            submit(tr("Sign in"), "sign_in", "primary"),
            action="/teacher/sign-in",
        )
        how = tr(
            "No account? The first teacher uses the link that the server prints as it starts, "
            "and invites the others."
        )
        return el(
            "main.school.narrow",
            el("h1", self.title),
            self.notice(),
            form,
            el("p.quiet", how),
            el("p.onward", el("a", tr("I am a student"), href="/join")),
        )


class TeacherPage(Entrance):
    """The route's named groups say which class, assignment and student it is about."""

    NOTICES = SAVED
    teacher: Account
    room: Classroom
    assignment: Assignment
    pupil: Student

    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        await super().prepare()
        if self.account is None:
            identity.drop_present(self)
        if self.account is None or self.account.is_student:
            front_door = (
                self.request.method == "GET" and self.request.path.rstrip("/") == "/teacher"
            )
            self.set_status(200 if front_door else 403)
            await self.show(lambda: self.sign_in_page(self.request.path))
            return
        self.teacher = self.account
        await self.insist(self._find)

    def _find(self) -> None:
        path = self.path_kwargs
        if "room" in path:
            self.room = open_class(self.school, self.teacher, path["room"])
        if "work" in path:
            self.assignment = find_assignment(self.room, path["work"])
        if "student" in path:
            self.pupil = find_student(self.room, path["student"])

    def class_play(self, book: Gradebook) -> ClassPlay:
        """As far as it has been judged. The rest is judged meanwhile, for the next look."""
        play = read_class_play(book)
        self.settings["judges"].take(play.unjudged)
        return play

    @property
    def class_url(self) -> str:
        return f"/teacher/classes/{self.room.id}"

    def work_url(self, assignment: Assignment) -> str:
        return f"{self.class_url}/work/{assignment.id}"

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

    def inner_page(self, back: tuple[object, str], title: Message | str, *body: object) -> Node:
        self.title = title
        crumbs = el("p.crumbs", el("a", back[0], href=back[1]))
        return el("main.school.wide", crumbs, el("h1", title), self.notice(), *body)

    def _time_text(self, moment: datetime | None) -> str:
        return f"{moment.astimezone(self.room.zone):%Y-%m-%dT%H:%M}" if moment else ""

    def time_field(self, label: Message, name: str, moment: datetime | None) -> Node:
        return self.field(label, name, self._time_text(moment), type="datetime-local")

    def time(self, name: str, label: Message, before: datetime | None = None) -> datetime | None:
        """Typed in the class's time zone. Left alone, a time keeps its seconds."""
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
        if moment.astimezone(self.room.zone).replace(tzinfo=None) != wall:
            raise RefusedError(tr("“{field}” is a time that the clocks skip.", field=label))
        return moment


class Download(TeacherPage):
    def file(self) -> tuple[str, str, bytes]:
        """Its name, its media type and its content. This runs in a thread."""
        raise NotImplementedError

    async def get(self, **_path: str) -> None:
        name, media, content = await self.insist(self.file)
        stem, _, suffix = name.rpartition(".")
        safe = re.sub(r"\W+", "-", stem).strip("-")[:80] + f".{suffix}"
        plain = unicodedata.normalize("NFKD", safe).encode("ascii", "ignore").decode()
        plain = re.sub(r"[^\w.]+", "-", plain)
        named = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(safe)}"
        self.set_header("Content-Type", media)
        self.set_header("Content-Disposition", named)
        self.set_header("Cache-Control", "no-store")
        self.finish(content)
