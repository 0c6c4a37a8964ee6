"""Whole deals that fit all that one seat knows, the likelier ones more often."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from tutor.coach.hand_arrays import BITS, CARDS, Array
from tutor.coach.signalled import believed
from tutor.coach.teams.deal_batch import DealBatch
from tutor.coach.teams.playout import Playout, card_mix
from tutor.engine.calls import TRUCO_CALLS, Call
from tutor.engine.cards import DECK, Card
from tutor.engine.errors import MalformedError
from tutor.engine.events import Moved
from tutor.engine.signs import signs_for
from tutor.engine.view import View

STRENGTHS = np.array([card.strength for card in DECK], np.int8)
_SPARE = 2  # deals drawn for each one kept, as the play will make some of them unlikely
_TRIES = 6
_ODD_CARD, _ODD_CALL = 0.25, 0.04  # that a move is not what the imagined player would do


class Sample(NamedTuple):
    """Deals that fit what a seat knows, played up to now."""

    hands: Array  # by [seat, deal], as places among all possible hands
    batch: DealBatch
    worth: float  # how many independent deals they are as good as


def dice_for(view: View) -> np.random.Generator:
    """The same knowledge always rolls the same, in whatever order the cards are held."""
    moves = [event.action for event in view.table.log if isinstance(event, Moved)]
    return np.random.default_rng(crc32(" ".join((*sorted(view.dealt, key=str), *moves)).encode()))


def _spread(weights: Array, size: int, dice: np.random.Generator) -> Array:
    """Places in proportion to their weights, with as little luck as can be."""
    totals = weights.cumsum()
    marks = (np.arange(size) + dice.random()) * (totals[-1] / size)
    return dice.permutation(totals.searchsorted(marks))


def _draw(weights: Array, size: int, dice: np.random.Generator) -> Array | None:
    """Seat by seat, dropping the deals that use a card twice and copying the rest."""
    hands, used = np.zeros((len(weights), 1), np.intp), np.zeros(1, np.int64)
    narrowness = (weights**2).sum(axis=1) / weights.sum(axis=1) ** 2
    # Rounded, or the last bit of a sum would order two equal seats, and so change every deal.
    for seat in np.argsort(-narrowness.round(12), kind="stable"):
        for draws in (3 * size, 30 * size):
            deals, drawn = np.arange(draws) % len(used), _spread(weights[seat], draws, dice)
            kept = np.flatnonzero(used[deals] & BITS[drawn] == 0)
            if len(kept) >= size // 2:
                break
        if not len(kept):
            return None
        hands, used = hands[:, deals[kept]], used[deals[kept]] | BITS[drawn[kept]]
        hands[seat] = drawn[kept]
    return hands[:, np.resize(dice.permutation(len(used)), size)]


def draw(weights: Array, size: int, dice: np.random.Generator) -> Array:
    """Deals for `weights`, by [seat, hand]. If the likely hands clash, any that fit will do."""
    if weights.any(axis=1).all():
        for attempt in range(_TRIES):
            if (hands := _draw(weights ** (1 / (1 + attempt)), size, dice)) is not None:
                return hands
    raise MalformedError("no deal fits all that was played and said")


def _understood(view: View, seat: int) -> bool:
    """Whether that seat's partners know its good cards. Rivals are taken to signal."""
    if seat == view.seat:
        return believed(view, seat)[:1] == signs_for(view.dealt)[:1]
    return seat in view.rivals or bool(believed(view, seat))


def _plays(batch: DealBatch, playout: Playout, card: Card, may_call: bool) -> Array:
    chances, calls = playout.turn(batch)
    same = batch.held[batch.place] == card.strength
    often = (card_mix(chances) * same).sum(axis=0) + _ODD_CARD
    return np.asarray(often * (1 - may_call * calls + _ODD_CALL))


def _replay(view: View, batch: DealBatch, playout: Playout) -> Array:
    """Bring the deals up to now, and return how well each explains the cards and truco calls."""
    weights, everywhere = np.ones(batch.size), np.arange(batch.size)
    truco = spoke = False  # one waits for its answer; one was called in this turn
    contest = len({seat % 2 for seat in view.table.setup.flors}) > 1
    for move in (event for event in view.table.log if isinstance(event, Moved)):
        action, telling = move.action, move.seat != view.seat
        place = (move.seat - int(batch.leader[0])) % batch.seats
        if isinstance(action, Card):
            if telling:
                weights *= _plays(batch, playout, action, not spoke)
            batch.play(batch.slot_of(action.strength))
            spoke = False
        elif action in TRUCO_CALLS:
            if telling:
                calls = playout.answer(batch, place)[0] if truco else playout.turn(batch)[1]
                weights *= calls + _ODD_CALL * calls.mean() + 1e-9
            batch.call(place, everywhere)
            truco = spoke = True
        elif action is Call.QUIERO and not contest:
            if telling:
                weights *= 1 - np.add(*playout.answer(batch, place)) + _ODD_CALL
            truco = False
        else:
            contest = action not in (Call.QUIERO, Call.NO_QUIERO)
    return weights


def sample(view: View, weights: Array, playout: Playout) -> Sample:
    """Draw deals by those weights, and keep the ones that best explain the play so far."""
    size, dice = playout.deals, playout.dice
    hands = draw(weights, _SPARE * size, dice)
    understood = np.array([_understood(view, seat) for seat in range(len(weights))])
    signalled = understood[:, None].repeat(hands.shape[1], 1)
    batch = DealBatch.open(STRENGTHS[CARDS[hands]].transpose(0, 2, 1), signalled)
    fits = _replay(view, batch, playout)
    kept = _spread(fits, size, dice)
    worth = 1 / (1 / size + (fits**2).sum() / fits.sum() ** 2)
    return Sample(hands[:, kept], batch.take(kept), float(worth))
