"""Who is online, as a list to pick someone from, however many they are."""

from collections.abc import Callable, Mapping, Sequence

from tutor.learners.learner import Learner
from tutor.multiplayer.lobby.widgets.chairs import portrait
from tutor.multiplayer.lobby.widgets.stable_list import ListedRow, StableList
from tutor.multiplayer.tables.model.table import Player
from tutor.multiplayer.tables.service.player_actions import NOT_FREE
from tutor.text.messages import Message, RefusedError, tr, trn
from tutor.text.names import MAX_NAME, sort_key
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.pieces import fitted_name
from tutor.ui.presses import bind_input

FIRST, MORE = 8, 24  # rows: those shown at first, and those that each Show more adds
Offer = Callable[[str, Player], Node]  # draws the button for a free person, given their handle


class OnlineList:
    """A few rows at a time, with a search. The page gets a handle for each, and never their id."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._rows: StableList[Player] = StableList()
        self._sought, self._most = "", FIRST
        self._found: dict[str, Player] = {}
        self._blanks = 0  # a new key for the field is what empties it
        self._people: Sequence[Player] = ()

    def _handle(self, person: Player) -> str:
        """A name for them that is the same in any of this learner's kernels, and nobody else's."""
        return self._learner.alias(person.id)

    def id_of(self, handle: str) -> str:
        for person in self._people:
            if self._handle(person) == handle:
                return person.id
        raise RefusedError(NOT_FREE)

    def follow(self, people: Sequence[Player]) -> None:
        """Take in who is online. Whoever is free and shown stays; those playing give way."""
        self._people, words = people, sort_key(self._sought).split()
        found = [p for p in people if all(word in sort_key(p.name) for word in words)]
        shown = {line.key for line in self._rows.lines}
        found.sort(key=lambda person: (person.playing, person.id not in shown))
        staying = sum(person.id in shown and not person.playing for person in found)
        self._found = {person.id: person for person in found}
        chosen = found[: max(self._most, staying)]
        self._rows.follow({person.id: person for person in chosen}, self._learner.clock())

    def seek(self, text: str) -> Message:
        self._sought, self._most = text[:MAX_NAME].strip(), FIRST
        self._blanks += not self._sought
        self._rows.forget()
        self.follow(self._people)
        return trn("{n} player found.", "{n} players found.", len(self._found))

    def everyone(self) -> Message:
        return self.seek("")

    def more(self) -> None:
        self._most = len(self._rows.lines) + MORE

    def _search(self) -> Node:
        label = tr("Find by name")
        field = el("input", type="search", maxlength=MAX_NAME, aria_label=label, placeholder=label)
        go = el("button.button", tr("Find"), type="submit")
        key = f"seek{self._blanks}"
        return el("form.typed", field, go, role="search", on=bind_input(self.seek), data_key=key)

    def _row(self, line: ListedRow[Player], offer: Offer, engaged: Mapping[str, Message]) -> Node:
        person, handle = self._found.get(line.key, line.item), self._handle(line.item)
        if line.key not in self._found:
            style, state = "gone", tr("No longer here")
        elif person.id in engaged:
            style, state = "busy", engaged[person.id]
        elif person.playing:
            style, state = "busy", tr("Playing")
        else:
            style, state = "ready", tr("Free to play")
        words = el("span.line-words", el("b", fitted_name(person.name)), el("small", state))
        action = offer(handle, person) if style == "ready" else None
        return el(f"li.line.{style}", portrait(person.name), words, action, data_key=handle)

    def draw(
        self, offer: Offer, nobody: Message, engaged: Mapping[str, Message]
    ) -> list[Node | None]:
        """`engaged` says, by id, why someone is not to be picked."""
        rows = [self._row(line, offer, engaged) for line in self._rows.lines]
        hidden = len(self._found.keys() - {line.key for line in self._rows.lines})
        more = button(tr("Show more ({n})", n=hidden), self.more, style="quiet")
        empty = tr("Nobody online has that name.") if self._sought else nobody
        listing = el("ul.lines", rows) if rows else el("p.nobody", empty, data_key="nobody")
        # Beneath the rows, so that they stay where they are when it appears.
        search = self._search() if self._sought or len(self._people) > FIRST else None
        everyone = button(tr("Show everyone"), self.everyone, style="quiet")
        return [listing, more if hidden else None, search, everyone if self._sought else None]
