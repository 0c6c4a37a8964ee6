"""The lobby: every way of getting a seat."""

import re

from tutor.classroom.accounts.service.typed_codes import normalise
from tutor.engine.cards import parse_cards
from tutor.multiplayer.chips.widgets import in_chips, purse_node
from tutor.multiplayer.lobby.widgets.foyer import ID, Foyer, section
from tutor.multiplayer.lobby.widgets.table_form import CHANGES, Draft, draw_form, parse_draft
from tutor.multiplayer.tables.model.options import TableOptions
from tutor.multiplayer.tables.model.table import CLOSED, CODE_LENGTH, GUESTS, Player, SharedTable
from tutor.multiplayer.tables.service.player_actions import PlayerActions, find_table
from tutor.multiplayer.tables.widgets.table_summary import table_terms
from tutor.multiplayer.tournaments.service.storage import tournament_for
from tutor.multiplayer.tournaments.widgets.standings import awaits, standings_node
from tutor.text.messages import Message, RefusedError, joined, tr
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.pieces import button, card, fitted_name

_CREATE = tr("Create a table")


def _heading(title: Message, *rest: object) -> Node:
    fan = el("span.foyer-fan", [card(face) for face in parse_cards("7o 1e 1b")], aria_hidden=True)
    words = el("", el("h2", title, tabindex=-1, data_focus=True), *rest)
    return el(".foyer-heading", words, fan, data_key="heading", data_reveal=True)


def _challenge(handle: str, person: Player) -> Node:
    label = tr("Challenge {name}", name=person.name)
    return button(tr("Challenge"), "challenge", handle, aria_label=label)


class LobbyScreen(Foyer):
    def __init__(self, context: Context, player: PlayerActions) -> None:
        super().__init__(context, player)
        self._draft: Draft | None = None
        self._editing = self._was_closed = False

    def follow(self, me: Player, table: SharedTable | None) -> Message | None:
        invited = self.follow_room(me)
        self._purse = self.player.purse()
        self._tournament = tournament_for(self.player)
        was_closed, self._was_closed = self._was_closed, self.lobby.room.closed
        if self.lobby.room.closed:
            return None if was_closed else CLOSED
        return joined(tr("The tables are open again."), invited) if was_closed else invited

    @property
    def step(self) -> str:
        return "form" if self._editing else ""

    def carries(self, act: str, value: str) -> bool:
        if act in (*CHANGES, "create"):
            return parse_draft(value) is not None
        if act == "challenge":
            return bool(re.fullmatch(ID, value))
        return super().carries(act, value)

    def on_play_now(self, _value: str) -> None:
        self.player.play_now(self.context.rules)

    def on_challenge(self, handle: str) -> None:
        self.player.challenge(self.company.id_of(handle), self.context.rules)

    def on_join(self, typed: str) -> None:
        code = normalise(typed.strip().rstrip("/").rpartition("/")[2])  # a pasted link is as good
        if len(code) != CODE_LENGTH:
            raise RefusedError(tr("A table's code has {n} letters or digits.", n=CODE_LENGTH))
        self.player.sit(find_table(self.player.learner, code).id, code=code)

    def on_open_form(self, _value: str) -> None:
        self._draft, self._editing = self._draft or Draft(self.context.rules), True

    def on_close_form(self, _value: str) -> None:
        self._editing = False

    def on_option(self, value: str) -> None:
        """This kernel's draft may be a quick tap ahead of the one that the button carries."""
        setting = value.rpartition(",")[2]
        self._draft = self._draft.changed(setting) if self._draft else parse_draft(value)
        self._editing = True

    on_rule = on_option

    def on_create(self, value: str) -> None:
        """Exactly what was on the page, whose price was said."""
        draft = parse_draft(value)
        assert draft is not None
        self._draft, self._editing = draft, True  # still there if it is refused
        self.player.create(
            draft.options(self._purse is not None), draft.bot if draft.bots else None
        )

    def _who(self) -> Node:
        known = tr("Others see you as") if self.me.room == GUESTS else tr("You play as")
        return el("p.foyer-me", known, " ", el("b", fitted_name(self.me.name)))

    def _play_now(self) -> Node:
        """It says which table that would be."""
        stake = self.lobby.room.stake()
        table = next((t for t in self.lobby.listed if t.options.stake == stake), None)
        terms = table_terms(
            table.options if table else TableOptions(rules=self.context.rules, stake=stake)
        )
        style = "on-felt" if awaits(self._tournament, self.me.id) else "foyer-play"
        return button(tr("Play now"), "play_now", style=style, detail=terms)

    def _join(self) -> Node:
        # With no type, it is not given the focus as a quiz's answer is.
        field = el(
            "input.typed-code",
            autocomplete="off",
            autocapitalize="characters",
            spellcheck="false",
            enterkeyhint="go",
            maxlength=200,
            aria_label=tr("Table code"),
            placeholder=tr("Table code"),
        )
        go = el("button.button", tr("Join the table"), type="submit")
        return el("form.typed", field, go, data_act="join", data_key="join")

    def _doors(self) -> Node:
        ways = [self._play_now(), button(_CREATE, "open_form", style="on-felt"), self._join()]
        if self.lobby.room.closed:
            later = tr("This page will change as soon as they open.")
            practise = el("a.button.on-felt", tr("Practise against the computer"), href="/practice")
            ways = [el("p.foyer-shut", el("b", CLOSED), " ", later), practise]
        return el("section.felt.foyer-doors", _heading(tr("Tables"), self._who()), ways)

    def _room(self) -> list[Node]:
        none_open = el("p.nobody", tr("None yet. Press Play now to open the first."))
        alone = tr("Nobody else is here yet. Whoever opens Tables will appear in this list.")
        tables, online = self.table_rows() or none_open, self.company.draw(_challenge, alone, {})
        stake = self.lobby.room.stake()
        price = tr("A challenge is played for {chips}.", chips=in_chips(stake))
        return [
            section("tables", tr("Open tables"), tables, count=len(self.lobby.listed)),
            section(
                "online",
                tr("Online now"),
                el("p.fine", price) if stake else None,
                online,
                count=len(self.lobby.online),
            ),
        ]

    def draw(self) -> Node:
        closed, invited = self.lobby.room.closed, self.invitations()
        if self._editing and self._draft and not closed:
            terms = el("p", tr("Your table, your rules."))
            heading = el("section.felt.foyer-doors", _heading(_CREATE, terms))
            form = el(".stack", heading, draw_form(self._draft, self._purse), data_key="body")
            return el(".foyer", invited, form, data_key="form")
        mine = el(".stack", self._doors(), self._purse and purse_node(self._purse), data_key="mine")
        others = None if closed else el(".stack", self._room(), data_key="others")
        standings = standings_node(self._tournament, self.me.id, closed)
        body = el(".lobby.shut" if closed else ".lobby", standings, mine, others, data_key="body")
        return el(".foyer", invited, body, data_key="lobby")
