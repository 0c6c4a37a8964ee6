"""What the coach makes of a move, for holding the lessons' advice against it."""

from tests.support.playing import played
from tutor.coach.adviser import analyse
from tutor.coach.prices import price_of_waiting, to_accept
from tutor.coach.ranking import ranked
from tutor.engine import Rules
from tutor.engine.cards import strength
from tutor.engine.rules import CHOICES

HOUSES = [Rules(target, falta=falta) for target in CHOICES["target"] for falta in CHOICES["falta"]]

START = Rules(), (0, 0)


def analysis(hand):
    return analyse(hand.view(hand.to_act))


def loss(hand, action, among=None):
    """In points, next to the best of some moves."""
    found = analysis(hand)
    best = max(found.values[other] for other in among or found.values)
    return (best - found.values[action]) / found.point


def starred(hand):
    return ranked(hand.view(hand.to_act), analysis(hand))[0]


def held(hand):
    return sorted(hand.held[hand.to_act], key=strength)


def price(*calls):
    (needed,) = {to_accept(price_of_waiting(played(call).view(1))) for call in calls}
    return needed.numerator, needed.denominator
