"""What the page of the tables shows at one time."""

from tutor.multiplayer.tables.model.table import Player, SharedTable
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tournaments.service.upkeep import join_tournament
from tutor.text.messages import Message, tr
from tutor.ui.component import Component
from tutor.ui.context import Context


class Screen(Component):
    """Its `on_<act>` methods change the store; `follow` is called after each, and on any news."""

    def __init__(self, context: Context, player: PlayerActions) -> None:
        self.context, self.player = context, player

    def follow(self, me: Player, table: SharedTable | None) -> Message | None:
        """Read whatever else is to be drawn. Returns what a screen reader should hear of it."""
        raise NotImplementedError

    def carries(self, act: str, value: str) -> bool:
        """Whether this press is good though not drawn: a form may be from an earlier kernel."""
        return False

    def on_sit(self, value: str) -> None:
        table, _, chair = value.partition(":")
        self.player.sit(table, int(chair) if chair else None)

    def on_enter_tournament(self, tournament: str) -> Message:
        join_tournament(self.player, tournament)
        return tr("You are in the tournament.")

    def on_decline(self, table: str) -> Message:
        self.player.decline(table)
        return tr("Invitation declined.")
