"""Signing in and out, a teacher's account, and the base of every page that is for teachers."""

import re
from functools import partial

from tutor.classroom.accounts import service
from tutor.learners.account import Account
from tutor.text.messages import Message, RefusedError, tr
from tutor.ui.forms import FormPage, hidden, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Page, Redirect, Response

PER_BROWSER, PER_LOGIN, PER_ADDRESS = 5, 15, 60  # wrong passwords a minute
SAVED = {"saved": tr("Saved.")}
_TO_STUDENTS = el("p.onward", el("a", tr("I am a student"), href="/join"))


class EntryPage(FormPage):
    """A page on which a teacher or a student can be signed in."""

    def own_device_box(self) -> Node:
        return self.tick(tr("This device is mine alone: keep me signed in"), "own")

    def guests_welcome(self) -> bool:
        return not self.host.no_guests and service.guests_welcome(self.school)

    def become(self, token: str) -> None:
        """Gives the browser this sign-in, and ends the one that it had."""
        if self.account:
            service.sign_out(self.school, self.account)
        if account := service.find_account(self.school, token):
            self.host.keep_sign_in(token, account)

    def narrow_page(self, *body: object) -> Node:
        return el("main.school.narrow", el("h1", self.title), *body)


class PasswordPage(EntryPage):
    """A page that may ask for a password, and so is refused where others could read it."""

    def guard(self) -> Response | None:
        if self.host.http_teachers or self.host.is_safe_for_passwords():
            return None
        self.status, self.title = 403, tr("Use the server's computer")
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
        box = el(".box.stack", el("p", why), el("p.address", there))
        return self.document(self.narrow_page(box, el("p.quiet", otherwise), _TO_STUDENTS))

    def password_field(self) -> Node:
        attrs = {"type": "password", "autocomplete": "current-password", "required": True}
        return self.field(tr("Password"), "password", **attrs)

    def new_password_fields(self) -> list[Node]:
        attrs = {"type": "password", "autocomplete": "new-password", "required": True}
        least = service.MIN_PASSWORD
        note = tr("At least {n} characters.", n=least)
        new = self.field(tr("New password"), "new", note=note, minlength=least, **attrs)
        return [new, self.field(tr("The same again"), "again", **attrs)]

    def new_password(self) -> str:
        if self.typed("new") != self.typed("again"):
            raise RefusedError(tr("The two passwords differ. Type them again."))
        return self.typed("new")

    def authenticate(self, name: str) -> str:
        """The id of the teacher whose password was typed.

        A browser that they have signed in on before cannot be shut out by other people's guesses.
        """
        login = service.login_key(name)
        allowances = {f"password by {self.request.guest_id}": PER_BROWSER}
        if self.host.known_teacher() == login:
            allowances[f"password of {login}, at home"] = PER_LOGIN
        else:
            allowances[f"password of {login}"] = PER_LOGIN
            allowances[f"password from {self.request.client}"] = PER_ADDRESS
        too_many = tr("Too many wrong passwords. Wait a minute, then try again.")
        with self.guessing(allowances, too_many):
            teacher = service.check_password(self.school, name, self.typed("password"))
            if teacher is None:
                raise RefusedError(tr("That user name and password do not match."))
        return teacher

    def let_in(self, teacher: str, name: str) -> None:
        self.become(service.sign_in_teacher(self.school, teacher, self.is_ticked("own")))
        self.host.remember_teacher(service.login_key(name))

    def sign_in_form(self, onward: str) -> Node:
        self.title = tr("For teachers")
        attrs = {"autocomplete": "username", "autocapitalize": "none", "required": True}
        login = self.field(service.LOGIN, "login", **attrs)
        fields = [login, self.password_field(), self.own_device_box()]
        go = el("button.button.primary", tr("Sign in"), name="do", value="sign_in")
        form = self.form("box.stack", hidden("next", onward), fields, go, action="/teacher/sign-in")
        how = tr(
            "No account? The first teacher uses the link that the server prints as it starts, "
            "and invites the others."
        )
        return self.narrow_page(self.notice(), form, el("p.quiet", how), _TO_STUDENTS)


class SignInPage(PasswordPage):
    def _onward(self) -> str:
        wanted = self.typed("next")
        return wanted if re.fullmatch(r"/teacher(/[\w.-]+)*", wanted, re.ASCII) else "/teacher"

    def do_sign_in(self) -> str:
        name = self.typed("login")
        self.let_in(self.authenticate(name), name)
        return self._onward()

    def draw(self) -> Node:
        return self.sign_in_form(self._onward())


class SignOutPage(Page):
    def post(self) -> Redirect:
        self.host.drop_sign_in()
        if self.account:
            service.sign_out(self.school, self.account)
        teacher = self.account and not self.account.is_student
        return Redirect(f"/{'teacher' if teacher else 'join'}?done=out")

    def get(self) -> Redirect:
        return Redirect("/")


class TeacherPage(PasswordPage):
    """Shows anyone but a teacher the sign-in form, before any drawing or action."""

    NOTICES = SAVED
    teacher: Account

    def guard(self) -> Response | None:
        if refusal := super().guard():
            return refusal
        if self.account is None:
            self.host.note_sign_in_ended()
        if self.account is None or self.account.is_student:
            front_door = not self.request.posted and self.request.path.rstrip("/") == "/teacher"
            self.status = 200 if front_door else 403
            return self.document(self.sign_in_form(self.request.path))
        self.teacher = self.account
        self.find()
        return None

    def find(self) -> None:
        """Looks up what the path names. Whatever is another teacher's is not found."""

    def inner_page(
        self, back: tuple[object, str], title: Message | str, *body: object, nav: Node | None = None
    ) -> Node:
        """A page under a link `back`, given as its label and its path."""
        self.title = title
        crumbs = el("p.crumbs", el("a", back[0], href=back[1]))
        return el("main.school.wide", crumbs, el("h1", title), nav, self.notice(), *body)

    def form_box(self, title: Message, *children: object, **attrs: object) -> Node:
        return self.form("box.stack", el("h2", title), *children, **attrs)


class RegisterPage(PasswordPage):
    title = tr("Create your teacher's account")

    def do_register(self) -> str:
        name = self.typed("login")
        teacher = service.register(self.school, self.typed("token"), name, self.new_password())
        self.let_in(teacher, name)
        return "/teacher"

    def draw(self) -> Node:
        token = self.typed("token", self.request.params.get("token", ""))
        if not service.is_invitation(self.school, token):
            self.refuse(service.USED_LINK, 403)
            return self.sign_in_form("/teacher")
        note = tr("Anything that you will remember, such as your email.")
        form = self.form(
            "box.stack",
            hidden("token", token),
            self.field(service.LOGIN, "login", note=note, autocomplete="username", required=True),
            self.new_password_fields(),
            self.own_device_box(),
            submit(tr("Create the account"), self.do_register, "primary"),
            action="/teacher/register",  # a refused form is logged with its path
        )
        return self.narrow_page(self.notice(), form)


class AccountPage(TeacherPage):
    _invitation: str | None = None

    def do_invite(self) -> None:
        path = service.register_path(service.new_invitation(self.school))
        self._invitation = (self._shared_url() or self.host.own_url()) + path

    def _shared_url(self) -> str | None:
        """Where a teacher on another device gets in, if they can."""
        url = self.host.public_url()
        return url if url and (self.host.http_teachers or url.startswith("https:")) else None

    def do_guests(self, welcome: bool) -> str:
        service.welcome_guests(self.school, welcome)
        return "/teacher/account?done=saved"

    def do_password(self) -> str:
        self.authenticate(self.teacher.name)
        service.set_password(self.school, self.teacher.id, self.new_password())
        self.let_in(self.teacher.id, self.teacher.name)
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
        rule = tr("A link works once, for {n} days. Each teacher sees only their own classes.")
        invite = self.form_box(
            tr("Invite a teacher"),
            el("p", rule.given(n=service.INVITATION_DAYS)),
            not self._shared_url() and el("p", tr("It opens only on this computer.")),
            self._invitation and el("p.address", self._invitation, role="status"),
            submit(tr("Make a link"), self.do_invite),
        )
        fields = [self.password_field(), *self.new_password_fields()]
        change = submit(tr("Change it"), self.do_password)
        password = self.form_box(tr("Change your password"), fields, change)
        boxes = el(".columns", invite, self.form_box(tr("Guests"), self._guests()), password)
        return self.inner_page((tr("Your classes"), "/teacher"), tr("Account and server"), boxes)
