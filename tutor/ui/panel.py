"""The one anywidget: Python draws a tree, the browser shows it and forwards what is pressed."""

from collections import deque
from collections.abc import Callable
from itertools import chain
from typing import Any, Never, TypeVar

import anywidget
import traitlets
from traitlets.log import get_logger

from tutor.art.deck import sprite
from tutor.store.errors import ConflictError, StoreError
from tutor.text.messages import Message, RefusedError, joined, say, tr
from tutor.ui.assets import panel_script, widget_styles
from tutor.ui.component import Component
from tutor.ui.html import instant, to_html, under_prefix
from tutor.ui.presses import Press, Spoken

_FAULT = tr("Something went wrong on our side. Try again, or reload the page.")
_OFFLINE = tr("The tutor is not answering. If this lasts, reload the page.")
_NOT_SAVED = tr("That was not saved, so it does not count yet. Please try it again in a moment.")
_MOVED_ON = tr(
    "You had already gone on in another tab, so that did not count. Here is where you are."
)
_BEHIND = tr("This page had fallen behind what is saved. Here is where you are.")
_REMEMBERED = 50  # presses and steps: far more than a page can have on their way
_LEVEL = " | "  # between the steps of a component and of its child

T = TypeVar("T")


class Exposed(traitlets.TraitType[T, Never]):
    """A read-only trait of a `Panel` that follows its component's attribute of the same name.

    It stays in the kernel. It is read after every change, so it must be cheap and immutable.
    """

    def __init__(self, help: str) -> None:
        super().__init__(None, allow_none=True, read_only=True, help=help)
        self.tag(exposed=True)


class _BehindError(Exception):
    """A press came from a step that this kernel has never shown."""


def _distinct(presses: list[Press]) -> list[Press]:
    """Refuses a tree in which the page would give two methods one name."""
    methods = {press.act: press.method for press in presses}
    for press in presses:
        if press.method != methods[press.act]:
            raise ValueError(f"two methods are drawn as {press.act!r}: set a press_prefix")
    return presses


class Panel(anywidget.AnyWidget):
    """The widget that shows one component, and carries out what is pressed in it.

    Every message from the page is answered with a `frame`, which panel.js draws.
    """

    _esm = panel_script()
    frame = traitlets.Dict().tag(sync=True)

    def __init__(self, root: Component) -> None:
        self.root, self.context = root, root.context
        self._frames = 0
        self._page_has_spoken = False
        self._heard: deque[object] = deque([None], maxlen=_REMEMBERED)
        self._steps: deque[str] = deque(maxlen=_REMEMBERED)
        super().__init__(frame=self._frame(), layout=self.context.layout)
        self._publish()
        self.on_msg(self._receive)
        self.context.on_rules.append(self._follow_rules)

    def __repr__(self) -> str:
        return f"<{type(self.root).__name__}>"

    def _publish(self) -> None:
        """Tell observers what has changed, once the page has its frame."""
        for name in self.trait_names(exposed=True):
            self.set_trait(name, getattr(self.root, name))

    def _follow_rules(self) -> None:
        self._attempt(self.root.follow_rules)
        self._publish()

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if isinstance(message, dict):
            self._answer(message)
            self._publish()

    def _answer(self, message: dict[str, object]) -> None:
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
            trail = message.get("trail")
            steps = [str(step) for step in trail] if isinstance(trail, list) else []
            self._attempt(lambda: self.root.follow_trail(steps))
        self._page_has_spoken = True
        if "return" in message:
            return
        match message:
            case {"act": str(act), "value": str(value), "step": str(step)}:
                pressed = not message.get("timer")
                self._attempt(lambda: self._press(act, value, step, pressed), pressed)
            case {"sync": True}:
                self._attempt(self.root.catch_up)
            case _:
                self._attempt(lambda: None)

    def _hear_news(self) -> None:
        """The server says that something has changed. Nobody awaits a reply if nothing shows."""
        try:
            before, after = self.frame, self._frame(self.root.catch_up())
        except Exception:
            get_logger().exception("%r failed", self)
            return
        if after["step"] == before["step"]:
            after["notice"] = before["notice"]
        if any(after[part] != before[part] for part in ("html", "step")):
            self.frame = {**after, "news": True}

    def _press(self, act: str, value: str, step: str, pressed: bool) -> Spoken:
        press = self._find(act, value)
        if press and self._accepts(press, step):
            spoken = [press(), *(part.after_press() for part in [*self.root.lineage()])]
            return joined(*spoken) if any(spoken) else None
        # A step that this kernel never showed is not a double tap: the page had been left behind.
        if pressed and step not in self._steps:
            raise _BehindError
        return None

    def _find(self, act: str, value: str) -> Press | None:
        """The browser is not trusted: only what is drawn and enabled, or declared, can be done."""
        undrawn = (press for part in self.root.lineage() for press in part.undrawn_presses())
        found = (press.matching(act, value) for press in chain(self._presses, undrawn))
        return next(filter(None, found), None)

    def _levels(self) -> list[tuple[str, Component]]:
        """A child's step begins with its class, so its presses never pass for another's."""
        root, *rest = self.root.lineage()
        return [("", root), *((f"{type(part).__name__}:", part) for part in rest)]

    def _accepts(self, press: Press, step: str) -> bool:
        levels, steps = self._levels(), step.split(_LEVEL)
        return len(levels) == len(steps) and all(
            own.startswith(name) and part.accepts(press.method, own.removeprefix(name))
            for (name, part), own in zip(levels, steps, strict=True)
        )

    def _attempt(self, change: Callable[[], Spoken], pressed: bool = False) -> None:
        """Make a change and show it. Whatever happens, the page gets a frame and no traceback."""
        try:
            try:
                self.frame = self._frame(change())
            except _BehindError:
                self.frame = self._frame(notice=_BEHIND)
            except ConflictError:
                self.root.catch_up()
                self.frame = self._frame(notice=_MOVED_ON if pressed else None)
            except RefusedError as refusal:
                self.root.catch_up()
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

    def _frame(self, spoken: Spoken = None, notice: Message | None = None) -> dict[str, Any]:
        tree, lang = self.root.shown(), self.context.lang
        self._presses = _distinct(tree.presses())
        step = _LEVEL.join(name + part.step for name, part in self._levels())
        if step not in self._steps:
            self._steps.append(step)
        return {
            **self._reply(spoken, notice),
            "html": under_prefix(to_html(tree, lang), self.context.ticket.prefix),
            "step": step,
            "trail": self.root.trail,
            "lang": lang,
            "activity": self.root.activity,
            "offline": say(_OFFLINE, lang),
            "fault": False,
        }
