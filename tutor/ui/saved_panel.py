"""A panel whose state lives in the store, so that any page can carry on from it."""

from contextlib import suppress

from tutor.engine.rules import format_rules
from tutor.learners.journal import Journal
from tutor.store.errors import NotFoundError, StoreError
from tutor.text.messages import tr
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel

_RETRY_MS = 2000


def unreachable() -> Node:
    text = tr("Your saved work cannot be reached just now. This will keep trying.")
    return el(".box", el("p.notice", text), el("span", data_act="retry", data_after=_RETRY_MS))


class SavedPanel(Panel):
    def __init__(self, context: Context, journal: Journal) -> None:
        self.context, self._journal, self.activity = context, journal, journal.activity
        self._loaded = False
        self.forget()
        with suppress(StoreError, NotFoundError):
            self._load()
        super().__init__(context)

    def load(self) -> None:
        """Rebuild the activity from its journal."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drop whatever belonged to the step that was on show, such as its hint."""

    def _load(self) -> None:
        self.load()
        self._loaded, self._rules = True, self.context.rules

    @property
    def step(self) -> str:
        """The same in any kernel, so a press that is sent twice counts once."""
        if not self._loaded:
            return ""
        return "/".join(map(str, (self._journal.mark, *format_rules(self._rules).values())))

    def follow_rules(self) -> None:
        before = self.step
        self._load()
        if self.step != before:
            self.forget()

    def catch_up(self) -> None:
        with suppress(StoreError, NotFoundError):  # the next write will say so, if it matters
            self.context.read_rules()
            self.follow_rules()

    def on_retry(self, _value: str) -> None:
        self.catch_up()

    def draws(self, act: str) -> bool:
        """Whether it would offer this, if it were drawn now."""
        return any(node.attrs.get("data-act") == act for node in self.shown().walk())

    def shown(self) -> Node:
        return self.draw() if self._loaded else unreachable()
