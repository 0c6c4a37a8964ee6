"""The lesson `hierarchy`: what it claims, its questions and its explorers."""

from tests.support.answering import asked
from tests.support.course.lesson_claims import LessonClaims
from tests.support.driving import Driver
from tutor.engine.cards import DECK, LEVELS, Card


def step_above(card):
    return LEVELS[-Card(card).strength - 1][0].number


def beaten_by(card):
    return sum(other.strength > Card(card).strength for other in DECK)


FIGURES = {
    "intro": [LEVELS[4][0].number, LEVELS[0][0].number],
    "ladder": [len(LEVELS), *(LEVELS[i][0].number for i in (4, 5, -1))],
    "false": [step_above("1o")],
    "above": [beaten_by("3c"), Card("3c").number, beaten_by("12c")],
}
EXAMPLES = {"show-false": "step 1 step 7 step 4 step 11"}
HANDS = {
    "Win cheaply": ("WLW", 1, 0),
    "Do not be fooled": ("LWW", 1, 0),
}


class TestClaims(LessonClaims):
    slug = "hierarchy"


CASES = [
    (asked("which_wins", "1o 2c"), "2c", {"1o": "false_ace"}),
    (asked("which_wins", "7b 10c"), "10c", {"7b": "false_seven"}),
    (asked("which_wins", "12e 3c"), "3c", {"12e": "by_number"}),
    (asked("which_wins", "7o 3c"), "7o", {"3c": "missed_top_card"}),
    (asked("which_wins", "3e 3c"), "tie", {"3e": "suit_breaks_tie"}),
    (asked("order_cards", "1c 7e 12o"), "7e 1c 12o", {"7e 12o 1c": "false_ace"}),
    (
        asked("cheapest_winner", "12o", "3e 1c 12b"),
        "1c",
        {"3e": "wasteful", "12b": "tie_is_no_win"},
    ),
    (asked("cheapest_winner", "2o", "7b 1c 12b"), "none", {"1c": "false_ace"}),
    (asked("false_cards", "1e 7o 7c"), "7c", {"7o": "missed_top_card"}),
]


def test_the_ladder(tutor):
    ladder = Driver(tutor.ladder())
    assert (len(ladder.controls("step")), len(ladder.page.select(".tt-card"))) == (14, 40)
    ladder.press("step", "7")
    assert "The false aces Beats 26 cards. Ties with 1. Loses to 12." in ladder.text
