"""A student joins with the code on their slip, and anyone signs out."""

from tutor.classroom.accounts.service.guest_access import guests_welcome
from tutor.classroom.accounts.service.sign_ins import find_account, sign_out
from tutor.classroom.accounts.service.typed_codes import normalise
from tutor.classroom.classes.service.slips import LONG, SHORT, join
from tutor.learners.errors import RefusedError
from tutor.learners.school import new_guest_id
from tutor.personal_data.service.merging import has_work
from tutor.text.messages import tr
from tutor.ui.forms import FormPage, code_field, labelled, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Page, Redirect, Routes

PER_BROWSER, PER_ADDRESS = 8, 120  # wrong short codes a minute
_MAX_TYPED = 100


class SigningIn(FormPage):
    def own_device_box(self) -> Node:
        return self.tick(tr("This device is mine alone: keep me signed in"), "own")

    def guests_welcome(self) -> bool:
        return not self.host.no_guests and guests_welcome(self.school)

    def become(self, token: str) -> None:
        """Whoever was signed in on this browser no longer is."""
        if self.account:
            sign_out(self.school, self.account)
        if account := find_account(self.school, token):
            self.host.keep_sign_in(token, account)


class Join(SigningIn):
    title = tr("Join your class")
    NOTICES = {"out": tr("You are signed out.")}  # noqa: RUF012

    def _allowances(self, code: str) -> dict[str, int]:
        """A long code cannot be guessed, so no number of wrong ones can shut a class out."""
        if len(code) == LONG:
            return {}
        address = f"join from {self.request.client}"
        return {f"join by {self.request.guest_id}": PER_BROWSER, address: PER_ADDRESS}

    def do_join(self) -> str:
        code = normalise(self.typed("code")[:_MAX_TYPED])
        if len(code) not in (SHORT, LONG):
            problem = tr("A code has {n} letters and digits. Check it and try again.", n=SHORT)
            raise RefusedError(problem)
        too_many = tr(
            "Too many wrong codes. Scan your slip, type the long code at its foot, or "
            "wait a minute."
        )
        bringing = self.request.guest_id if self.is_ticked("mine") else None
        with self.guessing(self._allowances(code), too_many):
            token = join(self.school, code, self.is_ticked("own"), bringing)
            if token is None:
                unknown = tr("That code is not known here. Check it, or ask your teacher.")
                raise RefusedError(unknown)
        self.host.close_guest_pages()
        self.become(token)
        if bringing:  # so that the next person at this computer is not offered the same work
            self.host.become_guest(new_guest_id())
        return "/"

    def draw(self) -> Node:
        guest_work = has_work(self.school.learner(self.request.guest_id))
        closed = not self.guests_welcome()
        code = code_field(self.typed("code")[:_MAX_TYPED], autofocus=True, data_from_link=True)
        mine = tr("The lessons already done on this device were mine")
        form = self.form(
            "box.stack",
            labelled(tr("The code on your slip"), code),
            guest_work and self.tick(mine, "mine", note=tr("They will be added to your work.")),
            self.own_device_box(),
            submit(tr("Join"), self.do_join, "primary"),
            action="/join",
        )
        return el(
            "main.school.narrow",
            el("h1", self.title),
            closed and el("p", tr("This server is for classes only, so you need a code.")),
            self.notice(),
            el(".forms", form),
            el("p.onward", el("a", tr("I am a teacher"), href="/teacher")),
        )


class SignOut(Page):
    def post(self) -> Redirect:
        self.host.drop_sign_in()
        if self.account:
            sign_out(self.school, self.account)
        teacher = self.account and not self.account.is_student
        return Redirect(f"/{'teacher' if teacher else 'join'}?done=out")

    def get(self) -> Redirect:
        return Redirect("/")


ROUTES: Routes = {r"/join/?": Join, "/sign-out": SignOut}
