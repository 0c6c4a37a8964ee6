"""How ordinary people play: by rules of thumb, loosely, and now and then in any way at all.

The solver stays near these habits where that costs little, and the rival whom the coach reads
follows them part of the time. No move has a chance of 0.
"""

import numpy as np

from tutor.coach.hand_arrays import COUNT, Array
from tutor.engine.bets import Bets
from tutor.engine.calls import Call
from tutor.engine.tricks import Tricks

_REY, _TWO, _THREE, _TOP_FOUR = 6, 8, 9, 10  # levels
WON, LOST = 20, -9  # as key cards: the reply takes the hand, or cannot save it
_SENSELESS = 0.004  # the weight of a move that plainly throws away the hand or the match
# By stake: the level of the key card from which people raise it, and accept a raise of it.
_RAISES = {1: _TWO, 2: _TOP_FOUR, 3: _TOP_FOUR + 1}
_ACCEPTS = {1: _REY - 1, 2: _TWO - 1, 3: _THREE - 1}
# By trick: how often people call for a good key card, for a good best card, and for nothing.
_BY_KEY, _BY_BEST, _LIES = (0.05, 0.42, 0.75), (0.38, 0.13, 0), (0.04, 0.08, 0.16)
# The count from which people accept, by the points at risk.
_RISKS, _NEEDED = [2, 3, 4, 7, 15], [24.5, 26, 27.5, 29, 30.5]
FLOR_COUNTS_MORE = 2  # than the envido that people rate alike
_MOST_EAGER = 0.9
# How often a talker makes each call whatever they hold. Even they raise an envido honestly.
_WHIMS = {
    Call.ENVIDO: 0.3,
    Call.REAL_ENVIDO: 0.04,
    Call.TRUCO: 0.4,
    Call.RETRUCO: 0.2,
    Call.VALE_CUATRO: 0.15,
}


def _from(value: Array, bar: float, blur: float) -> Array:
    """From about 0 well under the bar to about 1 well over it."""
    return 0.5 + 0.5 * np.tanh((value.astype(np.float32) - bar) / (2 * blur))


def lead_weights(held: Array, tricks: Tricks) -> Array:
    """`held` is levels by [place, type], weakest first. Only after a parda do people agree."""
    return np.where(held == held[-1], 1, 0.15 if None in tricks.results else 1)


def reply_weights(held: Array, led: Array, loses: Array) -> Array:
    """The cheapest card that takes or ties the trick, or else the weakest."""
    cost = held + COUNT * np.select([held > led, held == led], [0, 1], 2)
    return np.where(cost == cost.min(axis=0), 1, np.where(loses, _SENSELESS, 0.1))


def key_card(live: Array, tricks: Tricks, seat: int) -> Array:
    """The weakest card that must still win. `live` has those in hand and in the open trick."""
    return np.asarray(np.sort(live, axis=0)[-1 if {seat, None} & {*tricks.results} else -2])


def raises(key: Array, best: Array, bets: Bets, trick: int, lack: int) -> Array:
    """How often the truco is called or raised. Early on, one good card is enough for many."""
    stake = bets.stake + bool(bets.truco)
    if lack <= stake:  # the hand is already worth the match
        return np.full(key.shape, _SENSELESS)
    bar = _RAISES[stake] - 0.5
    by_key, by_best = _from(key, bar, 0.9), _from(best, bar + 1, 0.6)
    return _LIES[trick] / stake + _BY_KEY[trick] * by_key + _BY_BEST[trick] * by_best


def accepts(key: Array, bets: Bets, their_lack: int) -> Array:
    """How often a truco that is not raised is accepted."""
    if their_lack <= bets.stake:
        return np.full(key.shape, 1 - _SENSELESS)
    stubborn = np.where(key == LOST, _SENSELESS, 0.15 * bets.stake).astype(np.float32)
    return np.asarray(stubborn + (0.995 - stubborn) * _from(key, _ACCEPTS[bets.stake], 1.3))


def count_calls(counts: Array, calls: list[Call], risk: int, falta: int) -> dict[Call, Array]:
    """How often each count makes each call. `risk` is what a quiero could lose; 0 to open."""
    more, lies = (1.5 + risk, 0.2) if risk else (0, 1)
    middling = 0.02 * lies + 0.15 * _from(counts, 28 + more / 2, 1.2)
    for_all = 0.015 / falta + (0.12 + 0.15 / falta) * _from(counts, 31, 0.8)
    if falta <= max(risk, 2):  # it risks no more than there is to lose anyway
        for_all = for_all + 0.15
    every = {
        Call.ENVIDO: 0.08 * lies + 0.7 * _from(counts, 24.5 + more, 1.5),
        Call.REAL_ENVIDO: middling,
        Call.CONTRAFLOR: middling,
        Call.FALTA_ENVIDO: for_all,
        Call.CONTRAFLOR_AL_RESTO: for_all,
    }
    eager = np.maximum(sum(every[call] for call in calls) / _MOST_EAGER, 1)
    return {call: every[call] / eager for call in calls}


def accepts_count(counts: Array, risk: int, refusal: int) -> Array:
    """How often an envido or flor that is not raised is accepted."""
    if risk <= refusal:
        return np.full(counts.shape, 1 - _SENSELESS)
    slips = 0.1 / risk
    return slips + (0.99 - slips) * _from(counts, float(np.interp(risk, _RISKS, _NEEDED)), 1.2)


def whim(step: object, bets: Bets) -> float:
    """How often a talker takes that step for no reason. Otherwise they go by habit."""
    return _WHIMS.get(step, 0) if isinstance(step, Call) and not bets.contest else 0
