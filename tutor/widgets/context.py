"""What the widgets of one page share: language, house rules, coach and dice."""

import json
import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import quote, unquote

from tutor.coach.advice import Coach
from tutor.coach.thumb import RuleOfThumb
from tutor.engine.rules import DEFAULT_RULES, Rules, format_rules, parse_rules
from tutor.text.messages import check_language

# The browser keeps the house rules in a cookie. The server passes it on as this header,
# which Voilà turns into an environment variable of the page's kernel.
RULES_COOKIE = "truco_rules"
RULES_HEADER = "X-Truco-Rules"
_RULES_VARIABLE = "HTTP_X_TRUCO_RULES"
_MAX_COOKIE = 500


def encode_rules(rules: Rules) -> str:
    return quote(json.dumps(format_rules(rules), separators=(",", ":")), safe="")


def decode_rules(text: str) -> Rules:
    """A cookie that cannot be read means the default rules: it must never block a page."""
    try:
        return parse_rules(json.loads(unquote(text[:_MAX_COOKIE])))
    except ValueError:
        return DEFAULT_RULES


@dataclass
class Context:
    lang: str
    rules: Rules
    seed: str
    coach: Coach = field(default_factory=RuleOfThumb)
    on_rules: list[Callable[[], None]] = field(default_factory=list)
    _drawn: "count[int]" = field(default_factory=count)

    @staticmethod
    def for_page(lang: str, rules: Rules | None, seed: int | str | None) -> "Context":
        if rules is None:
            rules = decode_rules(os.environ.get(_RULES_VARIABLE, ""))
        elif not isinstance(rules, Rules):
            raise TypeError(f"rules must be a tutor.engine.Rules, not {rules!r}")
        return Context(
            check_language(lang), rules, secrets.token_hex(16) if seed is None else str(seed)
        )

    def next_seed(self) -> str:
        return f"{self.seed}/{next(self._drawn)}"

    def set_rules(self, rules: Rules) -> None:
        if rules != self.rules:
            self.rules = rules
            for listener in self.on_rules:
                listener()
