"""The one anywidget: Python draws a tree, the browser shows it and forwards what is pressed."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, TypeVar

import anywidget
import traitlets
from ipywidgets import CallbackDispatcher, Layout
from traitlets.log import get_logger

from tutor.art.deck import sprite
from tutor.store.errors import ConflictError, StoreError
from tutor.text.messages import Message, RefusedError, joined, say, tr
from tutor.ui.assets import panel_script, widget_styles
from tutor.ui.component import Component
from tutor.ui.html import Node, instant, to_html, under_prefix
from tutor.ui.presses import Press, Spoken
from tutor.ui.still import still_html

_FAULT = tr("Something went wrong on our side. Try again, or reload the page.")
_OFFLINE = tr("The tutor is not answering. If this lasts, reload the page.")
_NOT_SAVED = tr("That was not saved, so it does not count yet. Please try it again in a moment.")
_MOVED_ON = tr(
    "You had already gone on in another tab, so that did not count. Here is where you are."
)
_BEHIND = tr("This page had fallen behind what is saved. Here is where you are.")
_OBSERVER_FAILED = tr(
    "Code that observes this widget failed. The traceback is in the log console. {error}"
)
_REMEMBERED = 50  # presses and steps: far more than a page can have on their way
_SHOWN = ("html", "step", "style", "classes")
_LEVEL = " | "  # between the steps of a component and of its child

T = TypeVar("T")


class Exposed(traitlets.TraitType[T, object]):
    """A read-only trait of a `Panel` that follows its component's attribute of the same name.

    It stays in the kernel. It is read after every change, so it must be cheap and immutable.
    """

    def __init__(self, help: str) -> None:
        super().__init__(None, allow_none=True, read_only=True, help=help)
        self.tag(exposed=True)

    def follow(self, panel: "Panel") -> None:
        """Take the component's attribute, and tell the observers if it has changed."""
        super().set(panel, getattr(panel.root, str(self.name)))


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
    """One of the tutor's ipywidgets. Show it, put it in a box, set its `layout` or `close` it.

    It draws one component, and carries out what is pressed in it. Every message from the page is
    answered with a `frame`, which panel.js draws.
    """

    _esm = traitlets.Unicode(panel_script()).tag(sync=True)
    _anywidget_id = traitlets.Unicode(f"{__name__}.Panel").tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    _layout_used: Layout | None = None

    def __init__(self, root: Component) -> None:
        self.root, self.context = root, root.context
        self._frames = 0
        self._page_has_spoken = self._in_change = False
        self._heard: deque[object] = deque([None], maxlen=_REMEMBERED)
        self._steps: deque[str] = deque(maxlen=_REMEMBERED)
        self.keys.remove("layout")  # it is a widget too, so none is made until it is asked for
        self.frame = self._frame()
        super().__init__()
        for event in ("default", "change"):
            self.observe(self._take_layout, "layout", event)
        self._publish()
        self._tell_observers = CallbackDispatcher()  # which reports an error, and carries on
        self._tell_observers.register_callback(self._publish_unasked)
        self.on_msg(self._receive)
        self.context.on_rules.append(self._follow_rules)

    def __repr__(self) -> str:
        return f"<{type(self.root).__name__}>"

    def add_traits(self, **traits: Any) -> None:
        """anywidget adds those above, which would make a new class for every widget."""
        if new := {name: trait for name, trait in traits.items() if not self.has_trait(name)}:
            super().add_traits(**new)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        if bundle and not self.context.ticket.served:
            bundle[0]["text/html"] = still_html(self.root.still(), self.context.lang)
        return bundle

    def close(self) -> None:
        """Take it off the page, for good."""
        if self.comm is not None:
            with suppress(ValueError):
                self.context.on_rules.remove(self._follow_rules)
            if self._layout_used:
                self._layout_used.unobserve(self._restyle)
            if self.context.ticket.served:  # where the page's own script hears only frames
                self.frame = {**self.frame, **self._stamp(), "html": "", "style": "display: none"}
        super().close()

    def set_state(self, sync_data: object) -> None:
        """Ignore what a browser says that a trait is. It can only press."""

    def _take_layout(self, _change: object) -> None:
        if self.comm is None:
            return
        if self._layout_used:
            self._layout_used.unobserve(self._restyle)
        else:
            self.keys.append("layout")
            self.send_state("layout")
        self._layout_used = self.layout
        self.layout.observe(self._restyle)
        self.redraw()

    @traitlets.observe("_dom_classes")
    def _restyle(self, _change: object) -> None:
        self.redraw()

    def _look(self) -> dict[str, str]:
        """The layout and the classes, for the app's pages that run without ipywidgets."""
        state = self._layout_used.get_state() if self._layout_used else {}
        style = (f"{k.replace('_', '-')}: {v}" for k, v in state.items() if v and k[0] != "_")
        look = {"style": "; ".join(style), "classes": " ".join(self._dom_classes)}
        return {name: text for name, text in look.items() if text}

    def framed(self, tree: Node) -> Node:
        """What is drawn around the component's tree."""
        return tree

    def redraw(self, spoken: Spoken = None) -> None:
        """Show a change that the page did not ask for. If nothing would show, nothing is sent."""
        before, after = self.frame, self._frame(spoken)
        if after["step"] == before["step"]:
            after["notice"] = before["notice"]
        if any(after.get(part) != before.get(part) for part in _SHOWN):
            self.frame = {**after, "news": True}

    @contextmanager
    def _held(self) -> Iterator[None]:
        """No observer hears of a change that is half made, as when a press changes a rule."""
        self._in_change = True
        try:
            yield
        finally:
            self._in_change = False

    @contextmanager
    def changing(self) -> Iterator[None]:
        """For a notebook's changes to the component. An observer's error goes to the caller."""
        with self._held():
            yield
        self.redraw()
        self._publish()

    def _publish(self) -> None:
        for trait in self.traits(exposed=True).values():
            trait.follow(self)

    def _publish_unasked(self) -> None:
        """JupyterLab shows an observer's traceback only in its log, so the widget points there."""
        try:
            self._publish()
        except Exception as error:
            if not self.context.ticket.served:  # the app has a notice of its own
                cause = f"{type(error).__name__}: {error}"
                self._repeat(_OBSERVER_FAILED.given(error=cause), fault=False)
            raise

    def _follow_rules(self) -> None:
        self._attempt(self.root.follow_rules, asked=False)
        if not self._in_change:
            self._tell_observers()

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if isinstance(message, dict):
            self.receive(message)

    def receive(self, message: dict[str, object]) -> None:
        """Carry out what its page has sent, and answer with a `frame`."""
        with self._held():
            self._answer(message)
        self._tell_observers()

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
            self.redraw(self.root.catch_up())
        except Exception:
            get_logger().exception("%r failed", self)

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

    def _attempt(
        self, change: Callable[[], Spoken], pressed: bool = False, asked: bool = True
    ) -> None:
        """Make a change and show it. Whatever happens, the page gets a frame and no traceback."""
        try:
            try:
                if asked:
                    self.frame = self._frame(change())
                else:
                    self.redraw(change())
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
        tree, lang = self.framed(self.root.shown()), self.context.lang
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
            **self._look(),
        }
