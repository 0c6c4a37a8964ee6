"""The server's page for carrying progress to another device: by a code, or in a file."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tutor.classroom.accounts.service import normalise
from tutor.multiplayer.play.service.days_played import days_played
from tutor.personal_data.model.file_format import MB
from tutor.personal_data.pages.progress_file import BOTH, TITLE, ProgressFilePage
from tutor.personal_data.service.file_turns import BusyError, FileTurns
from tutor.personal_data.service.merging import has_work
from tutor.personal_data.service.progress_codes import LENGTH, issue_code, redeem_code
from tutor.personal_data.service.progress_files import FileHost
from tutor.store.errors import StoreError
from tutor.text.messages import RefusedError, tr
from tutor.ui.forms import Action, code_field, hidden
from tutor.ui.html import Node, el
from tutor.ui.page import Redirect, Response, Routes

_MAX_TYPED = 100
_PER_ADDRESS = 30  # wrong codes a minute; generous, because a class shares one
_FILES_A_MINUTE = 6  # for one learner; an address may have ten times as many
_DAILY_BYTES = 400 * MB  # which the largest file fits in
_TURNS = FileTurns(time.monotonic)


class ProgressPage(ProgressFilePage):
    """Issues a code on one device and takes it on another, besides the file's two forms."""

    _code: str | None = None  # just issued

    def guard(self) -> Response | None:
        return Redirect("/") if self.host.barred() else None

    def pressed(self) -> Action:
        if self.typed("do"):
            return super().pressed()
        # A student's slip already works on any device, and only their teacher may replace it.
        if self.student:
            return lambda: "/"
        return self._issue if self.typed("issue") else self._redeem

    @contextmanager
    def file_host(self) -> Iterator[FileHost]:
        allowances = {
            f"files of {self.learner.id}": _FILES_A_MINUTE,
            f"files from {self.request.client}": 10 * _FILES_A_MINUTE,
        }
        if not self.host.spend_guess(allowances):
            self.status = 429
            raise RefusedError(tr("That is many files in a row. Wait a minute, then try again."))
        try:
            with _TURNS.turn() as keep_pace:
                yield FileHost(days_played, keep_pace, _DAILY_BYTES)
        except BusyError:
            self.status = 429
            raise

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

    def _code_forms(self) -> list[Node]:
        try:
            worked = has_work(self.learner)
        except StoreError:
            worked = True
        token = hidden("_xsrf", self.host.form_token())
        return [_issue_form(token, self._code), _redeem_form(token, self._typed_code, worked)]

    def draw(self) -> Node:
        pair = ".forms.stack.side-by-side"
        if self.student:
            about = tr(
                "Your slip signs you in on any device. A file takes what you did on your own to "
                "another Truco Tutor, or brings it from one."
            )
            stays = tr("Your assignments, marks, chips and matches at the tables stay here.")
            files = el(pair, self.file_forms(stays=stays))
            return el("main", el("h1", TITLE), el("p", about), self.notice(), files)
        return el(
            "main.two-ways",
            el("h1", TITLE),
            el("p", tr("Your progress is saved as you go, for this browser.")),
            self.notice(),
            el("h2", tr("With a code")),
            el("p", tr("For a device that opens this same address. The two then stay in step.")),
            el(pair, self._code_forms()),
            el("h2", tr("With a file")),
            el("p", tr("For a Truco Tutor at another address, or as a copy to keep.")),
            el(pair, self.file_forms("h3", tr("Your chips and matches at the tables stay here."))),
        )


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
    return el("form.box.stack", el("h3", tr("Take it from here")), token, body, method="post")


def _redeem_form(token: Node, typed: str, worked: bool) -> Node:
    field = code_field(typed, maxlength=_MAX_TYPED)
    tick = el("input", type="checkbox", name="keep", checked=True)
    return el(
        "form.box.stack",
        el("h3", tr("Bring it here")),
        token,
        el("label", el("span.label", tr("The code from your other device")), field),
        worked and [el("label.tick", tick, tr("Also keep what I did here")), el("p.fine", BOTH)],
        el("button.button", tr("Use this code")),
        method="post",
    )


ROUTES: Routes = {r"/progress/?": ProgressPage}
