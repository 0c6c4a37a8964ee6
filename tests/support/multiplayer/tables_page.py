"""The page of the tables, worked through its own buttons."""

from random import Random

from tests.support.driving import Driver
from tests.support.multiplayer.seated import table_of
from tutor.engine import Rules
from tutor.learners.ticket import Ticket
from tutor.multiplayer.lobby.widgets.tables_widget import TablesWidget
from tutor.ui.context import Context


class TablesVisitor(Driver):
    """One player's page. Making another for the same player is a change of kernel."""

    def __init__(self, player, address=""):
        super().__init__(
            TablesWidget(
                Context(
                    "en", Ticket(player.learner, address=address, dice=Random(0)), Rules(), True
                )
            )
        )
        self.player, self.name = player, player.whereabouts()[0].name

    @property
    def table(self):
        return table_of(self.player)

    @property
    def notice(self):
        return self.widget.frame["notice"]

    def hear(self):
        self.post({"news": True})
        return self.text

    def texts(self, selector):
        return [" ".join(node.get_text(" ").split()) for node in self.page.select(selector)]

    def setting(self, setting):
        """The act and the value of the form's button for it, if that can be pressed."""
        found = (c for c in self.controls() if c.get("data-value", "").endswith(f":{setting}"))
        return next(
            ((c["data-act"], c["data-value"]) for c in found if c["data-act"] != "create"), None
        )

    def choose(self, *settings):
        for setting in settings:
            self.press(*self.setting(setting))

    def create(self, *settings):
        self.press("open_form")
        self.choose(*settings)
        self.press("create")

    def pick(self, act, other):
        self.hear()
        (control,) = (c for c in self.controls(act) if c["aria-label"].endswith(other.name))
        self.press(act, control["data-value"])
