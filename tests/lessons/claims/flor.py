from itertools import combinations

from tests.support.figures import count
from tests.support.playing import played
from tutor.engine.cards import DECK, parse_cards
from tutor.engine.counting import flor_count, is_flor

HANDS_OF_THREE = list(combinations(DECK, 3))
FLORS = [hand for hand in HANDS_OF_THREE if is_flor(hand)]
COUNTS = sorted(map(flor_count, FLORS))
# Every flor leaves the same number of others, so one stands for all.
LEFT = [hand for hand in HANDS_OF_THREE if not set(hand) & set(FLORS[0])]
BOTH = len(FLORS) / len(HANDS_OF_THREE) * sum(map(is_flor, LEFT)) / len(LEFT)


def paid(actions, hands=("6o 4o 2o", "7c 3c 1c")):
    return sum(played(actions, hands, flor=True).points)


ACCEPTED, REFUSED = paid("quiero"), paid("no_quiero")

FIGURES = {
    "count": [
        round(100 * len(FLORS) / len(HANDS_OF_THREE)),
        flor_count(parse_cards("10e 11e 12e")),
        count("10e 11b 12o"),
        *(COUNTS[0], COUNTS[-1]),
    ],
    "lone": [paid("", ("6o 4o 2o", "7c 6c 1e"))],
    "both": [round(1 / BOTH, -2), ACCEPTED, REFUSED],
    "raise": [paid("contraflor quiero")],
    "answer": [REFUSED, ACCEPTED, 2 * ACCEPTED / (ACCEPTED - REFUSED)],
}
EXAMPLES = {
    "worked": "38 All three are oros.* 25 All three are copas.* 20 All three.* No flor Only two",
    "counter": "29 All three are espadas",
    "example-lone": "The hand is yours. You score 1 point",
    "example-tie": "“30”.*a tie goes to mano. Your rival scores 4 points for the better flor",
}
HANDS = {
    "A flor on its own": ("WL", 4, 0),
    "Flor against flor": ("W", 7, 0),
    "Back down, and play on": ("WW", 1, 4),
}
