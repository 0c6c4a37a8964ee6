"""The one kind of component: it holds some state, draws a tree, and may open a child."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from tutor.engine.rules import format_rules
from tutor.learners.journal import Journal
from tutor.store.errors import NotFoundError, StoreError
from tutor.text.messages import tr
from tutor.ui.context import Context
from tutor.ui.controls import timer
from tutor.ui.html import Node, el
from tutor.ui.presses import Press, Spoken

_RETRY_MS = 2000


class Component:
    """Subclasses define `draw`, and bind its controls to their own methods. A `Panel` shows one."""

    activity: str | None = None  # the name under which its work is stored, if it is
    press_prefix = ""  # tells its presses from those of a like component drawn beside it
    child: "Component | None" = None
    _parent: "Component | None" = None
    _opener: str | None = None

    def __init__(self, context: Context) -> None:
        self.context = context

    def draw(self) -> Node:
        raise NotImplementedError

    def shown(self) -> Node:
        """What the page shows: the open child, or else what this draws."""
        return self.child.shown() if self.child else self.draw()

    def still(self) -> Node | None:
        """What a notebook is saved with: the same for every learner, and with nothing secret."""
        return None

    def draws(self, method: Callable[..., Spoken]) -> bool:
        """Whether an enabled control would be bound to `method`, if this were shown now."""
        return any(press.method == method for press in self.shown().presses())

    @property
    def step(self) -> str:
        """Where the learner is, named alike in any kernel, so that a repeated press counts once."""
        return ""

    def accepts(self, method: Callable[..., Spoken], step: str) -> bool:
        """Whether a press that was made at `step` still counts."""
        return step == self.step

    def undrawn_presses(self) -> Iterable[Press]:
        """Presses that count though not drawn, as from a form opened under an earlier kernel."""
        return ()

    def after_press(self) -> Spoken:
        """Called after each press in this component or in its child."""

    def catch_up(self) -> Spoken:
        """Take in whatever has been stored meanwhile."""
        return self.child.catch_up() if self.child else None

    def follow_rules(self) -> None:
        """Adjust to new house rules, before being drawn again."""
        if self.child:
            self.child.follow_rules()

    def open_child(self, child: "Component", opener: str | None = None) -> None:
        """Show `child` in place of this. With an `opener` for `reopen`, Back closes it."""
        self.child, self._opener, child._parent = child, opener, self

    def reopen(self, opener: str) -> None:
        """Open again the child that had this `opener`, if it can be. The page may send anything."""

    def close_child(self) -> None:
        self.child = self._opener = None

    def close(self) -> None:
        """Give the page back to the component that opened this one."""
        if self._parent:
            self._parent.close_child()

    def lineage(self) -> Iterator["Component"]:
        """This component, its open child, and so on down."""
        yield self
        if self.child:
            yield from self.child.lineage()

    @property
    def trail(self) -> list[str]:
        """What is open but not stored. Each item gets an entry in the browser's history."""
        inner = self.child.trail if self.child else []
        if self._opener is None:
            return inner
        return [f"{self._opener}|{''.join(inner[:1])}", *inner[1:]]

    def follow_trail(self, trail: list[str]) -> None:
        """Open as much of `trail` as is still there. The page may send anything."""
        if self.child and self._opener is None:
            self.child.follow_trail(trail)
            return
        opener, _, first = "".join(trail[:1]).partition("|")
        if self.child and opener != self._opener:
            self.close_child()
        if opener and not self.child:
            self.reopen(opener)
        if self.child:
            self.child.follow_trail([first, *trail[1:]])

    def retry(self) -> Spoken:
        return self.catch_up()

    def unreachable(self) -> Node:
        """What to draw while the store cannot be read. It keeps trying to catch up."""
        text = tr("Your saved work cannot be reached just now. This will keep trying.")
        return el(".box", el("p.notice", text), timer(self.retry, _RETRY_MS))


class SavedComponent(Component):
    """A component that is rebuilt from its journal, so that any page can carry on from it."""

    def __init__(self, context: Context, journal: Journal) -> None:
        """It loads at once, so a subclass first sets whatever its `load` needs."""
        super().__init__(context)
        self.journal, self.activity = journal, journal.activity
        self._loaded = False
        self.forget()
        with suppress(StoreError, NotFoundError):
            self._load()

    def load(self) -> None:
        """Rebuild the activity from its journal. One with no setup needs only to read it."""
        self.journal.resume()

    def forget(self) -> None:
        """Drop whatever belonged to the step that was on show, such as its hint."""

    def _load(self) -> None:
        self.load()
        self._loaded, self._rules = True, self.context.rules

    def shown(self) -> Node:
        return super().shown() if self._loaded else self.unreachable()

    @property
    def step(self) -> str:
        if not self._loaded:
            return ""
        return "/".join(map(str, (self.journal.mark, *format_rules(self._rules).values())))

    def follow_rules(self) -> None:
        before = self.step
        self._load()
        if self.step != before:
            self.close_child()
            self.forget()

    def catch_up(self) -> None:
        with suppress(StoreError, NotFoundError):  # the next write will say so, if it matters
            self.context.read_rules()
            self.follow_rules()


def index_in(text: str, length: int) -> int | None:
    """The index that an item of a trail names, if it is below `length`."""
    return next((index for index in range(length) if str(index) == text), None)
