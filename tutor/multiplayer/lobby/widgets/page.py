"""The tables' one widget. It shows wherever the store says that this person is."""

from contextlib import suppress

from tutor.learners.errors import NotFoundError, RefusedError
from tutor.multiplayer.lobby.widgets.lobby import LobbyScreen
from tutor.multiplayer.lobby.widgets.waiting_room import WaitingScreen
from tutor.multiplayer.play.widgets.match import MatchScreen
from tutor.multiplayer.tables.model.table import SharedTable
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets.screen import Screen
from tutor.store.errors import StoreError
from tutor.text.messages import Message, joined, tr
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.part import ShowsPart
from tutor.ui.saved_panel import unreachable


def _screen_for(table: SharedTable | None) -> type[Screen]:
    if table is None:
        return LobbyScreen
    return MatchScreen if table.begun else WaitingScreen


class OnlyInTheApp(Panel):
    """JupyterLab has no server to keep the clocks or bring the others."""

    def draw(self) -> Node:
        return el(".box", el("p", tr("Tables need the app. Start it with truco-tutor serve.")))


class Tables(Panel):
    activity = "tables"

    def __init__(self, context: Context) -> None:
        self.context = context
        self._player: PlayerActions | None = None
        self._screen: Screen | None = None
        self._place = ""
        self.catch_up()
        super().__init__(context)

    def _follow(self) -> Message | None:
        self._player = self._player or PlayerActions(self.context.learner)
        me, table = self._player.whereabouts()
        kind = _screen_for(table)
        place = f"{kind.__name__}:{table.id if table else ''}"
        same = self._screen if place == self._place else None
        screen = same or kind(self.context, self._player)
        spoken = screen.follow(me, table)
        self._screen, self._place = screen, place
        return spoken

    def catch_up(self) -> Message | None:
        with suppress(StoreError, NotFoundError, RefusedError):  # the next press will say so
            return self._follow()
        return None

    def on_retry(self, _value: str) -> Message | None:
        return self.catch_up()

    @property
    def step(self) -> str:
        return f"{self._place}|{self._screen.step}" if self._screen else ""

    @property
    def trail(self) -> list[str]:
        return self._screen.trail if isinstance(self._screen, ShowsPart) else []

    def follow_trail(self, trail: list[str]) -> None:
        if isinstance(self._screen, ShowsPart):
            self._screen.follow_trail(trail)

    def accepts(self, act: str, step: object) -> bool:
        place, _, rest = str(step).partition("|")
        return place == self._place and (self._screen is None or self._screen.accepts(act, rest))

    def offers(self, act: str, value: str) -> bool:
        return super().offers(act, value) or bool(self._screen and self._screen.carries(act, value))

    def act(self, act: str, value: str) -> Message | None:
        if self._screen is None:
            return super().act(act, value)
        spoken: Message | None = getattr(self._screen, f"on_{act}")(value)
        news = self.catch_up()
        return joined(spoken, news) if spoken or news else None

    def draw(self) -> Node:
        return self._screen.draw() if self._screen else unreachable()
