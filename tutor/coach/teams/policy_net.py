"""The small network that gives an imagined player's chance of the hand, trained by self-play.

It is given only what that player could know, so no play-out is ever played with the cards face up.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tutor.coach import hand_arrays
from tutor.coach.hand_arrays import Array
from tutor.coach.teams.deal_batch import NOBODY, PARDA, DealBatch
from tutor.engine.cards import DECK, LEVELS
from tutor.engine.signs import sign_of

WEIGHTS = Path(__file__).with_suffix(".npz")
ANY = 3  # the output for a player whose card is not due; the others are by slot

_STRENGTHS = np.arange(len(LEVELS) + 1)
_SIGNALLED = min(card.strength for card in DECK if sign_of(card))
# How often a card is as good as one other card, and as four.
_SHARE = np.array([np.mean([card.strength <= s for card in DECK]) for s in _STRENGTHS], "f4")
_POWER = _SHARE**4


def _told(batch: DealBatch, place: int) -> tuple[Array, Array, Array, Array]:
    """From the señas: the best card yet to play in this trick, the best two, and who signalled."""
    later = first = second = heard = np.zeros(batch.size, np.int8)
    for other in range(place % 2, batch.seats, 2):
        if other == place:
            continue
        cards = batch.held[other, :2]
        cards = cards * ((cards >= _SIGNALLED) & batch.signalled[other])
        if other >= batch.place:
            later = np.maximum(later, cards[0])
        second = np.maximum(np.minimum(first, cards[0]), np.maximum(second, cards[1]))
        first = np.maximum(first, cards[0])
        heard = heard + batch.signalled[other]
    return later, first, second, heard


def features(batch: DealBatch, place: int) -> Array:
    """By [feature, deal]."""
    mine, side = batch.held[place], batch.side(place)
    ours, theirs = batch.best[place % 2], batch.best[1 - place % 2]
    later, first, second, heard = _told(batch, place)
    cards = np.vstack([mine, ours, theirs, later, first, second]).astype(np.intp)
    opening, called = batch.results[0], batch.quiero != NOBODY
    waiting = [other % 2 == place % 2 for other in range(batch.place, batch.seats)]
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
        batch.results[1] == PARDA,
        *batch.gone,
        called & (batch.quiero == side),
        called & (batch.quiero != side),
        batch.stake > 2,
        batch.stake > 3,
    ]
    moment = [
        batch.trick == 1,
        batch.trick == 2,
        batch.seats > 4,
        place == batch.place,
        place < batch.place,
        rivals == 0,
        rivals / 2,
        waiting.count(True) / 2,
    ]
    always = np.broadcast_to(np.array(moment, "f4")[:, None], (len(moment), batch.size))
    parts = [
        hand_arrays.take(_SHARE, cards),
        hand_arrays.take(_POWER, cards),
        np.array(facts, np.int8),
        always,
    ]
    return np.concatenate(parts, dtype=np.float32)


def sensible(batch: DealBatch) -> Array:
    """By slot, the due player's cards that do something to the trick that no cheaper one does."""
    place = batch.place
    cards, ours, theirs = batch.held[place], batch.best[place % 2], batch.best[1 - place % 2]
    effect = np.maximum(np.maximum(cards, ours), theirs - 1)
    if place == batch.seats - 1:
        effect = np.minimum(effect, theirs + 1)
    worth: Array = cards > 0
    worth[:2] &= (effect[:2] != effect[1:]) | (cards[1:] == 0)
    return worth


def logistic(x: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


class PolicyNet(NamedTuple):
    layers: list[Array]  # each by [output, input], with the biases as its last column

    def activations(self, inputs: Array) -> list[Array]:
        found = [inputs]
        for layer in self.layers:
            sums = layer[:, :-1] @ found[-1]
            sums += layer[:, -1:]
            is_last = layer is self.layers[-1]
            found.append(logistic(sums) if is_last else np.maximum(sums, 0, out=sums))
        return found

    def chances(self, batch: DealBatch, place: int) -> Array:
        """That this player's side takes the tricks: after each of their cards, and then `ANY`."""
        return self.activations(features(batch, place))[-1]


@cache
def shipped_net() -> PolicyNet:
    """The network that `training/teams.py` made."""
    with np.load(WEIGHTS) as stored:
        return PolicyNet([stored[name].astype(np.float32) for name in stored.files])
