"""Working the pages that review played hands."""

from random import Random

from tests.support.driving import Driver
from tests.support.multiplayer.seated import SHORT
from tests.support.reviewing import COACH
from tutor.learners.ticket import Ticket
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.review.widgets.history import History
from tutor.ui.context import Context
from tutor.widgets import Tutor


def wait(page):
    while timer := page.page.select_one("[data-after]"):
        page.press(timer["data-act"], "")
    return page


def tap(page, *values):
    for value in values:
        page.press(*value.split(":"))


def history(lang="en"):
    """The page of past games, once every hand has been judged."""
    return wait(Driver(Tutor(lang).review()))


def history_of(player):
    """The same for someone at the tables."""
    return wait(
        Driver(
            History(
                Context("en", Ticket(player.learner, dice=Random(0)), SHORT, True, COACH),
                past_matches,
            )
        )
    )
