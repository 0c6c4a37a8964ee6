"""The chances that reasons and pictures are made of, over the rival's likely hands."""

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.count_odds import beats
from tutor.coach.deals import CARDS, COUNTS, RANK, TYPE
from tutor.coach.face_up import face_up_wins
from tutor.coach.levels import TYPES, levels_of
from tutor.coach.solver.card_game import RAISE, calls
from tutor.coach.valuing import Valuer
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import DECK, Card


def _chance(weights: Array, happens: Array) -> float:
    """Exactly 0 or 1 only when it is certain."""
    if (among := happens[weights > 0]).all() or not among.any():
        return float(among[0])
    return min(max(float(weights[happens].sum()), 1e-6), 1 - 1e-6)


def holds(valuer: Valuer) -> dict[Card, float]:
    possible = valuer.rivals > 0
    weights, cards = valuer.rivals[possible], CARDS[possible]
    held = np.zeros((len(DECK), len(cards)), bool)
    held[cards.T, np.arange(len(cards))] = True
    return {card: _chance(weights, held[DECK.index(card)]) for card in valuer.view.unseen}


def count_wins(valuer: Valuer) -> float:
    view, flor = valuer.view, valuer.reading.flor
    if flor and len(view.table.setup.flors) == 1:
        return float(view.seat in view.table.setup.flors)
    theirs = COUNTS[flor][RANK[flor]]
    return _chance(valuer.rivals, beats(view, theirs))


def face_up(valuer: Valuer) -> tuple[dict[Card, float], float]:
    view, stage, rival = valuer.view, valuer.reading.stage, 1 - valuer.view.seat
    weights = np.bincount(TYPE, valuer.rivals, len(TYPES[3]))[stage.dealt(rival)[0]]
    wins = face_up_wins(view.table.tricks, view.seat, levels_of(view.held), stage.held(rival)[0])
    if view.table.tricks.due == rival:
        return {}, _chance(weights, np.all(wins, axis=0))
    by_card = {card: _chance(weights, won) for card, won in zip(view.held, wins, strict=True)}
    return by_card, max(by_card.values())


def refusals(valuer: Valuer) -> dict[Action, float]:
    view, reading = valuer.view, valuer.reading
    found: dict[Action, float] = {}
    for action in view.legal():
        if action in ENVIDO_CALLS or action in FLOR_CALLS:
            mix = reading.contest_mix((*reading.line, Call(action)))
            found[action] = float(valuer.rivals @ mix[Call.NO_QUIERO][RANK[reading.flor]])
        elif action in TRUCO_CALLS:
            found[action] = 0.0
            if action in calls(view.table.bets, view.seat, reading.shape):
                refuses = reading.card_mix(reading.history + RAISE)[1][Call.NO_QUIERO]
                kinds = reading.stage.type_for(1 - view.seat, TYPE)
                found[action] = float(valuer.rivals @ refuses[kinds])
    return {action: min(chance, 1.0) for action, chance in found.items()}
