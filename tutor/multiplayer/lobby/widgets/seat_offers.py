"""Invitations and open tables, as the lobby and a waiting room offer them to a player."""

import re

from tutor.multiplayer.lobby.widgets.stable_list import ListedRow, StableList
from tutor.multiplayer.tables.model.table import RoomView, SharedTable
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets import (
    main_terms,
    occupant_name,
    occupant_names,
    table_terms,
    traits,
    unusual_terms,
)
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.names import short_name
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.presses import Press, Spoken, bind_input


def is_id(text: str) -> bool:
    """Whether this has the shape of a table's id, or of a person's handle."""
    return bool(re.fullmatch("[0-9a-f]{16}", text))


def section(key: str, title: Message, *body: object, count: int = 0) -> Node:
    """One titled box of the lobby or of a waiting room."""
    heading = el("h2", title, [" ", el("span.how-many", count)] if count else None)
    return el(f"section.box.stack.foyer-{key}", heading, *body, data_key=key)


def _invitation_words(table: SharedTable, rematch: bool, me: str) -> Message:
    if table.arranged:
        return tr("Your teacher has a table for you.")
    hosts = (short_name(person.name) for person in table.people if person.id == table.host)
    host = next(hosts, occupant_names(table))
    if rematch:
        return tr("{name} wants a rematch.", name=host)
    if table.options.seats == 2:
        return tr("{name} challenges you.", name=host)
    for partner in table.partners_of(table.kept_for(me) or 0):
        if partner.person:
            return tr("Play as {name}'s partner?", name=short_name(partner.person.name))
    if table.options.seats == 4:
        return tr("{name} invites you to play in pairs.", name=host)
    return tr("{name} invites you to play three against three.", name=host)


class SeatOffers:
    """Draws them, and takes or declines one. News never moves a row under a finger."""

    room_view: RoomView

    def __init__(self, player: PlayerActions) -> None:
        self._player = player
        self._tables: StableList[SharedTable] = StableList()
        self._invited: dict[str, SharedTable] = {}

    def follow(self) -> Spoken:
        """Read the room again. Returns the invitations that are new."""
        view = self.room_view = self._player.lobby()
        self._tables.follow({t.id: t for t in view.listed}, self._player.learner.clock())
        heard, invited = self._invited, {table.id: table for table in view.invitations}
        # In the order that they came, so that Accept does not come to mean another.
        self._invited = {key: invited[key] for key in (*heard, *invited) if key in invited}
        new = [self._words(table) for key, table in invited.items() if key not in heard]
        return joined(*new) if new else None

    def sit(self, table: str, chair: int | None = None) -> None:
        self._player.sit(table, chair)

    def accept(self, table: str) -> None:
        self._player.sit(table)

    def decline(self, table: str) -> Message:
        self._player.decline(table)
        return tr("Invitation declined.")

    def undrawn_presses(self) -> list[Press]:
        """A seat that has just gone is refused with a reason, and not ignored."""
        return [bind_input(self.sit, lambda table, _: is_id(table)), bind_input(self.accept, is_id)]

    def _words(self, table: SharedTable) -> Message:
        return _invitation_words(table, table.id in self.room_view.rematches, self._player.id)

    def _invitation(self, table: SharedTable) -> Node:
        words = self._words(table)
        away = not (table.arranged or any(person.online for person in table.people))
        note = joined(
            tr("Offline just now") if away else None, table_terms(table.options), by=" · "
        )
        accept = button(tr("Accept"), self.accept, table.id, style="primary")
        decline = None if table.arranged else button(tr("Decline"), self.decline, table.id)
        return el(
            ".invite",
            el("p", el("b", words), " ", el("small", note)),
            el(".tools", accept, decline),
            role="group",
            aria_label=words,
            data_title=words,  # for someone who waits in another tab
            data_key=table.id,
        )

    def invitations(self) -> Node | None:
        """They lie over the heading, in a box that is there even when empty, so nothing moves."""
        cards = [self._invitation(table) for table in self._invited.values()]
        return None if self.room_view.room.closed else el(".invites", cards, data_key="invitations")

    def _table_row(self, line: ListedRow[SharedTable]) -> Node:
        """In teams, it says beforehand whose partner you would be, and asks for that very chair."""
        table, gone, promised = line.item, line.gone_at is not None, None
        notes, names = unusual_terms(table.options), occupant_names(table)
        if table.options.seats > 2:
            free, kept = table.free_chairs, table.kept_for(self._player.id)
            notes.append(trn("{n} seat free", "{n} seats free", len(free)))
            chair = free[0] if kept is None else kept
            if partners := tuple(filter(None, map(occupant_name, table.partners_of(chair)))):
                notes.append(tr("You would partner {name}", name=partners))
                promised = chair
        marks = [el("i.vacant" if each.free else "i") for each in table.chairs]
        label = joined(tr("Sit down"), names, by=" · ")
        sit = button(
            tr("Sit down"), self.sit, table.id, promised, style="primary", aria_label=label
        )
        return el(
            "li.line.gone" if gone else "li.line",
            el(f"span.oval-mark.of-{len(marks)}", marks, aria_hidden=True),
            el("span.line-words", el("b", names), el("small", main_terms(table.options))),
            el("span.lapsed", tr("No longer open")) if gone else sit,
            traits(notes),
            data_key=table.id,
        )

    def open_tables(self) -> Node | None:
        rows = [self._table_row(line) for line in self._tables.lines]
        return el("ul.lines", rows) if rows else None
