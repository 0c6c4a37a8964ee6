"""An explorer is a component with a value, and a `ValuePanel` gives that value to a notebook."""

from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any, Generic, TypeVar

import traitlets
from ipywidgets import ValueWidget

from tutor.engine.errors import MalformedError, quote
from tutor.engine.rules import CHOICES
from tutor.text.messages import Message, tr
from tutor.ui.component import Component
from tutor.ui.house_rules import RuleChoices, rule_fields
from tutor.ui.html import Node, el
from tutor.ui.panel import Exposed, Panel

T = TypeVar("T")


class Explorer(Component, Generic[T]):
    """Something to try, with no mark."""

    @property
    def value(self) -> T:
        """What the learner has picked or set. It is never half made."""
        raise NotImplementedError

    def set_value(self, given: Any) -> None:
        """Take a value from a notebook, or raise `ValueError` before anything has changed."""
        raise NotImplementedError

    def still(self) -> Node | None:
        return self.draw()


def one_of(given: object, options: Iterable[T], what: str) -> T:
    """The option that equals `given`. If none does, the error says what `what` may be."""
    listed = list(options)
    if given in listed:
        return next(option for option in listed if option == given)
    wide = isinstance(options, range) and len(listed) > 2
    allowed = f"{listed[0]} to {listed[-1]}" if wide else " or ".join(map(repr, listed))
    raise MalformedError(f"{what} is {allowed}, not {quote(given)}")


def parts_of(given: object, *names: str) -> tuple[Any, ...]:
    """The items of a value that has one for each of `names`."""
    in_order = not isinstance(given, str | Mapping | Set)
    if in_order and isinstance(given, Collection) and len(given) == len(names):
        return tuple(given)
    raise MalformedError(f"it takes ({', '.join(names)}), not {quote(given)}")


class RuleExplorer(Explorer[T]):
    """An explorer that shows what a house rule does, and lets the learner set it."""

    def rule(self, choices: RuleChoices) -> Message:
        self.context.change_rules(choices.values)
        return tr("House rule changed.")

    def rule_settings(self, *names: str) -> Node | None:
        """The folded buttons of these house rules, unless a teacher has set them."""
        if self.context.assigned:
            return None
        summary = el("summary", tr("Does your table play it differently?"))
        return el(
            "details", summary, el(".stack", rule_fields(self.context.rules, self.rule, names))
        )

    def set_rules(self, changes: Mapping[str, object]) -> None:
        """As `rule`, for a notebook."""
        if any(getattr(self.context.rules, name) != value for name, value in changes.items()):
            if self.context.assigned:
                raise MalformedError("an assignment's house rules cannot be changed")
            self.context.change_rules(changes)


class OneRuleExplorer(RuleExplorer[T]):
    """An explorer whose value is that of one house rule."""

    rule_name: str

    @property
    def value(self) -> T:
        value: T = getattr(self.context.rules, self.rule_name)
        return value

    def set_value(self, given: object) -> None:
        self.set_rules({self.rule_name: one_of(given, CHOICES[self.rule_name], self.rule_name)})


class BadValueError(traitlets.TraitError, MalformedError):
    """A value that a widget cannot take. Both ipywidgets' and the engine's callers expect it."""


class _ValueTrait(Exposed[T]):
    """Assigning goes through the explorer, so the trait only ever holds what is on show."""

    def __init__(self, help: str) -> None:
        super().__init__(help)
        self.read_only = False

    def set(self, panel: traitlets.HasTraits, given: object) -> None:
        assert isinstance(panel, ValuePanel)
        with panel.changing():
            try:
                panel.root.set_value(given)
            except ValueError as error:
                raise BadValueError(f"bad value for {panel!r}: {error}") from None


class ValuePanel(Panel, ValueWidget, Generic[T]):  # type: ignore[misc]
    """A picker or an explorer: an ipywidget whose `value` is what the learner has set in it.

    Read `value`, assign to it, `observe` it, `link` or `dlink` it, or pass the widget to
    `interact`. It lives in Python alone, so `jslink` refuses it. A bad value raises a
    `ValueError` and changes nothing. The method that made the widget says what its value is.
    """

    root: Explorer[T]
    value: _ValueTrait[T] = _ValueTrait("What the learner has picked or set.")
    description = traitlets.Unicode(help="A label to show above it. `interact` gives it one.")

    def __init__(self, root: Explorer[T]) -> None:
        super().__init__(root)
        self.observe(lambda _change: self.redraw(), "description")

    def framed(self, tree: Node) -> Node:
        return el("", el("p.label", self.description), tree) if self.description else tree
