"""Plain pages with forms: their fields, and the way from a pressed button to an action."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, TypeVar

from tornado.web import HTTPError

from tutor.learners.errors import RefusedError, StoreError
from tutor.server.handler import Page
from tutor.text.messages import Message, joined, tr
from tutor.ui import page_frame
from tutor.ui.html import Markup, Node, el, to_html

T = TypeVar("T")
NOT_SAVED = tr("That was not saved. Please try it again in a moment.")


def submit(label: object, do: str, style: str = "", /, **attrs: object) -> Node:
    """`do` is "name" or "name:value", for the page's `do_name(value)`."""
    return el(f"button.button.{style}", label, name="do", value=do, **attrs)


def link(label: object, href: str, style: str = "", /, **attrs: object) -> Node:
    return el(f"a.button.{style}", label, href=href, **attrs)


def hidden(name: str, value: object) -> Node:
    return el("input", type="hidden", name=name, value=value)


def request_field() -> Node:
    """Lets an action tell a double tap from a second request."""
    return hidden("request", secrets.token_hex(8))


def labelled(label: object, control: Node, note: object = None) -> Node:
    return el("label.control", el("span.label", label), control, note and el("span.fine", note))


def code_field(typed: str, **attrs: object) -> Node:
    return el(
        "input.field",
        name="code",
        value=typed,
        required=True,
        autocomplete="off",
        autocapitalize="characters",
        spellcheck="false",
        **attrs,
    )


def sure(summary: Message, warning: Message, do: str) -> Node:
    """A button for what cannot be undone, behind a warning."""
    confirm = submit(joined(tr("Yes:"), summary), do, "danger", formnovalidate=True)
    return el("details.sure", el("summary", summary), el(".stack", el("p", warning), confirm))


def static_widget(*children: object, **attrs: object) -> Node:
    """What a widget would draw, with no kernel behind it."""
    return el("", *children, **{"class": "tt", **attrs})


class FormPage(Page):
    """Subclasses define `draw`, and a `do_<name>` for each button. Both run in a thread.

    An action returns where to go next, or None to draw the page again with what was typed.
    """

    NOTICES: ClassVar[Mapping[str, Message]] = {}  # by the `done` in a query
    title: Message | str | None = None
    problem: Message | None = None

    def draw(self) -> Node:
        raise NotImplementedError

    async def get(self, **_path: str) -> None:
        await self.show()

    async def post(self, **_path: str) -> None:
        name, _, value = self.typed("do").partition(":")
        action = getattr(self, f"do_{name}", None)
        if action is None:
            raise HTTPError(400)

        def act() -> str | None:
            try:
                onward: str | None = action(value)
                return onward
            except RefusedError as refusal:
                self.refuse(refusal.message, self.get_status() if self.get_status() > 400 else 400)
            except StoreError as error:
                self.log.warning("%s", error)
                self.refuse(NOT_SAVED, 503)
            return None

        if onward := await self.insist(act):
            await self.after_action()
            self.redirect(onward, status=303)
        else:
            await self.show()

    async def after_action(self) -> None:
        await self.door.sweep()

    def refuse(self, problem: Message, status: int) -> None:
        self.set_status(status)
        self.problem = problem

    async def show(self, draw: Callable[[], Node] | None = None) -> None:
        self.welcome()
        main = await self.insist(lambda: Markup(to_html((draw or self.draw)(), self.lang)))
        self.send_page(joined(self.title) if self.title else None, page_frame.with_forms(main))

    def notice(self) -> Node | None:
        if self.problem:
            return el("p.notice", self.problem, role="alert")
        done = self.NOTICES.get(self.get_query_argument("done", ""))
        return el("p.done", "✓ ", done, role="status") if done else None

    def form(self, selector: str, *children: object, **attrs: object) -> Node:
        return el(f"form.{selector}", self.xsrf_field(), *children, method="post", **attrs)

    # Reading what was sent

    def typed(self, name: str, default: str = "") -> str:
        return self.get_body_argument(name, default, strip=False)

    def is_ticked(self, name: str, default: bool = False) -> bool:
        """A box that is not ticked sends nothing, so each also sends that it was shown."""
        shown = name in self.get_body_arguments("shown")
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
        self,
        label: object,
        name: str,
        options: Mapping[Any, object],
        value: object,
        **attrs: object,
    ) -> Node:
        picked = self.chosen(name, options, value)
        items = [el("option", t, value=str(o), selected=o == picked) for o, t in options.items()]
        return labelled(label, el("select.input", items, name=name, **attrs))

    def tick(self, label: object, name: str, value: bool = False, note: object = None) -> Node:
        box = el("input", type="checkbox", name=name, checked=self.is_ticked(name, value))
        words = el("span", label, note and el("span.fine", note))
        return el("label.tick", box, words, hidden("shown", name))
