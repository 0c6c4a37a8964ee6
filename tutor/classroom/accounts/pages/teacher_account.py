"""Registering, signing in, and a teacher's own account."""

import re
import threading
from functools import partial

from tutor.classroom.accounts.pages.teacher_page import PASSWORD, Entrance, TeacherPage
from tutor.classroom.accounts.service import teachers
from tutor.classroom.accounts.service.guest_access import welcome_guests
from tutor.classroom.accounts.service.sign_ins import sign_in_teacher
from tutor.classroom.accounts.service.teachers import INVITATION_DAYS, LOGIN, MIN_PASSWORD
from tutor.learners.errors import RefusedError
from tutor.text.messages import tr
from tutor.ui.forms import FormPage, hidden, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Routes

PER_BROWSER, PER_LOGIN, PER_ADDRESS = 5, 15, 60  # wrong passwords a minute
_HASHING = threading.Semaphore(2)  # each takes 64 MB


def _new_password(page: FormPage) -> list[Node]:
    attrs = {"type": "password", "autocomplete": "new-password", "required": True}
    note = tr("At least {n} characters.", n=MIN_PASSWORD)
    return [
        page.field(tr("New password"), "new", note=note, minlength=MIN_PASSWORD, **attrs),
        page.field(tr("The same again"), "again", **attrs),
    ]


def _typed_twice(page: FormPage) -> str:
    if page.typed("new") != page.typed("again"):
        raise RefusedError(tr("The two passwords differ. Type them again."))
    return page.typed("new")


def _authenticate(page: FormPage, name: str) -> str:
    """A browser that they have signed in on before cannot be shut out by other people's guesses."""
    login = teachers.login_key(name)
    allowances = {f"password by {page.request.guest_id}": PER_BROWSER}
    if page.host.known_teacher() == login:
        allowances[f"password of {login}, at home"] = PER_LOGIN
    else:
        allowances[f"password of {login}"] = PER_LOGIN
        allowances[f"password from {page.request.client}"] = PER_ADDRESS
    too_many = tr("Too many wrong passwords. Wait a minute, then try again.")
    with page.guessing(allowances, too_many), _HASHING:
        teacher = teachers.authenticate(page.school, name, page.typed("password"))
        if teacher is None:
            raise RefusedError(tr("That user name and password do not match."))
    return teacher


def _let_in(page: Entrance, teacher: str, name: str) -> None:
    page.become(sign_in_teacher(page.school, teacher, page.is_ticked("own")))
    page.host.remember_teacher(teachers.login_key(name))


class SignIn(Entrance):
    def _onward(self) -> str:
        wanted = self.typed("next")
        return wanted if re.fullmatch(r"/teacher(/[\w.-]+)*", wanted, re.ASCII) else "/teacher"

    def do_sign_in(self) -> str:
        name = self.typed("login")
        _let_in(self, _authenticate(self, name), name)
        return self._onward()

    def draw(self) -> Node:
        return self.sign_in_page(self._onward())


class Register(Entrance):
    title = tr("Create your teacher's account")

    def do_register(self) -> str:
        name = self.typed("login")
        with _HASHING:
            teacher = teachers.register(self.school, self.typed("token"), name, _typed_twice(self))
        _let_in(self, teacher, name)
        return "/teacher"

    def draw(self) -> Node:
        token = self.typed("token", self.request.params.get("token", ""))
        try:
            teachers.check_invitation(self.school, token)
        except RefusedError as refusal:
            self.refuse(refusal.message, 403)
            return self.sign_in_page("/teacher")
        note = tr("Anything that you will remember, such as your email.")
        form = self.form(
            "box.stack",
            hidden("token", token),
            self.field(LOGIN, "login", note=note, autocomplete="username", required=True),
            _new_password(self),
            self.own_device_box(),
            submit(tr("Create the account"), self.do_register, "primary"),
            action="/teacher/register",  # a refused form is logged with its path
        )
        return el("main.school.narrow", el("h1", self.title), self.notice(), form)


class Account(TeacherPage):
    _invitation: str | None = None

    def do_invite(self) -> None:
        path = teachers.register_path(teachers.new_invitation(self.school))
        self._invitation = (self._shared_url() or self.host.own_url()) + path

    def _shared_url(self) -> str | None:
        """Where a teacher on another device gets in, if they can."""
        url = self.host.public_url()
        return url if url and (self.host.http_teachers or url.startswith("https:")) else None

    def do_guests(self, welcome: bool) -> str:
        welcome_guests(self.school, welcome)
        return "/teacher/account?done=saved"

    def do_password(self) -> str:
        _authenticate(self, self.teacher.name)
        with _HASHING:
            teachers.set_password(self.school, self.teacher.id, _typed_twice(self))
        _let_in(self, self.teacher.id, self.teacher.name)
        return "/teacher/account?done=saved"

    def _guests(self) -> list[Node]:
        if self.host.no_guests:
            return [el("p", tr("Guests are off, because the server was started that way."))]
        if self.guests_welcome():
            text = tr(
                "Anyone who reaches this server can take the lessons as a guest, except while "
                "an exam is being sat. This setting is for the whole server."
            )
            return [el("p", text), submit(tr("Turn guests off"), partial(self.do_guests, False))]
        text = tr("Only teachers, and students with a code, can use this server.")
        return [el("p", text), submit(tr("Turn guests on"), partial(self.do_guests, True))]

    def draw(self) -> Node:
        terms = tr(
            "A link works once, for {n} days. Each teacher sees only their own classes.",
            n=INVITATION_DAYS,
        )
        invitation = self._invitation and el("p.address", self._invitation, role="status")
        current = self.field(
            PASSWORD, "password", type="password", autocomplete="current-password", required=True
        )
        return self.inner_page(
            (tr("Your classes"), "/teacher"),
            tr("Account and server"),
            el(
                ".columns",
                self.form(
                    "box.stack",
                    el("h2", tr("Invite a teacher")),
                    el("p", terms),
                    not self._shared_url() and el("p", tr("It opens only on this computer.")),
                    invitation,
                    submit(tr("Make a link"), self.do_invite),
                ),
                self.form("box.stack", el("h2", tr("Guests")), self._guests()),
                self.form(
                    "box.stack",
                    el("h2", tr("Change your password")),
                    current,
                    _new_password(self),
                    submit(tr("Change it"), self.do_password),
                ),
            ),
        )


ROUTES: Routes = {
    "/teacher/sign-in": SignIn,
    r"/teacher/register(?:/(?P<token>[0-9a-z-]+))?": Register,
    "/teacher/account": Account,
}
