"""The page of the tables, as someone in a match has it."""

from random import Random

from tests.support.driving import Driver
from tests.support.multiplayer.seated import SHORT, log_of
from tutor.learners.ticket import Ticket
from tutor.multiplayer.lobby.widgets.tables_widget import TablesWidget
from tutor.ui.context import Context


class Seat(Driver):
    def __init__(self, player, lang="en"):
        super().__init__(
            TablesWidget(Context(lang, Ticket(player.learner, dice=Random(0)), SHORT, False))
        )
        self.player, self.name = player, player.whereabouts()[0].name

    @property
    def frame(self):
        return self.widget.frame

    @property
    def root(self):
        return self.page.select_one(".tt-match")

    def hear(self):
        """What the news had read out."""
        number = self.frame["number"]
        self.post({"news": True})
        return self.frame["say"] if self.frame["number"] != number else ""


def seated(venue, players=None, **options):
    """In the order of play, mano first."""
    players = venue.match(players, **options)
    first = log_of(players[0]).to_act
    return [Seat(player) for player in players[first:] + players[:first]]
