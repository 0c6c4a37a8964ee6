"""Hands for tests."""

import re
from dataclasses import astuple
from random import Random

from hypothesis import strategies as st

from tutor.engine import Hand, Rules
from tutor.engine.calls import Call
from tutor.engine.counting import is_flor
from tutor.engine.rules import CHOICES

TWO = ("7c 6c 4e", "5o 4o 12b")  # 33 against 29
FOUR = ("3e 4c 5o", "2b 6c 7b", "3o 4b 5c", "12e 6o 7c")  # 5, 29, 5 and 7

house_rules = st.builds(Rules, **{name: st.sampled_from(v) for name, v in CHOICES.items()})
seeds = st.integers(0, 10**9)


def played(actions, hands=TWO, score=(0, 0), **rules):
    return Hand.from_cards(hands, Rules(**rules), score).play_all(actions.split())


def random_states(seed, rules, seats=2):
    """Every state of one random hand. Flors and late scores come up often."""
    rng = Random(seed)
    score = tuple(rng.choice([0, rng.randrange(rules.target), rules.target - 2]) for _ in "ab")
    flors = rng.choice([0, 0, 1, 2]) if rules.flor else 0
    hand = Hand.deal(rng, rules, score, seats)
    while sum(map(is_flor, hand.dealt)) < flors:
        hand = Hand.deal(rng, rules, score, seats)
    yield hand
    while not hand.finished:
        legal = hand.legal()
        weights = [{Call.MAZO: 0.2, Call.NO_QUIERO: 0.5, Call.QUIERO: 4}.get(a, 1) for a in legal]
        hand = hand.play(rng.choices(legal, weights)[0])
        yield hand


def cards_inside(view):
    """Every card that is anywhere in a view's data."""
    return set(re.findall(r"\b\d+[ebco]\b", repr(astuple(view))))
