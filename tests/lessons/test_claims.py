"""The lessons' figures and worked examples, against the engine."""

import re
from itertools import combinations

import pytest

from tests.lessons.test_notebooks import cells
from tests.playing import played
from tests.widgets.driving import Driver
from tutor.course.lessons import LESSONS
from tutor.engine.cards import DECK, LEVELS, Card
from tutor.engine.counting import envido_count
from tutor.text.messages import LANGUAGES
from tutor.widgets import Tutor


def paid(actions):
    return sum(played(actions).points)


def worth(actions):
    return played(actions).table.bets.stake


def count(text):
    return envido_count(tuple(map(Card, text.split())))


def step_above(card):
    return LEVELS[-Card(card).strength - 1][0].number


NUMBERS = sorted({card.number for card in DECK})
PLAIN = [n for n in NUMBERS if not Card(f"{n}e").is_figure]
COUNTS = {envido_count(hand) for hand in combinations(DECK, 3)}
SINGLES, PAIRS = sorted(c for c in COUNTS if c < 10), sorted(c for c in COUNTS if c > 10)
TRICKS = "7c 4o 6c 5o"

# The figures in each Markdown cell, in order. A cell that is not listed must have none.
FIGURES = {
    ("hierarchy", "deck"): [
        len(DECK),
        PLAIN[0],
        PLAIN[-1],
        *NUMBERS[len(PLAIN) :],
        *sorted(set(range(1, 13)) - set(NUMBERS)),
    ],
    ("hierarchy", "aim"): [paid(TRICKS)],
    ("hierarchy", "ladder"): [len(LEVELS), *(LEVELS[i][0].number for i in (4, 5, -1))],
    ("hierarchy", "false"): [step_above("1o")],
    ("envido", "count"): [
        count("10e 11b 12o"),
        count("10e 11e 12o"),
        *(SINGLES[0], SINGLES[-1], PAIRS[0], PAIRS[-1]),
    ],
    ("envido", "call"): [paid("envido no_quiero"), paid("envido quiero"), count("7e 1e 4o")],
    ("envido", "raise"): [
        paid("envido envido quiero") - paid("envido quiero"),
        paid("envido real_envido quiero") - paid("envido quiero"),
    ],
    ("truco", "intro"): [paid(TRICKS)],
    ("truco", "ladder"): [
        worth("truco quiero"),
        paid("truco no_quiero"),
        worth("truco retruco quiero"),
        worth("truco retruco vale_cuatro quiero"),
    ],
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("slug", LESSONS)
def test_every_figure_in_the_prose_is_the_engines(slug, lang):
    for cell in cells(lang, LESSONS[slug].notebook):
        if cell.cell_type == "markdown":
            prose = re.sub(r"“\d+ de \w+”", "", cell.source)  # a card's name is no figure
            found = [int(number) for number in re.findall(r"\d+", prose)]
            assert found == FIGURES.get((slug, cell.id), []), cell.id


# What each worked example must end up showing, for its paragraph to be true.
EXAMPLES = {
    ("hierarchy", "first-hand"): "Two tricks win the hand. The hand is yours. You score 1 point",
    ("hierarchy", "show-false"): "step 1 step 7 step 4 step 11",
    ("parda", "example-first"): "the next trick won decides. The hand is yours.",
    ("envido", "worked"): "33 Two oros.* 25 Two copas.* 20 Two bastos.* 6 No two cards",
    ("envido", "example-tie"): "“27”.*a tie goes to mano. Your rival scores 2 points",
    ("truco", "example-first"): "“No quiero”. Your rival scores 1 point for the refused call",
}


def test_every_worked_example_shows_what_its_paragraph_says():
    checked = set()
    for slug, lesson in LESSONS.items():
        for cell in cells("en", lesson.notebook):
            if re.match(r"tutor\.(example|counts|cards)\(", cell.source):
                example = Driver(eval(cell.source, {"tutor": Tutor("en")}))
                while "Next move" in example.text:
                    example.press("go", "on")
                assert re.search(EXAMPLES[slug, cell.id], example.text), example.text
                checked.add((slug, cell.id))
    assert checked == set(EXAMPLES)
