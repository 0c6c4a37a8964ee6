"""The widget of the tables' page: the lobby, a waiting room or a match, as the store says."""

from contextlib import suppress

from tutor.multiplayer.lobby.widgets.lobby import Lobby
from tutor.multiplayer.lobby.widgets.waiting_room import WaitingRoom
from tutor.multiplayer.play.widgets.match_screen import MatchScreen
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.store.errors import NotFoundError, StoreError
from tutor.text.messages import RefusedError, tr
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.presses import Spoken


class OnlyInTheApp(Component):
    """Shown in place of the tables in JupyterLab, which has no server to keep their clocks."""

    def draw(self) -> Node:
        return el(".box", el("p", tr("Tables need the app. Start it with truco-tutor serve.")))


class TablesWidget(Component):
    """Opens the screen for wherever this player is, and has it follow every press and all news."""

    activity = "tables"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._player: PlayerActions | None = None
        self._screen: Lobby | WaitingRoom | MatchScreen | None = None
        self._table = ""
        self.catch_up()

    def _follow(self) -> Spoken:
        self._player = self._player or PlayerActions(self.context.learner)
        me, table = self._player.whereabouts()
        kind = Lobby if table is None else MatchScreen if table.begun else WaitingRoom
        screen, at = self._screen, table.id if table else ""
        if not isinstance(screen, kind) or at != self._table:
            screen = kind(self.context, self._player)
        spoken = screen.follow(me, table)
        self._screen, self._table = screen, at
        self.open_child(screen)
        return spoken

    def catch_up(self) -> Spoken:
        with suppress(StoreError, NotFoundError, RefusedError):  # the next press will say so
            return self._follow()
        return None

    def after_press(self) -> Spoken:
        return self.catch_up()

    @property
    def step(self) -> str:
        """The table's id, so that a press made at one table never counts at the next."""
        return self._table

    def draw(self) -> Node:
        return self.unreachable()
