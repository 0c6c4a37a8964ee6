from tests.support.figures import NUMBERS, PLAIN, TRICKS, paid
from tutor.engine.cards import DECK
from tutor.topics.deck.questions import PLAIN_NUMBERS

FIGURES = {
    "suits": [
        len(DECK),
        PLAIN[0],
        PLAIN[-1],
        *NUMBERS[len(PLAIN) :],
        *sorted(set(range(1, 13)) - set(NUMBERS)),
    ],
    "trick": [number for number in PLAIN_NUMBERS if number in PLAIN],
    "hand": [paid(TRICKS)],
}
EXAMPLES = {"first-hand": "Two tricks win the hand. The hand is yours. You score 1 point"}
HANDS = {
    "Your first hand": ("WW", 1, 0),
    "Any suit will do": ("WLW", 1, 0),
    "Lose a trick, win the hand": ("LWW", 1, 0),
}
