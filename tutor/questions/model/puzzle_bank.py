"""The puzzles that were mined, and the ways to vary one without changing its answer."""

import json
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import permutations
from random import Random

from tutor.engine.calls import Action
from tutor.engine.cards import DECK, Card, Suit
from tutor.engine.events import Said
from tutor.engine.rules import Rules
from tutor.questions.model.dealing import shuffled
from tutor.questions.model.question import Question, parse_question

BANK = "bank.jsonl"
_RESUITINGS = [
    {card: Card(f"{card.number}{suits[[*Suit].index(card.suit)]}") for card in DECK}
    for suits in permutations(Suit)
]


@cache
def puzzles(kind: str, difficulty: int) -> list[Question]:
    lines = (files("tutor.questions.model") / BANK).read_text(encoding="utf-8").splitlines()
    wanted = (data for data in map(json.loads, lines) if data["kind"] == kind)
    return [parse_question(data) for data in wanted if data["difficulty"] == difficulty]


def _resuiting(puzzle: Question, rng: Random) -> dict[Card, Card]:
    """Suits swapped so that every card in sight keeps its strength, and the hand its count."""
    view = puzzle.view()
    if any(isinstance(event, Said) for event in view.table.log):
        return _RESUITINGS[0]  # a count ties the hidden cards to the suits in sight
    seen = (*view.dealt, *view.table.tricks.played_by(1 - view.seat))
    return rng.choice([to for to in _RESUITINGS if all(to[c].strength == c.strength for c in seen)])


def vary(puzzle: Question, rng: Random, rules: Rules) -> Question:
    """Under other house rules, a score of 0-0 stays so, and any other keeps what each lacks."""
    assert puzzle.key is not None
    cards, key = _resuiting(puzzle, rng), puzzle.key
    to: dict[str, Action] = {str(old): new for old, new in cards.items()}

    def renamed(figures: dict[str, float]) -> dict[str, float]:
        return {str(to.get(name, name)): figure for name, figure in figures.items()}

    shift = rules.target - puzzle.rules.target if any(puzzle.score) else 0
    return replace(
        puzzle,
        rules=rules,
        hands=tuple(shuffled(rng, [cards[card] for card in hand]) for hand in puzzle.hands),
        actions=tuple(to.get(action, action) for action in puzzle.actions),
        score=(puzzle.score[0] + shift, puzzle.score[1] + shift),
        key=replace(key, losses=renamed(key.losses), card_wins=renamed(key.card_wins)),
    )
