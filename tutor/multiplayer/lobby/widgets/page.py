"""The tables' one widget. It shows wherever the store says that this person is."""

from contextlib import suppress

from tutor.multiplayer.lobby.widgets.lobby import LobbyScreen
from tutor.multiplayer.lobby.widgets.waiting_room import WaitingScreen
from tutor.multiplayer.play.widgets.match import MatchScreen
from tutor.multiplayer.tables.model.table import SharedTable
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets.screen import Screen
from tutor.store.errors import NotFoundError, StoreError
from tutor.text.messages import Message, RefusedError, tr
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel


def _screen_for(table: SharedTable | None) -> type[Screen | MatchScreen]:
    if table is None:
        return LobbyScreen
    return MatchScreen if table.begun else WaitingScreen


class OnlyInTheApp(Panel):
    """JupyterLab has no server to keep the clocks or bring the others."""

    def draw(self) -> Node:
        return el(".box", el("p", tr("Tables need the app. Start it with truco-tutor serve.")))


class Tables(Component):
    activity = "tables"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._player: PlayerActions | None = None
        self._screen: Screen | MatchScreen | None = None
        self._place = ""
        self.catch_up()

    def _follow(self) -> Message | None:
        self._player = self._player or PlayerActions(self.context.learner)
        me, table = self._player.whereabouts()
        kind = _screen_for(table)
        place = f"{kind.__name__}:{table.id if table else ''}"
        same = self._screen if place == self._place else None
        screen = same or kind(self.context, self._player)
        spoken = screen.follow(me, table)
        self._screen, self._place = screen, place
        self.open_child(screen)
        return spoken

    def catch_up(self) -> Message | None:
        with suppress(StoreError, NotFoundError, RefusedError):  # the next press will say so
            return self._follow()
        return None

    def after_press(self) -> Message | None:
        return self.catch_up()

    @property
    def step(self) -> str:
        return self._place

    def draw(self) -> Node:
        return self.unreachable()
