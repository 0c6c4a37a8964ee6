"""A student signs in with the code on their slip, with a limit on wrong codes."""

from tutor.classroom.accounts.pages import EntryPage
from tutor.classroom.accounts.service import normalise
from tutor.classroom.classes.service import LONG, SHORT, join
from tutor.learners.school import new_guest_id
from tutor.text.messages import RefusedError, tr
from tutor.ui.forms import code_field, labelled, submit
from tutor.ui.html import Node, el

PER_BROWSER, PER_ADDRESS = 8, 120  # wrong short codes a minute
_MAX_TYPED = 100


class JoinPage(EntryPage):
    """Takes a slip's code. `personal_data` completes it with bringing a guest's work along."""

    title = tr("Join your class")
    NOTICES = {"out": tr("You are signed out.")}  # noqa: RUF012

    def guest_has_work(self) -> bool:
        raise NotImplementedError

    def join_with_work(self, code: str, own_device: bool) -> str | None:
        raise NotImplementedError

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
        bringing, own = self.is_ticked("mine"), self.is_ticked("own")
        with self.guessing(self._allowances(code), too_many):
            token = self.join_with_work(code, own) if bringing else join(self.school, code, own)
            if token is None:
                unknown = tr("That code is not known here. Check it, or ask your teacher.")
                raise RefusedError(unknown)
        self.host.close_guest_pages()
        self.become(token)
        if bringing:  # so that the next person at this computer is not offered the same work
            self.host.become_guest(new_guest_id())
        return "/"

    def draw(self) -> Node:
        guest_work = self.guest_has_work()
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
        return self.narrow_page(
            closed and el("p", tr("This server is for classes only, so you need a code.")),
            self.notice(),
            el(".forms", form),
            el("p.onward", el("a", tr("I am a teacher"), href="/teacher")),
        )
