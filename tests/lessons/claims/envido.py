from itertools import combinations

from tests.support.figures import count, paid
from tutor.engine.cards import DECK
from tutor.engine.counting import envido_count

COUNTS = {envido_count(hand) for hand in combinations(DECK, 3)}
SINGLES, PAIRS = sorted(c for c in COUNTS if c < 10), sorted(c for c in COUNTS if c > 10)

FIGURES = {
    "count": [
        count("10e 11b 12o"),
        count("10e 11e 12o"),
        *(SINGLES[0], SINGLES[-1], PAIRS[0], PAIRS[-1]),
    ],
    "call": [paid("envido no_quiero"), paid("envido quiero"), count("7e 1e 4o")],
    "raise": [
        paid("envido envido quiero") - paid("envido quiero"),
        paid("envido real_envido quiero") - paid("envido quiero"),
    ],
}
EXAMPLES = {
    "worked": "33 Two oros.* 25 Two copas.* 20 Two bastos.* 6 No two cards",
    "example-tie": "“27”.*a tie goes to mano. Your rival scores 2 points",
}
HANDS = {
    "Call it before you play": ("WLW", 3, 0),
    "A tie, as pie": ("WLW", 1, 2),
    "Raise with the best": ("LL", 2, 1),
}
