"""What the teacher's pages share. Permission is settled here, before any page or action runs."""

from datetime import UTC, datetime

from tutor.classroom.accounts.service.teachers import LOGIN
from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.service.assignments import find_assignment
from tutor.classroom.assignments.service.gradebook import Gradebook
from tutor.classroom.assignments.service.hand_accuracy import ClassPlay, read_class_play
from tutor.classroom.classes.pages.join import SigningIn
from tutor.classroom.classes.service.classes import Classroom, open_class
from tutor.classroom.classes.service.students import Student, find_student
from tutor.learners.account import Account
from tutor.learners.errors import RefusedError
from tutor.text.messages import Message, tr
from tutor.ui.forms import hidden
from tutor.ui.html import Node, el
from tutor.ui.page import Response

PASSWORD = tr("Password")
SAVED = {"saved": tr("Saved.")}
STALE = el("p.notice", tr("The connection is lost, so this is not live."), id="stale", hidden=True)
CLASS_ROUTE = r"/teacher/classes/(?P<room>[0-9a-f]+)"
WORK_ROUTE = CLASS_ROUTE + r"/work/(?P<work>[0-9a-f]+)"
STUDENT_ROUTE = r"/students/(?P<student>[0-9a-f]+)"  # after either
_TABS = {
    "": tr("Work"),
    "/students": tr("Students"),
    "/tables": tr("Tables"),
    "/marks": tr("Marks"),
    "/settings": tr("Settings"),
}


class Entrance(SigningIn):
    """A page that shows the sign-in form to whoever is not a teacher."""

    def guard(self) -> Response | None:
        if self.host.http_teachers or self.host.is_safe_for_passwords():
            return None
        self.status = 403
        return self.document(self._not_from_here())

    def _not_from_here(self) -> Node:
        self.title = tr("Use the server's computer")
        why = tr(
            "This connection is not encrypted, so anyone on the same Wi-Fi could read your "
            "password and your students' marks. On the computer that runs Truco Tutor, open:"
        )
        there = self.host.local_url() + self.request.path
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
            el("button.button.primary", tr("Sign in"), name="do", value="sign_in"),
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

    def guard(self) -> Response | None:
        if refusal := super().guard():
            return refusal
        if self.account is None:
            self.host.note_sign_in_ended()
        if self.account is None or self.account.is_student:
            front_door = not self.request.posted and self.request.path.rstrip("/") == "/teacher"
            self.status = 200 if front_door else 403
            return self.document(self.sign_in_page(self.request.path))
        self.teacher = self.account
        self._find()
        return None

    def _find(self) -> None:
        path = self.request.params
        if "room" in path:
            self.room = open_class(self.school, self.teacher, path["room"])
        if "work" in path:
            self.assignment = find_assignment(self.room, path["work"])
        if "student" in path:
            self.pupil = find_student(self.room, path["student"])

    def class_play(self, book: Gradebook) -> ClassPlay:
        """As far as it has been judged. The rest is judged meanwhile, for the next look."""
        play = read_class_play(book)
        self.host.judge_later(play.unjudged)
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
