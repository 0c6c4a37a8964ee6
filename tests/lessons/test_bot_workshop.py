"""What the bot workshop's prose says of its cells. nbval holds the saved outputs to the code."""

import re

import pytest

from tests.support.course.lessons import cells
from tutor.text.messages import LANGUAGES
from tutor.widgets import BotError

NAME = "workshops/bot.ipynb"
CELLS = {cell.id: cell for cell in cells("en", NAME)}


@pytest.fixture
def names(own_data):
    """All that the notebook defines, with none of its series played."""
    found = {}
    for name in ("setup", "a-view", "choose-card", "card-bot", "envido-bot", "my-bot"):
        exec(CELLS[name].source.partition("tutor.series")[0], found)
    return found


def saved(name):
    """A result's share, the ends of its interval, and its verdict."""
    text = CELLS[name].outputs[0].data["text/plain"]
    return *map(float, re.findall(r"([\d.]+)%", text)), text.rpartition(", ")[2][:-1]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_prose_has_only_the_figures_checked_here_and_with_the_interval(lang, names):
    prose = "\n".join(cell.source for cell in cells(lang, NAME) if cell.cell_type == "markdown")
    figures = re.findall(r"\d+", re.sub(r"(?m)^\d\. |\$.*?\$", "", prose))
    assert figures == ["15", "95", "95", "100", "7"]
    view = names["view"]
    assert (view.rules.target, view.rules.flor, view.to_beat) == (15, False, "11e")
    assert (names["choose_card"](view), max(view.held)) == ("12o", "7o")


def test_each_saved_result_is_what_the_prose_makes_of_it():
    steps = [saved(name) for name in ("random-bot", "card-bot", "envido-bot", "final")]
    assert [verdict for *_, verdict in steps] == ["worse", "worse", "better", "better"]
    assert steps == sorted(steps) and steps[-1][1] > 65
    assert (saved("itself")[0], saved("my-bot")[-1]) == (50, "better")
    shares = [*map(int, re.findall(r"(?m)^ *(\d+)%", CELLS["five-seeds"].outputs[0].text))]
    assert len(shares) == 5 and max(shares) - min(shares) >= 30


def test_the_first_exercise_does_break_the_bot(names):
    with pytest.raises(BotError, match="while a call waits"):
        names["tutor"].series(names["choose_card"], seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [3, 4, 5])
def test_the_last_bot_is_better_on_other_deals_too(names, seed):
    series, mine = names["tutor"].series, names["my_bot"]
    assert series(mine, seed=seed).low > 0.6
    assert series(mine, names["envido_bot"], seed=seed).verdict == "better"
