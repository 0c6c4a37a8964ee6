from tests.lessons.claims.odds import START, price
from tests.support.playing import played
from tutor.coach import count_odds
from tutor.coach.prices import price_of_call, to_lie
from tutor.engine.calls import Call
from tutor.engine.cards import Card

# With no pair, a count is its place in the table.
LIES = (
    count_odds.opens(*START, 0)[count_odds.NO_PAIR]
    + count_odds.opens(*START, 1)[count_odds.NO_PAIR]
)
NEEDED = to_lie(price_of_call(played("").view(0), Call.TRUCO))

FIGURES = {
    "envido": LIES.argsort()[:-3:-1].tolist(),
    "truco": [NEEDED.numerator, NEEDED.denominator],
    "catch": [Card("7e").number, *price("truco")],
}
EXAMPLES = {"read-hand": "Truco.* certainly holds the 7 de espadas"}
HANDS = {
    "The trap": ("WLW", 3, 0),
    "Two lies": ("WL", 2, 0),
    "The count gives it away": ("WL", 2, 2),
}
