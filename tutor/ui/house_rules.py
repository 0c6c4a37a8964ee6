"""Buttons that choose the house rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tutor.engine.rules import CHOICES, Rules
from tutor.text.house_rules import HOUSE_RULES
from tutor.ui.controls import switch
from tutor.ui.html import Node, el
from tutor.ui.presses import Spoken

_WRITTEN = {f"{name}={v}": (name, v) for name, values in CHOICES.items() for v in values}


@dataclass(frozen=True, slots=True)
class RuleChoices:
    """Values picked for some house rules. A button carries them as "flor=True target=15"."""

    values: Mapping[str, Any] = field(default_factory=dict)

    @staticmethod
    def parse(text: str) -> "RuleChoices":
        if not all(choice in _WRITTEN for choice in text.split()):
            raise ValueError("not a choice of house rules")
        return RuleChoices(dict(_WRITTEN[choice] for choice in text.split()))

    def __str__(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.values.items())

    def __or__(self, later: "RuleChoices") -> "RuleChoices":
        return RuleChoices({**self.values, **later.values})

    def applied_to(self, rules: Rules) -> Rules:
        return replace(rules, **self.values)


def rule_switch(name: str, rules: Rules, choose: Callable[[RuleChoices], Spoken]) -> Node:
    """A button for each value of one house rule."""
    rule = HOUSE_RULES[name]
    options = [(RuleChoices({name: value}), choice.label) for value, choice in rule.choices.items()]
    chosen = RuleChoices({name: rule.value(rules)})
    return switch(rule.label, choose, options, chosen, "upright" if rule.long_labels else "")


def rule_fields(
    rules: Rules, choose: Callable[[RuleChoices], Spoken], names: Iterable[str] = tuple(HOUSE_RULES)
) -> list[Node]:
    """The buttons of these house rules, each under its label."""
    return [
        el(
            "",
            el("p.label", rule.label),
            rule_switch(rule.name, rules, choose),
            rule.note and el("p.fine", rule.note),
        )
        for rule in (HOUSE_RULES[name] for name in names)
    ]
