"""An imagined player's feel for the hand: a small network, trained by playing against itself.

It is given only what that player could know, so no play-out is ever played with the cards face up.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.teams.deal_batch import NOBODY, PARDA, Tables
from tutor.engine.cards import DECK, LEVELS
from tutor.engine.signs import sign_of

WEIGHTS = Path(__file__).with_suffix(".npz")
ANY = 3  # the output for a player whose card is not due; the others are by slot

_STRENGTHS = np.arange(len(LEVELS) + 1)
_SIGNALLED = min(card.strength for card in DECK if sign_of(card))
# How often a card is as good as one other card, and as four.
_SHARE = np.array([np.mean([card.strength <= s for card in DECK]) for s in _STRENGTHS], "f4")
_POWER = _SHARE**4


def _told(tables: Tables, place: int) -> tuple[Array, Array, Array, Array]:
    """From the señas: the best card yet to play in this trick, the best two, and who signalled."""
    later = first = second = heard = np.zeros(tables.size, np.int8)
    for other in range(place % 2, tables.seats, 2):
        if other == place:
            continue
        cards = tables.held[other, :2]
        cards = cards * ((cards >= _SIGNALLED) & tables.signalled[other])
        if other >= tables.place:
            later = np.maximum(later, cards[0])
        second = np.maximum(np.minimum(first, cards[0]), np.maximum(second, cards[1]))
        first = np.maximum(first, cards[0])
        heard = heard + tables.signalled[other]
    return later, first, second, heard


def features(tables: Tables, place: int) -> Array:
    """By [feature, deal]."""
    mine, side = tables.held[place], tables.side(place)
    ours, theirs = tables.best[place % 2], tables.best[1 - place % 2]
    later, first, second, heard = _told(tables, place)
    cards = np.vstack([mine, ours, theirs, later, first, second]).astype(np.intp)
    opening, called = tables.results[0], tables.quiero != NOBODY
    waiting = [other % 2 == place % 2 for other in range(tables.place, tables.seats)]
    rivals = waiting.count(False)
    facts = [
        *(mine > theirs),
        *((mine == theirs) & (mine > 0)),
        *(mine > ours),
        ours > theirs,
        (ours == theirs) & (ours > 0),
        later > theirs,
        heard,
        side,
        opening == side,
        opening == 1 - side,
        opening == PARDA,
        tables.results[1] == PARDA,
        *tables.gone,
        called & (tables.quiero == side),
        called & (tables.quiero != side),
        tables.stake > 2,
        tables.stake > 3,
    ]
    moment = [
        tables.trick == 1,
        tables.trick == 2,
        tables.seats > 4,
        place == tables.place,
        place < tables.place,
        rivals == 0,
        rivals / 2,
        waiting.count(True) / 2,
    ]
    always = np.broadcast_to(np.array(moment, "f4")[:, None], (len(moment), tables.size))
    parts = [_SHARE.take(cards), _POWER.take(cards), np.array(facts, np.int8), always]
    return np.concatenate(parts, dtype=np.float32)


def sensible(tables: Tables) -> Array:
    """By slot, the due player's cards that do something to the trick that no cheaper one does."""
    place = tables.place
    cards, ours, theirs = tables.held[place], tables.best[place % 2], tables.best[1 - place % 2]
    effect = np.maximum(np.maximum(cards, ours), theirs - 1)
    if place == tables.seats - 1:
        effect = np.minimum(effect, theirs + 1)
    worth: Array = cards > 0
    worth[:2] &= (effect[:2] != effect[1:]) | (cards[1:] == 0)
    return worth


def logistic(x: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * x)
    return chances


@dataclass(frozen=True)
class Instinct:
    layers: list[Array]  # each by [output, input], with the biases as its last column

    def activations(self, inputs: Array) -> list[Array]:
        found = [inputs]
        for layer in self.layers:
            sums = layer[:, :-1] @ found[-1]
            sums += layer[:, -1:]
            found.append(logistic(sums) if layer is self.layers[-1] else np.maximum(sums, 0))
        return found

    def chances(self, tables: Tables, place: int) -> Array:
        """That this player's side takes the tricks: after each of their cards, and then `ANY`."""
        return self.activations(features(tables, place))[-1]


@cache
def shipped_instinct() -> Instinct:
    with np.load(WEIGHTS) as stored:
        return Instinct([stored[name].astype(np.float32) for name in stored.files])
