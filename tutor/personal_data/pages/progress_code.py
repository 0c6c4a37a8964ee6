"""Carrying a guest's progress to another device, by a code."""

import secrets

from tutor.classroom.accounts.service.codes import normalise
from tutor.learners.errors import RefusedError, StoreError
from tutor.personal_data.service.merging import has_work
from tutor.personal_data.service.progress_codes import LENGTH, issue_code, redeem_code
from tutor.server import identity
from tutor.server.handler import Page
from tutor.text.messages import Message, tr
from tutor.ui.forms import NOT_SAVED, code_field
from tutor.ui.html import Node, el

_TITLE = tr("Another device")
_BOTH = tr(
    "If the same quiz or match is half done on both devices, you go on with the one that is "
    "further along."
)
_MAX_TYPED = 100
_PER_ADDRESS = 30  # wrong codes a minute; generous, because a class shares one


class Transfer(Page):
    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        await super().prepare()
        # A student's slip already works on any device, and only their teacher may replace it.
        if self.student or await self.door.bars(self.own_pass()):
            self.redirect("/", status=303)

    async def get(self) -> None:
        await self._show()

    async def post(self) -> None:
        try:
            if request := self.get_body_argument("issue", ""):
                code = await self.ask_school(
                    lambda: issue_code(self.school, self.learner_id, request)
                )
                await self._show(code=code)
            else:
                await self._redeem(self._typed)
        except RefusedError as refusal:
            self.set_status(409)
            await self._show(problem=refusal.message, typed=self._typed)
        except StoreError as error:
            self.log.warning("%s", error)
            self.set_status(503)
            await self._show(problem=NOT_SAVED)

    @property
    def _typed(self) -> str:
        return self.get_body_argument("code", "")[:_MAX_TYPED]

    async def _redeem(self, typed: str) -> None:
        allowance = {f"transfer from {self.request.remote_ip}": _PER_ADDRESS}
        bringing = self.learner_id if self.get_body_argument("keep", "") else None
        status = 400
        if len(normalise(typed)) != LENGTH:
            problem = tr("A code has {n} letters and digits. Check it and try again.", n=LENGTH)
        elif self.guesses.spend(allowance):
            status, problem = 429, tr("Too many wrong codes. Wait a minute, then try again.")
        elif owner := await self.ask_school(lambda: redeem_code(self.school, typed, bringing)):
            self.guesses.refund(allowance)
            self.seats.release_all(self.learner_id)  # or other tabs would save to the old guest
            identity.remember(self, owner)
            self.redirect("/", status=303)
            return
        else:
            problem = tr("That code is not known here. Only the newest one works.")
        self.set_status(status)
        await self._show(problem=problem, typed=typed)

    async def _show(
        self, code: str | None = None, problem: Message | None = None, typed: str = ""
    ) -> None:
        learner = self.school.learner(self.learner_id)
        try:
            worked = await self.ask_school(lambda: has_work(learner))
        except StoreError:
            worked = True
        self.welcome()
        token = self.xsrf_field()
        main = el(
            "main",
            el("h1", _TITLE),
            el(
                "p",
                tr("Your progress is saved as you go, for this browser. A code takes it along."),
            ),
            el("p.notice", problem, role="alert") if problem else None,
            el(".forms.stack", _issue_form(token, code), _redeem_form(token, typed, worked)),
        )
        self.send_page(_TITLE, main)


def _issue_form(token: Node, code: str | None) -> Node:
    if code:
        advice = tr(
            "Type it on this page on the other device, or write it down: it is shown only now. "
            "It works until you get a new one, for anyone who has it."
        )
        body = [el("p.code", code), el("p", advice)]
    else:
        ask = el(
            "button.button.primary", tr("Get a code"), name="issue", value=secrets.token_hex(16)
        )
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
