"""Choosing the house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tutor.engine.rules import CHOICES, Rules
from tutor.text.house_rules import HOUSE_RULES, RULE_NAMES, rule_value
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import switch

_CHOICES = {f"{name}={v}": (name, v) for name, values in CHOICES.items() for v in values}


def rule_switches(rules: Rules, names: Sequence[str] = tuple(HOUSE_RULES)) -> list[Node]:
    """Buttons that send the act "rule", for `with_choice` to read."""
    groups = []
    for name in names:
        rule = HOUSE_RULES[name]
        options = [(f"{name}={value}", choice.label) for value, choice in rule.choices.items()]
        style = "upright" if rule.long_labels else ""
        choices = switch(rule.label, "rule", options, f"{name}={rule.value(rules)}", style)
        groups.append(
            el("", el("p.label", rule.label), choices, rule.note and el("p.fine", rule.note))
        )
    return groups


def are_choices(text: str) -> bool:
    return all(choice in _CHOICES for choice in text.split())


def parse_choices(text: str) -> dict[str, Any]:
    """Like "flor=True target=15". Of two for one rule, the later stands."""
    return dict(_CHOICES[choice] for choice in text.split())


def format_choices(choices: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in choices.items())


def with_choice(rules: Rules, choices: str) -> Rules:
    return replace(rules, **parse_choices(choices))


class RulePanel(Panel):
    """A widget that shows a house rule, and lets the learner set it."""

    def on_rule(self, choice: str) -> Message:
        self.context.change_rules(parse_choices(choice))
        return tr("House rule changed.")

    def house_rule(self, *names: str) -> Node | None:
        if self.context.assigned:  # the teacher has set them
            return None
        summary = el("summary", tr("Does your table play it differently?"))
        return el("details", summary, el(".stack", rule_switches(self.context.rules, names)))


class Target(RulePanel):
    def draw(self) -> Node:
        text = tr("Here a match is played to {target} points.", target=self.context.rules.target)
        return el(".box", el("p.coach", text), self.house_rule("target"))


def named_rule(name: str, value: object) -> Message:
    """Flor's values name it themselves."""
    return joined(None if name == "flor" else RULE_NAMES[name], rule_value(name, value), by=": ")
