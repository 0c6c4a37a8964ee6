"""Registering a teacher, and their account page: invitations, guests and a new password."""

from functools import partial

from tutor.classroom.accounts.pages.sign_in import PasswordPage
from tutor.classroom.accounts.pages.teacher_page import TeacherPage
from tutor.classroom.accounts.service import invitations
from tutor.classroom.accounts.service.invitations import INVITATION_DAYS
from tutor.classroom.accounts.service.passwords import LOGIN, MIN_PASSWORD, set_password
from tutor.classroom.accounts.service.sign_ins import welcome_guests
from tutor.text.messages import RefusedError, tr
from tutor.ui.forms import FormPage, hidden, submit
from tutor.ui.html import Node, el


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


class RegisterPage(PasswordPage):
    title = tr("Create your teacher's account")

    def do_register(self) -> str:
        name = self.typed("login")
        teacher = invitations.register(self.school, self.typed("token"), name, _typed_twice(self))
        self.let_in(teacher, name)
        return "/teacher"

    def draw(self) -> Node:
        token = self.typed("token", self.request.params.get("token", ""))
        try:
            invitations.check_invitation(self.school, token)
        except RefusedError as refusal:
            self.refuse(refusal.message, 403)
            return self.sign_in_form("/teacher")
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
        return self.narrow_page(self.notice(), form)


class AccountPage(TeacherPage):
    _invitation: str | None = None

    def do_invite(self) -> None:
        path = invitations.register_path(invitations.new_invitation(self.school))
        self._invitation = (self._shared_url() or self.host.own_url()) + path

    def _shared_url(self) -> str | None:
        """Where a teacher on another device gets in, if they can."""
        url = self.host.public_url()
        return url if url and (self.host.http_teachers or url.startswith("https:")) else None

    def do_guests(self, welcome: bool) -> str:
        welcome_guests(self.school, welcome)
        return "/teacher/account?done=saved"

    def do_password(self) -> str:
        self.authenticate(self.teacher.name)
        set_password(self.school, self.teacher.id, _typed_twice(self))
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
        rule = tr(
            "A link works once, for {n} days. Each teacher sees only their own classes.",
            n=INVITATION_DAYS,
        )
        invitation = self._invitation and el("p.address", self._invitation, role="status")
        return self.inner_page(
            (tr("Your classes"), "/teacher"),
            tr("Account and server"),
            el(
                ".columns",
                self.form(
                    "box.stack",
                    el("h2", tr("Invite a teacher")),
                    el("p", rule),
                    not self._shared_url() and el("p", tr("It opens only on this computer.")),
                    invitation,
                    submit(tr("Make a link"), self.do_invite),
                ),
                self.form("box.stack", el("h2", tr("Guests")), self._guests()),
                self.form(
                    "box.stack",
                    el("h2", tr("Change your password")),
                    self.password_field(),
                    _new_password(self),
                    submit(tr("Change it"), self.do_password),
                ),
            ),
        )
