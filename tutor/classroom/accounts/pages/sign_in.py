"""Signing a teacher in, with a limit on wrong passwords, and signing anyone out."""

import re

from tutor.classroom.accounts.service.passwords import LOGIN, check_password, login_key
from tutor.classroom.accounts.service.sign_ins import (
    find_account,
    guests_welcome,
    sign_in_teacher,
    sign_out,
)
from tutor.text.messages import RefusedError, tr
from tutor.ui.forms import FormPage, hidden
from tutor.ui.html import Node, el
from tutor.ui.page import Page, Redirect, Response

PER_BROWSER, PER_LOGIN, PER_ADDRESS = 5, 15, 60  # wrong passwords a minute
_TO_STUDENTS = el("p.onward", el("a", tr("I am a student"), href="/join"))


class EntryPage(FormPage):
    """A page on which a teacher or a student can be signed in."""

    def own_device_box(self) -> Node:
        return self.tick(tr("This device is mine alone: keep me signed in"), "own")

    def guests_welcome(self) -> bool:
        return not self.host.no_guests and guests_welcome(self.school)

    def become(self, token: str) -> None:
        """Gives the browser this sign-in, and ends the one that it had."""
        if self.account:
            sign_out(self.school, self.account)
        if account := find_account(self.school, token):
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

    def authenticate(self, name: str) -> str:
        """The id of the teacher whose password was typed.

        A browser that they have signed in on before cannot be shut out by other people's guesses.
        """
        login = login_key(name)
        allowances = {f"password by {self.request.guest_id}": PER_BROWSER}
        if self.host.known_teacher() == login:
            allowances[f"password of {login}, at home"] = PER_LOGIN
        else:
            allowances[f"password of {login}"] = PER_LOGIN
            allowances[f"password from {self.request.client}"] = PER_ADDRESS
        too_many = tr("Too many wrong passwords. Wait a minute, then try again.")
        with self.guessing(allowances, too_many):
            teacher = check_password(self.school, name, self.typed("password"))
            if teacher is None:
                raise RefusedError(tr("That user name and password do not match."))
        return teacher

    def let_in(self, teacher: str, name: str) -> None:
        self.become(sign_in_teacher(self.school, teacher, self.is_ticked("own")))
        self.host.remember_teacher(login_key(name))

    def sign_in_form(self, onward: str) -> Node:
        self.title = tr("For teachers")
        form = self.form(
            "box.stack",
            hidden("next", onward),
            self.field(
                LOGIN, "login", autocomplete="username", autocapitalize="none", required=True
            ),
            self.password_field(),
            self.own_device_box(),
            el("button.button.primary", tr("Sign in"), name="do", value="sign_in"),
            action="/teacher/sign-in",
        )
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
            sign_out(self.school, self.account)
        teacher = self.account and not self.account.is_student
        return Redirect(f"/{'teacher' if teacher else 'join'}?done=out")

    def get(self) -> Redirect:
        return Redirect("/")
