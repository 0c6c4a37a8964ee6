"""The base of every page that only a teacher may open."""

from tutor.classroom.accounts.pages.sign_in import PasswordPage
from tutor.learners.account import Account
from tutor.text.messages import Message, tr
from tutor.ui.html import Node, el
from tutor.ui.page import Response

SAVED = {"saved": tr("Saved.")}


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

    def inner_page(self, back: tuple[object, str], title: Message | str, *body: object) -> Node:
        """A page under a link `back`, given as its label and its path."""
        self.title = title
        crumbs = el("p.crumbs", el("a", back[0], href=back[1]))
        return el("main.school.wide", crumbs, el("h1", title), self.notice(), *body)
