"""The one anywidget: Python draws a tree, the browser shows it and forwards what is pressed."""

from typing import Any

import anywidget
import traitlets
from traitlets.log import get_logger

from tutor.art.deck import sprite
from tutor.text.messages import Message, say, tr
from tutor.widgets.assets import read_static, stylesheet
from tutor.widgets.context import RULES_COOKIE, Context, encode_rules
from tutor.widgets.html import Node, el, to_html

_FAULT = tr("Something went wrong on our side. Try again, or reload the page.")
_OFFLINE = tr("The tutor is not answering. If this lasts, reload the page.")


class Panel(anywidget.AnyWidget):
    """Subclasses set up their state, call `__init__`, and define `draw` and `on_<act>` methods."""

    _esm = read_static("panel.js")
    frame = traitlets.Dict().tag(sync=True)

    def __init__(self, context: Context) -> None:
        self.context = context
        self._step = 0
        self._frames = 0
        self._tree = self.draw()
        super().__init__(frame=self._frame(self._tree, None, fault=False))
        self.on_msg(self._receive)
        context.on_rules.append(self._rules_changed)

    def draw(self) -> Node:
        raise NotImplementedError

    def follow_rules(self) -> None:
        """Adjust to new house rules, before being drawn again."""

    def advance(self) -> None:
        """From now on, ignore presses that were aimed at what was shown before."""
        self._step += 1

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _rules_changed(self) -> None:
        self.follow_rules()
        self._show(None)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"assets": True}:
            self.send({"css": stylesheet(), "deck": sprite()})
            return
        try:
            spoken = None
            match message:
                case {"act": str(act), "value": str(value), "step": self._step}:
                    if self._offers(act, value):
                        spoken = getattr(self, f"on_{act}")(value)
            self._show(spoken)
        except Exception:
            # The kernel's own log: anything printed here would be sent to the browser.
            get_logger().exception("%r failed", self)
            tree = el("", self._tree, el("p.notice", _FAULT))
            self.frame = self._frame(tree, _FAULT, fault=True)

    def _offers(self, act: str, value: str) -> bool:
        """The browser is not trusted: only what is drawn and enabled can be done."""
        return any(
            node.attrs.get("data-act") == act
            and "disabled" not in node.attrs
            and node.attrs.get("data-value", value) == value
            for node in self._tree.walk()
        )

    def _show(self, spoken: Message | None) -> None:
        self._tree = self.draw()
        self.frame = self._frame(self._tree, spoken, fault=False)

    def _frame(self, tree: Node, spoken: Message | None, fault: bool) -> dict[str, Any]:
        lang, rules = self.context.lang, self.context.rules
        self._frames += 1  # so that every press gets a reply, even when nothing changed
        return {
            "number": self._frames,
            "step": self._step,
            "lang": lang,
            "html": to_html(tree, lang),
            "say": say(spoken, lang),
            "offline": say(_OFFLINE, lang),
            "fault": fault,
            "cookie": f"{RULES_COOKIE}={encode_rules(rules)}",
        }
