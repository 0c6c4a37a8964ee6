"""Finds the reasons whose words disagree with their numbers, or argue for another move."""

import re
from collections import Counter
from collections.abc import Iterator

from benchmarks.coach.claims import AGAINST, CLAIMS, DEGREES, Facts
from tutor.coach.advice import Advice
from tutor.coach.hints import move_hint
from tutor.engine import Hand
from tutor.engine.calls import Action
from tutor.engine.view import View
from tutor.text.messages import joined, say


def _untrue(facts: Facts, text: str, checked: Counter[str]) -> Iterator[str]:
    unchecked = text
    for pattern, holds in CLAIMS.items():
        for found in re.finditer(pattern, text):
            checked[pattern] += 1
            unchecked = unchecked.replace(found[0], "")
            if not holds(facts, *found.groups()):
                yield f"“{found[0]}” is untrue"
    for word in re.findall(DEGREES, unchecked):
        yield f"nothing checks “{word}”"
    if facts.view.partners and re.search(r"[Yy]our rival\b", text):
        yield "it speaks of one rival"
    if facts.action == facts.advice.options[0].action and re.search(AGAINST, text):
        yield "it argues for another move"


def faults(hand: Hand, view: View, advice: Advice, checked: Counter[str]) -> Iterator[str]:
    """Of every move's reason, and of the hint. `checked` counts the claims that were met."""
    assert advice.analysis is not None
    hint = move_hint(view, advice, advice.options[0].action)
    texts: list[tuple[Action, object]] = [(option.action, option.why) for option in advice.options]
    texts.append((hint.move, joined(hint.why, hint.rule, hint.reading)))
    for action, message in texts:
        facts, text = Facts(hand, view, advice, advice.analysis, action), say(message, "en")
        for fault in _untrue(facts, text, checked):
            yield f"{fault}, for {action}: {text}"
