"""Plain pages with forms: their fields, and the way from a pressed button to an action."""

import inspect
import logging
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import ClassVar, TypeVar

from tutor.store.errors import StoreError
from tutor.text.messages import Message, RefusedError, joined, tr
from tutor.ui import page_frame
from tutor.ui.html import Node, el
from tutor.ui.page import Document, Page, Redirect, Response
from tutor.ui.request import BadRequestError

T = TypeVar("T")
NOT_SAVED = tr("That was not saved. Please try it again in a moment.")
_ACTION = "do_"  # only a method that is named so can be pressed

# A page's `do_` method, or a `partial` of one with its str, int and bool arguments.
# It returns where to go next, or None to draw the page again with what was typed.
Action = Callable[[], str | None]


def format_action(action: Action) -> str:
    """As its button sends it: "name", or "name:one-two" with its arguments."""
    method, args = (action.func, action.args) if isinstance(action, partial) else (action, ())
    if not method.__name__.startswith(_ACTION):
        raise TypeError(f"a button is bound to a page's {_ACTION} method, not to {method!r}")
    texts = [("on" if arg else "off") if isinstance(arg, bool) else str(arg) for arg in args]
    return method.__name__.removeprefix(_ACTION) + (":" + "-".join(texts) if texts else "")


def _parse_argument(text: str, kind: type) -> object:
    if kind is int and not (text.isdecimal() and len(text) < 9):
        raise BadRequestError
    return text == "on" if kind is bool else kind(text)


def _parse_action(page: Page, sent: str) -> Action:
    name, _, value = sent.partition(":")
    method = getattr(page, _ACTION + name, None)
    if method is None:
        raise BadRequestError
    kinds = [each.annotation for each in inspect.signature(method).parameters.values()]
    texts = value.split("-", len(kinds) - 1)
    if len(texts) < len(kinds):
        raise BadRequestError
    return partial(method, *map(_parse_argument, texts, kinds))


def submit(label: object, action: Action, style: str = "", /, **attrs: object) -> Node:
    """A button that posts its form, for its page to carry out `action`."""
    return el(f"button.button.{style}", label, name="do", value=format_action(action), **attrs)


def link(label: object, href: str, style: str = "", /, **attrs: object) -> Node:
    """A link that looks like a button."""
    return el(f"a.button.{style}", label, href=href, **attrs)


def hidden(name: str, value: object) -> Node:
    """A form's hidden field."""
    return el("input", type="hidden", name=name, value=value)


def request_field() -> Node:
    """Lets an action tell a double tap from a second request."""
    return hidden("request", secrets.token_hex(8))


def labelled(label: object, control: Node, note: object = None) -> Node:
    """A control under its label, with a note in small print."""
    return el("label.control", el("span.label", label), control, note and el("span.fine", note))


def code_field(typed: str, **attrs: object) -> Node:
    """Where a student or a guest types their code."""
    verbatim = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
    return el("input.field", name="code", value=typed, required=True, **verbatim, **attrs)


def sure(summary: Message, warning: Message, action: Action) -> Node:
    """A button for what cannot be undone, behind a warning."""
    confirm = submit(joined(tr("Yes:"), summary), action, "danger", formnovalidate=True)
    return el("details.sure", el("summary", summary), el(".stack", el("p", warning), confirm))


def static_widget(*children: object, **attrs: object) -> Node:
    """What a widget would draw, with no kernel behind it."""
    return el("", *children, **{"class": "tt", **attrs})


class FormPage(Page):
    """Subclasses define `draw`, and a `do_` method for each button: see `Action`.

    An action that raises `RefusedError` has the page drawn again, with the reason as its notice.
    """

    NOTICES: ClassVar[Mapping[str, Message]] = {}  # by the `done` in a query
    problem: Message | None = None

    def post(self) -> Response:
        if self.UPLOAD and self.request.too_large:
            self.refuse(self.UPLOAD.too_large, 413)
            return self.get()
        try:
            if onward := self.pressed()():
                return Redirect(onward)
        except RefusedError as refusal:
            self.refuse(refusal.message, max(self.status, 400))
        except StoreError as error:
            logging.getLogger(__name__).warning("%s", error)
            self.refuse(NOT_SAVED, 503)
        return self.get()

    def pressed(self) -> Action:
        return _parse_action(self, self.typed("do"))

    def refuse(self, problem: Message, status: int) -> None:
        self.problem, self.status = problem, status

    @contextmanager
    def guessing(self, allowances: Mapping[str, int], too_many: Message) -> Iterator[None]:
        """Around the check of a code or a password, which counts as wrong if the block raises.

        `allowances` are how many wrong ones each key may have in a minute.
        """
        if not self.host.spend_guess(allowances):
            self.status = 429
            raise RefusedError(too_many)
        yield
        self.host.refund_guess(allowances)

    def document(self, main: Node) -> Document:
        return super().document(page_frame.with_forms(main))

    def notice(self) -> Node | None:
        if self.problem:
            return el("p.notice", self.problem, role="alert")
        done = self.NOTICES.get(self.request.query.get("done", ""))
        return el("p.done", "✓ ", done, role="status") if done else None

    def form(self, selector: str, *children: object, **attrs: object) -> Node:
        token = hidden("_xsrf", self.host.form_token())
        return el(f"form.{selector}", token, *children, method="post", **attrs)

    # Reading what was sent

    def typed(self, name: str, default: str = "") -> str:
        values = self.request.form.get(name)
        return values[-1] if values else default

    def is_ticked(self, name: str, default: bool = False) -> bool:
        """A box that is not ticked sends nothing, so each also sends that it was shown."""
        shown = name in self.request.form.get("shown", ())
        return bool(self.typed(name)) or (default and not shown)

    def whole(self, name: str, label: Message, low: int, high: int) -> int | None:
        """None if it is left empty."""
        text = self.typed(name).strip()
        if text and not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
            problem = tr("“{field}” is a whole number from {low} to {high}.")
            raise RefusedError(problem.given(field=label, low=low, high=high))
        return int(text) if text else None

    def chosen(self, name: str, options: Iterable[T], default: T) -> T:
        return next((o for o in options if str(o) == self.typed(name, str(default))), default)

    # Fields, which keep what was typed when it is refused

    def field(
        self, label: object, name: str, value: object = "", note: object = None, **attrs: object
    ) -> Node:
        secret = attrs.get("type") == "password"
        shown = None if secret else self.typed(name, "" if value is None else str(value))
        attrs = {"autocomplete": "off", **attrs}
        return labelled(label, el("input.input", name=name, value=shown, **attrs), note)

    def select(
        self, label: object, name: str, options: Mapping[T, object], value: T, **attrs: object
    ) -> Node:
        picked = self.chosen(name, options, value)
        items = [el("option", t, value=str(o), selected=o == picked) for o, t in options.items()]
        return labelled(label, el("select.input", items, name=name, **attrs))

    def tick(self, label: object, name: str, value: bool = False, note: object = None) -> Node:
        box = el("input", type="checkbox", name=name, checked=self.is_ticked(name, value))
        words = el("span", label, note and el("span.fine", note))
        return el("label.tick", box, words, hidden("shown", name))
