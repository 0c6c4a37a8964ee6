"""A screen that any panel can show in place of its own, by forwarding one act to it."""

from tutor.text.messages import Message, tr
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.pieces import button

ACT = "review"


def _routed(node: Node) -> Node:
    attrs = dict(node.attrs)
    if attrs.get("data-act", ACT) != ACT and not node.press:
        attrs.update({"data-act": ACT, "data-value": f"{attrs['data-act']}:{attrs['data-value']}"})
    children = (_routed(child) if isinstance(child, Node) else child for child in node.children)
    return Node(node.tag, attrs, tuple(children), node.press)


def ticker(act: str) -> Node:
    """Has the page ask for the next piece of slow work as soon as it has drawn the last."""
    return el("span", data_act=act, data_value="", data_after="0")


def index_in(text: str, length: int) -> int | None:
    """For a number that comes from the page."""
    return next((index for index in range(length) if str(index) == text), None)


class Part(Component):
    """Subclasses define `body` and `on_<act>` methods, as a panel does."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.closed = False

    def body(self) -> Node:
        raise NotImplementedError

    @property
    def trail(self) -> list[str]:
        """As a panel's, with an item at least."""
        raise NotImplementedError

    def follow_trail(self, trail: list[str]) -> None:
        raise NotImplementedError

    def draw(self) -> Node:
        return _routed(self.body())

    def press(self, value: str) -> Message | None:
        """The panel has checked that it is on the page. A ticker sends no value."""
        act, _, argument = value.partition(":")
        spoken: Message | None = getattr(self, f"on_{act or 'tick'}")(argument)
        return spoken

    def on_review(self, value: str) -> Message | None:
        spoken = self.press(value)
        if self.closed:
            self.close()
        return spoken

    def on_close(self, _value: str) -> None:
        self.closed = True

    def heading(self, title: Message, *buttons: Node, key: str) -> Node:
        """A new `key` scrolls back up to it."""
        words = el("p.eyebrow", title, tabindex=-1, data_focus=True)
        close = button(tr("Close"), "close", style="quiet")
        return el(".topline", words, *buttons, close, data_key=key, data_reveal=True)


class ShowsPart:
    """Forwards that act. Its own `draw` shows the part, while there is one."""

    _part: Part | None = None
    _opener = ""

    def open_part(self, opener: str, part: Part) -> None:
        """`opener` is what `reopen` takes to open it again."""
        self._opener, self._part = opener, part

    def reopen(self, opener: str) -> None:
        """If it can still be opened."""
        raise NotImplementedError

    def close_part(self) -> None:
        self._part = None

    @property
    def trail(self) -> list[str]:
        if self._part is None:
            return []
        first, *rest = self._part.trail
        return [f"{self._opener}|{first}", *rest]

    def follow_trail(self, trail: list[str]) -> None:
        opener, _, first = "".join(trail[:1]).partition("|")
        if self._part and opener != self._opener:
            self.close_part()
        if opener and not self._part:
            self.reopen(opener)
        if self._part:
            self._part.follow_trail([first, *trail[1:]])

    def on_review(self, value: str) -> Message | None:
        assert self._part is not None
        spoken = self._part.press(value)
        if self._part.closed:
            self.close_part()
        return spoken
