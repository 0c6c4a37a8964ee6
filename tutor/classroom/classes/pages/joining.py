"""A student joins with the code on their slip, and anyone signs out."""

from tutor.classroom.accounts.service.codes import normalise
from tutor.classroom.accounts.service.guests import guests_welcome
from tutor.classroom.accounts.service.sign_ins import find_account, sign_out
from tutor.classroom.classes.service.slips import LONG, SHORT, join
from tutor.learners.errors import RefusedError
from tutor.learners.school import new_guest_id
from tutor.personal_data.service.merging import has_work
from tutor.server import identity
from tutor.server.handler import Page
from tutor.text.messages import tr
from tutor.ui.forms import FormPage, code_field, labelled, submit
from tutor.ui.html import Node, el

PER_BROWSER, PER_ADDRESS = 8, 120  # wrong short codes a minute
_MAX_TYPED = 100


class SigningIn(FormPage):
    def own_device_box(self) -> Node:
        return self.tick(tr("This device is mine alone: keep me signed in"), "own")

    def guests_welcome(self) -> bool:
        return not self.door.no_guests and guests_welcome(self.school)

    def become(self, token: str) -> None:
        """Whoever was signed in on this browser no longer is."""
        if self.account:
            sign_out(self.school, self.account)
        if account := find_account(self.school, token):
            identity.keep_sign_in(self, token, account)


class Join(SigningIn):
    title = tr("Join your class")
    NOTICES = {"out": tr("You are signed out.")}  # noqa: RUF012

    def _allowances(self, code: str) -> dict[str, int]:
        """A long code cannot be guessed, so no number of wrong ones can shut a class out."""
        if len(code) == LONG:
            return {}
        address = f"join from {self.request.remote_ip}"
        return {f"join by {self.guest_id}": PER_BROWSER, address: PER_ADDRESS}

    def do_join(self, _value: str) -> str:
        code = normalise(self.typed("code")[:_MAX_TYPED])
        if len(code) not in (SHORT, LONG):
            problem = tr("A code has {n} letters and digits. Check it and try again.", n=SHORT)
            raise RefusedError(problem)
        allowances = self._allowances(code)
        if allowances and self.guesses.spend(allowances):
            self.set_status(429)
            raise RefusedError(
                tr(
                    "Too many wrong codes. Scan your slip, type the long code at its foot, or "
                    "wait a minute."
                )
            )
        bringing = self.guest_id if self.is_ticked("mine") else None
        token = join(self.school, code, self.is_ticked("own"), bringing)
        if token is None:
            raise RefusedError(tr("That code is not known here. Check it, or ask your teacher."))
        self.guesses.refund(allowances)
        self.become(token)
        if bringing:  # so that the next person at this computer is not offered the same work
            identity.remember(self, new_guest_id())
        return "/"

    async def after_action(self) -> None:
        self.seats.release_all(self.guest_id)  # or other tabs would go on saving to the guest
        await super().after_action()

    def draw(self) -> Node:
        guest_work = has_work(self.school.learner(self.guest_id))
        closed = not self.guests_welcome()
        code = code_field(self.typed("code")[:_MAX_TYPED], autofocus=True, data_from_link=True)
        mine = tr("The lessons already done on this device were mine")
        form = self.form(
            "box.stack",
            labelled(tr("The code on your slip"), code),
            guest_work and self.tick(mine, "mine", note=tr("They will be added to your work.")),
            self.own_device_box(),
            submit(tr("Join"), "join", "primary"),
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


class SignedIn(Page):
    """A page says that someone is using it. It learns here if the sign-in has ended."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_status(204)
        if self.account is None:
            identity.drop_present(self)


class SignOut(Page):
    async def post(self) -> None:
        identity.drop_sign_in(self)
        account = self.account
        if account:
            await self.insist(lambda: sign_out(self.school, account))
            await self.door.sweep()
        teacher = account and not account.is_student
        self.redirect(f"/{'teacher' if teacher else 'join'}?done=out", status=303)

    def get(self) -> None:
        self.redirect("/")
