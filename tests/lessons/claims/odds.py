from itertools import combinations

from tests.support.playing import played
from tutor.coach import count_odds
from tutor.coach.prices import price_of_waiting, to_accept
from tutor.engine import Rules
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, Card
from tutor.engine.counting import SUIT_BONUS, envido_count

COUNTS = [envido_count(hand) for hand in combinations(DECK, 3)]
START = Rules(), (0, 0)


def in_ten(test):
    return round(10 * sum(map(test, COUNTS)) / len(COUNTS)), 10


def first_with(shares, least):
    return next(
        c for c, s in zip(count_odds.ALL_COUNTS, shares, strict=True) if c > 7 and s >= least
    )


def half_against_a_caller(seat):
    return first_with(count_odds.win_shares(seat, count_odds.opens(*START, 1 - seat)), 0.49)


def price(*calls):
    (needed,) = {to_accept(price_of_waiting(played(call).view(1))) for call in calls}
    return needed.numerator, needed.denominator


FIGURES = {
    "dealt": [*in_ten(lambda count: count < SUIT_BONUS), *in_ten(lambda count: count >= 30), 30],
    "wins": [first_with(count_odds.win_shares(1), 0.5), *map(half_against_a_caller, (0, 1))],
    "cards": [Card("2e").number],
    "price": [*price("envido", "truco")],
    "plan": [first_with(1 - count_odds.answers(*START, 1)[Call.NO_QUIERO], 0.5)],
}
EXAMPLES = {}
HANDS = {
    "A count worth calling": ("WL", 3, 0),
    "A good bet that loses": ("WL", 1, 2),
    "Little to lose": ("WL", 21, 20),
}
