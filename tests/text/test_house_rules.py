from dataclasses import replace

import pytest

from tutor.coach.adviser import analyse
from tutor.engine import Hand, Rules
from tutor.engine.rules import CHOICES
from tutor.text.house_rules import HOUSE_RULES


def test_every_value_of_every_rule_of_the_engine_is_declared():
    declared = [(name, set(rule.choices)) for name, rule in HOUSE_RULES.items()]
    assert declared == [(name, set(values)) for name, values in CHOICES.items()]


@pytest.mark.parametrize(("penalty", "basis"), [(False, "solved"), (True, "estimated")])
def test_advice_is_an_estimate_under_a_rule_that_the_coach_lacks(penalty, basis, monkeypatch):
    lacking = replace(HOUSE_RULES["mazo_penalty"], coach_covers=False)
    monkeypatch.setitem(HOUSE_RULES, "mazo_penalty", lacking)
    hand = Hand.from_cards(["7e 6e 4c", "5c 3o 2b"], Rules(mazo_penalty=penalty))
    assert analyse(hand.play_all(["6e", "2b", "3o"]).view(0)).basis == basis
