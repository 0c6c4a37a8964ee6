"""The pages that bring, hand over or erase all that someone has done."""

import json
import secrets

from tutor.classroom.accounts.service import normalise
from tutor.classroom.assignments.pages.teacher_view import work_rows
from tutor.classroom.classes import pages as class_page
from tutor.classroom.classes.pages import CLASS_ROUTE, STUDENT_ROUTE, JoinPage, StudentPage
from tutor.personal_data.service.erasing import delete_class, erase_student
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.merging import has_work, join_with_work
from tutor.personal_data.service.progress_codes import LENGTH, issue_code, redeem_code
from tutor.store.errors import StoreError
from tutor.text.messages import RefusedError, say, tr
from tutor.ui.forms import Action, FormPage, code_field, hidden
from tutor.ui.html import Node, el
from tutor.ui.page import Document, Download, Redirect, Response, Routes

_TITLE = tr("Another device")
_BOTH = tr(
    "If the same quiz or match is half done on both devices, you go on with the one that is "
    "further along."
)
_MAX_TYPED = 100
_PER_ADDRESS = 30  # wrong codes a minute; generous, because a class shares one


class ProgressCodePage(FormPage):
    """Issues a code on one device, and takes it on another."""

    title = _TITLE
    _code: str | None = None  # just issued

    def guard(self) -> Response | None:
        # A student's slip already works on any device, and only their teacher may replace it.
        return Redirect("/") if self.student or self.host.barred() else None

    def pressed(self) -> Action:
        return self._issue if self.typed("issue") else self._redeem

    def _issue(self) -> None:
        self._code = issue_code(self.school, self.learner.id, self.typed("issue").strip())

    @property
    def _typed_code(self) -> str:
        return self.typed("code").strip()[:_MAX_TYPED]

    def _redeem(self) -> str:
        if len(normalise(self._typed_code)) != LENGTH:
            problem = tr("A code has {n} letters and digits. Check it and try again.", n=LENGTH)
            raise RefusedError(problem)
        bringing = self.learner.id if self.typed("keep") else None
        allowance = {f"transfer from {self.request.client}": _PER_ADDRESS}
        with self.guessing(allowance, tr("Too many wrong codes. Wait a minute, then try again.")):
            try:
                owner = redeem_code(self.school, self._typed_code, bringing)
            except RefusedError:  # the code is right, but this device is in a match
                self.status = 409
                raise
            if owner is None:
                raise RefusedError(tr("That code is not known here. Only the newest one works."))
        self.host.close_guest_pages()
        self.host.become_guest(owner)
        return "/"

    def get(self) -> Document:
        """Without the classroom's styles and script."""
        try:
            worked = has_work(self.learner)
        except StoreError:
            worked = True
        about = tr("Your progress is saved as you go, for this browser. A code takes it along.")
        token = hidden("_xsrf", self.host.form_token())
        forms = [_issue_form(token, self._code), _redeem_form(token, self._typed_code, worked)]
        main = el(
            "main", el("h1", _TITLE), el("p", about), self.notice(), el(".forms.stack", forms)
        )
        return Document(_TITLE, main, self.status)


def _issue_form(token: Node, code: str | None) -> Node:
    if code:
        advice = tr(
            "Type it on this page on the other device, or write it down: it is shown only now. "
            "It works until you get a new one, for anyone who has it."
        )
        body = [el("p.code", code), el("p", advice)]
    else:
        request = secrets.token_hex(16)
        ask = el("button.button.primary", tr("Get a code"), name="issue", value=request)
        body = [el("p", tr("A new code replaces any that you had before.")), ask]
    return el("form.box.stack", el("h2", tr("Take it from here")), token, body, method="post")


def _redeem_form(token: Node, typed: str, worked: bool) -> Node:
    field = code_field(typed, maxlength=_MAX_TYPED)
    tick = el("input", type="checkbox", name="keep", checked=True)
    return el(
        "form.box.stack",
        el("h2", tr("Bring it here")),
        token,
        el("label", el("span.label", tr("The code from your other device")), field),
        worked and [el("label.tick", tick, tr("Also keep what I did here")), el("p.fine", _BOTH)],
        el("button.button", tr("Use this code")),
        method="post",
    )


class JoinWithWorkPage(JoinPage):
    def guest_has_work(self) -> bool:
        return has_work(self.school.learner(self.request.guest_id))

    def join_with_work(self, code: str, own_device: bool) -> str | None:
        return join_with_work(self.school, code, own_device, self.request.guest_id)


class DeletableClassPage(class_page.ClassSettingsPage):
    def do_delete(self) -> str:
        delete_class(self.room)
        return "/teacher?done=deleted"


class ErasableStudentPage(StudentPage):
    def work_rows(self) -> list[Node]:
        return work_rows(self)

    def do_erase(self) -> str:
        erase_student(self.room, self.pupil)
        return f"{self.class_url}/students?done=erased"


class StudentDataPage(class_page.ClassPage):
    def get(self) -> Download:
        data = export_student(self.room, self.pupil)
        text = json.dumps(data, ensure_ascii=False, indent=1, default=lambda at: at.isoformat())
        name = say(tr("Data of {name}", name=self.pupil.person.shown), self.lang)
        return Download(f"{name}.json", "application/json", text.encode())


ROUTES: Routes = {
    r"/progress/?": ProgressCodePage,
    r"/join/?": JoinWithWorkPage,
    CLASS_ROUTE + "/settings": DeletableClassPage,
    CLASS_ROUTE + STUDENT_ROUTE: ErasableStudentPage,
    CLASS_ROUTE + STUDENT_ROUTE + r"/data\.json": StudentDataPage,
}
