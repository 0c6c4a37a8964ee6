"""What the lobby and the waiting room share: the room's news, and the seats on offer."""

import re

from tutor.multiplayer.lobby.widgets.offers import invitation, invitation_words, table_row
from tutor.multiplayer.lobby.widgets.online_list import Company
from tutor.multiplayer.lobby.widgets.stable_list import StableList
from tutor.multiplayer.tables.model.table import Player, SharedTable
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets.screen import Screen
from tutor.text.messages import Message, joined
from tutor.ui.context import Context
from tutor.ui.html import Node, el

ID = "[0-9a-f]{16}"  # a table's id, or a person's handle


def section(key: str, title: Message, *body: object, count: int = 0, **attrs: object) -> Node:
    heading = el("h2", title, [" ", el("span.how-many", count)] if count else None)
    return el(f"section.box.stack.foyer-{key}", heading, *body, data_key=key, **attrs)


class Foyer(Screen):
    def __init__(self, context: Context, player: PlayerActions) -> None:
        super().__init__(context, player)
        self.company = Company(player.learner)
        self.tables: StableList[SharedTable] = StableList()
        self._invited: dict[str, SharedTable] = {}

    def follow_room(self, me: Player) -> Message | None:
        """Returns the invitations that are new."""
        self.me, self.lobby = me, self.player.lobby()
        self.tables.follow({t.id: t for t in self.lobby.listed}, self.player.learner.clock())
        self.company.follow(self.lobby.online)
        heard, invited = self._invited, {table.id: table for table in self.lobby.invitations}
        # In the order that they came, so that Accept does not come to mean another.
        self._invited = {key: invited[key] for key in (*heard, *invited) if key in invited}
        new = [self._words(table) for key, table in invited.items() if key not in heard]
        return joined(*new) if new else None

    def _words(self, table: SharedTable) -> Message:
        return invitation_words(table, table.id in self.lobby.rematches, self.me.id)

    def invitations(self) -> Node | None:
        """It is there even when empty, and lies over the heading, so the first moves nothing."""
        cards = [invitation(table, self._words(table)) for table in self._invited.values()]
        return None if self.lobby.room.closed else el(".invites", cards, data_key="invitations")

    def accepts(self, method: object, step: str) -> bool:
        """Every press says in full what it is for, so none goes stale."""
        return True

    def carries(self, act: str, value: str) -> bool:
        """A seat that has just gone is refused with a reason, not ignored."""
        return act in ("sit", "accept") and bool(re.fullmatch(f"{ID}(:[0-9])?", value))

    on_accept = Screen.on_sit

    def on_seek(self, text: str) -> Message:
        return self.company.seek(text)

    def on_everyone(self, _value: str) -> Message:
        return self.company.seek("")

    def on_more(self, _value: str) -> None:
        self.company.show_more()

    def table_rows(self) -> Node | None:
        rows = [table_row(line, self.me.id) for line in self.tables.lines]
        return el("ul.lines", rows) if rows else None
