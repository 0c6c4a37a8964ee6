"""The one anywidget: Python draws a tree, the browser shows it and forwards what is pressed."""

from collections import deque
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets
from traitlets.log import get_logger

from tutor.art.deck import sprite
from tutor.store.errors import ConflictError, StoreError
from tutor.text.messages import Message, RefusedError, say, tr
from tutor.ui.assets import panel_script, widget_styles
from tutor.ui.context import Context
from tutor.ui.html import Node, instant, to_html, under_prefix

_FAULT = tr("Something went wrong on our side. Try again, or reload the page.")
_OFFLINE = tr("The tutor is not answering. If this lasts, reload the page.")
_NOT_SAVED = tr("That was not saved, so it does not count yet. Please try it again in a moment.")
_MOVED_ON = tr(
    "You had already gone on in another tab, so that did not count. Here is where you are."
)
_BEHIND = tr("This page had fallen behind what is saved. Here is where you are.")


class Panel(anywidget.AnyWidget):
    """Subclasses set up their state, call `__init__`, and define `draw` and `on_<act>` methods."""

    _esm = panel_script()
    frame = traitlets.Dict().tag(sync=True)
    activity: str | None = None  # the name under which its work is stored, if it is

    def __init__(self, context: Context) -> None:
        self.context = context
        self._frames = 0
        self._page_has_spoken = False
        self._heard: deque[object] = deque([None], maxlen=50)
        self._steps: deque[str] = deque(maxlen=50)
        super().__init__(frame=self._frame(), layout=context.layout)
        self.on_msg(self._receive)
        context.on_rules.append(lambda: self._attempt(self.follow_rules))

    def draw(self) -> Node:
        raise NotImplementedError

    def shown(self) -> Node:
        return self.draw()

    @property
    def step(self) -> str:
        """A press that was aimed at another step than this one is ignored."""
        return ""

    @property
    def trail(self) -> list[str]:
        """What is open but not stored, a level to each item. The page keeps it in its history."""
        return []

    def follow_trail(self, trail: list[str]) -> None:
        """Open as much of it as is still there. The browser is not trusted."""

    def follow_rules(self) -> None:
        """Adjust to new house rules, before being drawn again."""

    def accepts(self, act: str, step: object) -> bool:
        return step == self.step

    def act(self, act: str, value: str) -> Message | None:
        for press in self._tree.presses():
            if found := press.matching(act, value):
                return found()
        spoken: Message | None = getattr(self, f"on_{act}")(value)
        return spoken

    def catch_up(self) -> Message | None:
        """Take in whatever has been stored meanwhile. Returns what should be read out of it."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict):
            return
        if message.get("assets"):
            self.send({"css": widget_styles(), "deck": sprite()})
            return
        if message.get("news"):
            self._hear_news()
            return
        # After a dropped connection, a page sends again whatever it heard no reply to.
        if (number := message.get("id")) is not None:
            if number in self._heard:  # it gets the same reply, notice and all
                self.frame = {**self.frame, **self._stamp()}
                return
            self._heard.append(number)
        # A kernel that replaces another first goes to where the page is.
        if "return" in message or (not self._page_has_spoken and message.get("trail")):
            self._return_to(message.get("trail"))
        self._page_has_spoken = True
        if "return" in message:
            return
        pressed = message.get("act") not in (None, "bot", "retry")
        # A step that this kernel never showed is not a double tap: the page had been left behind.
        step = message.get("step")
        behind = pressed and step not in self._steps and not self.accepts(str(message["act"]), step)
        self._attempt(lambda: self._press(message), pressed, _BEHIND if behind else None)

    def _return_to(self, trail: object) -> None:
        steps = [str(step) for step in trail] if isinstance(trail, list) else []
        self._attempt(lambda: self.follow_trail(steps))

    def _hear_news(self) -> None:
        """The server says that something has changed. Nobody awaits a reply if nothing shows."""
        try:
            before, after = self.frame, self._frame(self.catch_up())
        except Exception:
            get_logger().exception("%r failed", self)
            return
        if after["step"] == before["step"]:
            after["notice"] = before["notice"]
        if any(after[part] != before[part] for part in ("html", "step")):
            self.frame = {**after, "news": True}

    def _press(self, message: dict[str, Any]) -> Message | None:
        match message:
            case {"act": str(act), "value": str(value), "step": step}:
                if self.accepts(act, step) and self.offers(act, value):
                    return self.act(act, value)
            case {"sync": True}:
                return self.catch_up()
        return None

    def offers(self, act: str, value: str) -> bool:
        """The browser is not trusted: only what is drawn and enabled can be done."""
        return any(
            node.attrs.get("data-act") == act
            and "disabled" not in node.attrs
            and node.attrs.get("data-value", value) == value
            for node in self._tree.walk()
        )

    def _attempt(
        self,
        change: Callable[[], Message | None],
        pressed: bool = False,
        notice: Message | None = None,
    ) -> None:
        """Make a change and show it. Whatever happens, the page gets a frame and no traceback."""
        try:
            try:
                self.frame = self._frame(change(), notice)
            except ConflictError:
                self.catch_up()
                self.frame = self._frame(notice=_MOVED_ON if pressed else None)
            except RefusedError as refusal:
                self.catch_up()
                self.frame = self._frame(notice=refusal.message)
        except StoreError as error:
            get_logger().warning("%r: %s", self, error)
            self._repeat(_NOT_SAVED, fault=False)
        except Exception:
            get_logger().exception("%r failed", self)
            self._repeat(_FAULT, fault=True)

    def _repeat(self, notice: Message, fault: bool) -> None:
        self.frame = {**self.frame, **self._reply(None, notice), "fault": fault}

    def _stamp(self) -> dict[str, Any]:
        """Clocks on the page count from `now`, since a phone's own time may be anything."""
        self._frames += 1  # so that every press gets a frame, even when nothing changed
        return {"number": self._frames, "now": instant(self.context.learner.clock()), "news": False}

    def _reply(self, spoken: Message | None, notice: Message | None) -> dict[str, Any]:
        lang = self.context.lang
        words = {"say": say(spoken, lang), "notice": say(notice, lang)}
        return {**self._stamp(), "heard": self._heard[-1], **words}

    def _frame(
        self, spoken: Message | None = None, notice: Message | None = None
    ) -> dict[str, Any]:
        self._tree, lang = self.shown(), self.context.lang
        if self.step not in self._steps:
            self._steps.append(self.step)
        return {
            **self._reply(spoken, notice),
            "html": under_prefix(to_html(self._tree, lang), self.context.ticket.prefix),
            "step": self.step,
            "trail": self.trail,
            "lang": lang,
            "activity": self.activity,
            "offline": say(_OFFLINE, lang),
            "fault": False,
        }
