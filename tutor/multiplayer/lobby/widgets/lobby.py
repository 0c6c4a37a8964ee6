"""The lobby: every way for someone who is at no table to get a seat."""

from tutor.classroom.accounts.service import normalise
from tutor.engine.cards import parse_cards
from tutor.multiplayer.chips.widgets import in_chips, purse_node
from tutor.multiplayer.lobby.widgets.room_lists import RoomScreen, is_id, section
from tutor.multiplayer.lobby.widgets.table_form import TableForm
from tutor.multiplayer.tables.model import CLOSED, GUESTS, Player, SharedTable, TableOptions
from tutor.multiplayer.tables.service.player_actions import PlayerActions, find_table
from tutor.multiplayer.tables.service.seating import CODE_LENGTH
from tutor.multiplayer.tables.widgets import table_terms
from tutor.multiplayer.tournaments.widgets import TournamentCard
from tutor.text.messages import Message, RefusedError, joined, tr
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, fitted_name
from tutor.ui.presses import Press, Spoken, bind_input

_CREATE = tr("Create a table")


def _heading(title: Message, *rest: object) -> Node:
    fan = el("span.foyer-fan", [card(face) for face in parse_cards("7o 1e 1b")], aria_hidden=True)
    words = el("", el("h2", title, tabindex=-1, data_focus=True), *rest)
    return el(".foyer-heading", words, fan, data_key="heading", data_reveal=True)


class Lobby(RoomScreen):
    """Play now, the form, a table's code, the open tables, challenges and the tournament."""

    def __init__(self, context: Context, player: PlayerActions) -> None:
        super().__init__(context, player)
        self._form, self._closed = TableForm(context, player), False

    def follow(self, me: Player, _table: SharedTable | None) -> Spoken:
        """Read the room again. Returns what is news in it."""
        self._me, invited = me, self.read_room()
        self._purse = self._form.purse = self._player.purse()
        self._tournament = TournamentCard(self._player)
        was_closed, self._closed = self._closed, self._view.room.closed
        if self._closed:
            return None if was_closed else CLOSED
        return joined(tr("The tables are open again."), invited) if was_closed else invited

    @property
    def step(self) -> str:
        return "form" if self._form.editing else ""

    def undrawn_presses(self) -> list[Press]:
        challenge = bind_input(self.challenge, is_id)  # someone who has just gone is refused
        return [challenge, *super().undrawn_presses(), *self._form.undrawn_presses()]

    def play_now(self) -> None:
        self._player.play_now(self.context.rules)

    def challenge(self, handle: str) -> None:
        self._player.challenge(self._online.id_of(handle), self.context.rules)

    def join(self, typed: str) -> None:
        """Sit at the table with this code, or with this pasted link."""
        code = normalise(typed.strip().rstrip("/").rpartition("/")[2])
        if len(code) != CODE_LENGTH:
            raise RefusedError(tr("A table's code has {n} letters or digits.", n=CODE_LENGTH))
        self._player.sit(find_table(self._player.learner, code).id, code=code)

    def _play_now_button(self) -> Node:
        """It says on what terms that would be, and steps back while a tournament awaits them."""
        room = self._view.room
        table = room.quick_match(self._view.listed)
        own = TableOptions(rules=self.context.rules, stake=room.stake())
        terms = table_terms(table.options if table else own)
        style = "on-felt" if self._tournament.awaits(self._me.id) else "foyer-play"
        return button(tr("Play now"), self.play_now, style=style, detail=terms)

    def _code_form(self) -> Node:
        # With no type, it is not given the focus as a quiz's answer is.
        verbatim = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        names = dict.fromkeys(("aria_label", "placeholder"), tr("Table code"))
        field = el("input.typed-code", **verbatim, enterkeyhint="go", maxlength=200, **names)
        go = el("button.button", tr("Join the table"), type="submit")
        return el("form.typed", field, go, on=bind_input(self.join), data_key="join")

    def _ways_in(self) -> Node:
        known = tr("Others see you as") if self._me.room == GUESTS else tr("You play as")
        who = el("p.foyer-me", known, " ", el("b", fitted_name(self._me.name)))
        if self._closed:
            later = tr("This page will change as soon as they open.")
            practise = el("a.button.on-felt", tr("Practise against the computer"), href="/practice")
            ways = [el("p.foyer-shut", el("b", CLOSED), " ", later), practise]
        else:
            create = button(_CREATE, self._form.open_form, style="on-felt")
            ways = [self._play_now_button(), create, self._code_form()]
        return el("section.felt.foyer-doors", _heading(tr("Tables"), who), ways)

    def _challenge_button(self, handle: str, person: Player) -> Node:
        label = tr("Challenge {name}", name=person.name)
        return button(tr("Challenge"), self.challenge, handle, aria_label=label)

    def _others(self) -> Node:
        view, stake = self._view, self._view.room.stake()
        none_open = el("p.nobody", tr("None yet. Press Play now to open the first."))
        alone = tr("Nobody else is here yet. Whoever opens Tables will appear in this list.")
        tables = self.open_tables() or none_open
        price = tr("A challenge is played for {chips}.", chips=in_chips(stake))
        people = self._online.draw(self._challenge_button, alone, {})
        online = el("p.fine", price) if stake else None, people
        sections = [
            section("tables", tr("Open tables"), tables, count=len(view.listed)),
            section("online", tr("Online now"), *online, count=len(view.online)),
        ]
        return el(".stack", sections, data_key="others")

    def draw(self) -> Node:
        closed, invited = self._closed, self.invitations()
        if self._form.editing and not closed:
            heading = _heading(_CREATE, el("p", tr("Your table, your rules.")))
            form = el("section.felt.foyer-doors", heading), self._form.draw()
            return el(".foyer", invited, el(".stack", *form, data_key="body"), data_key="form")
        mine = self._ways_in(), self._purse and purse_node(self._purse)
        parts = self._tournament.draw(closed), el(".stack", *mine, data_key="mine")
        others = None if closed else self._others()
        body = el(".lobby.shut" if closed else ".lobby", *parts, others, data_key="body")
        return el(".foyer", invited, body, data_key="lobby")
