"""The waiting room: a table before its first deal."""

import re

from tutor.coach.bots import OPPONENTS
from tutor.match.model.log import DEFAULT_OPPONENT
from tutor.multiplayer.lobby.widgets.chairs import changes, draw_chairs, is_partner
from tutor.multiplayer.lobby.widgets.foyer import ID, Foyer, section
from tutor.multiplayer.lobby.widgets.sharing import sharing
from tutor.multiplayer.lobby.widgets.table_form import bot_choice
from tutor.multiplayer.tables.model.table import CLOSED, Player, SharedTable, TableStatus
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets.table_summary import main_terms, traits, unusual_terms
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.names import short_name
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.pieces import button

_CALLED_OFF, _BACK = tr("This table was called off"), tr("Back to the tables")


class WaitingScreen(Foyer):
    table: SharedTable

    def __init__(self, context: Context, player: PlayerActions) -> None:
        super().__init__(context, player)
        self._before: SharedTable | None = None
        self._bot = DEFAULT_OPPONENT
        self._asked: int | None = None  # the empty chair that was pressed

    def follow(self, me: Player, table: SharedTable | None) -> Message | None:
        assert table is not None
        invited = self.follow_room(me)
        before, self._before, self.table = self._before, table, table
        if before is None or before.status is not table.status:
            return self._title()
        news = [*changes(before, table, me.id), *filter(None, [invited])]
        return joined(*news) if news else None

    @property
    def _free(self) -> list[int]:
        """The partner's first."""
        free = [chair.number for chair in self.table.chairs if chair.free]
        return sorted(free, key=lambda chair: not is_partner(self.table, chair, self.me.id))

    @property
    def _picked(self) -> int | None:
        return self._asked if self._asked in self._free else next(iter(self._free), None)

    def carries(self, act: str, value: str) -> bool:
        """The chair and the bot that were picked may have been picked in another kernel."""
        if act in ("invite", "move", "add_bot", "fill"):
            chair, bot = f"[0-{self.table.options.seats - 1}]", "|".join(OPPONENTS)
            shapes = {"invite": f"{chair}:{ID}", "move": chair, "add_bot": f"{chair}:({bot})"}
            return bool(re.fullmatch(shapes.get(act, bot), value))
        return super().carries(act, value)

    def on_pick_seat(self, chair: str) -> None:
        self._asked = int(chair)

    def on_pick_bot(self, bot: str) -> Message:
        self._bot = bot
        return OPPONENTS[bot].blurb

    def on_move(self, chair: str) -> Message:
        self.player.sit(self.table.id, int(chair))
        return tr("You have changed seats.")

    def on_invite(self, value: str) -> Message:
        chair, handle = value.split(":")
        self.player.invite(self.company.id_of(handle), int(chair))
        return tr("Invitation sent.")

    def on_add_bot(self, value: str) -> Message:
        chair, self._bot = value.split(":")
        self.player.add_bot(self._bot, int(chair))
        return tr("A bot has sat down.")

    def on_fill(self, bot: str) -> None:
        """In pairs, a chair that is kept for someone stays theirs."""
        self._bot = bot
        for chair in self._free if self.table.options.seats > 2 else [None]:
            self.player.add_bot(bot, chair)

    def on_clear(self, chair: str) -> Message:
        self.player.clear_chair(int(chair))
        return tr("That seat is free again.")

    def on_leave(self, _value: str) -> None:
        self.player.leave(self.table.id)

    def _title(self) -> Message:
        table = self.table
        if table.status is not TableStatus.OPEN:
            return _CALLED_OFF
        if table.arranged:
            return tr("Your teacher's table")
        if self._free:
            several = trn(
                "Waiting for {n} more player", "Waiting for {n} more players", len(self._free)
            )
            return several if table.options.seats > 2 else tr("Waiting for a rival")
        missing = [c.person or c.invited for c in table.chairs if not c.bot]
        names = [p.name for p in missing if p and not (p.online and p.table == table.id)]
        return (
            tr("Waiting for {name}", name=short_name(names[0]))
            if len(names) == 1
            else tr("Waiting for everyone")
        )

    def _felt(self) -> Node:
        table, picked = self.table, self._picked if self.table.options.seats > 2 else None
        heading = el("h2", self._title(), tabindex=-1, data_focus=True)
        terms = [el("p", main_terms(table.options)), traits(unusual_terms(table.options))]
        note = tr("The match begins when everyone is here.")
        if self.lobby.room.closed:
            note = joined(CLOSED, tr("Your match begins when they open."))
        return el(
            "section.felt.foyer-doors",
            el(".foyer-heading", el("", heading, terms), data_reveal=True),
            draw_chairs(table, self.me.id, picked),
            el("p.foyer-note", note),
            self._bot_offer(),
            self._leave(),
        )

    def _bot_offer(self) -> Node | None:
        """Heads-up, a bot may also take the place of someone who does not answer."""
        table = self.table
        if (
            table.host != self.me.id
            or table.options.seats > 2
            or all(c.taken for c in table.chairs)
        ):
            return None
        fill = button(tr("Play a bot instead"), "fill", self._bot, "foyer-play")
        return el(".stack", fill, bot_choice("pick_bot", self._bot), data_key="bots")

    def _bots(self) -> Node | None:
        if self.table.host != self.me.id or self.table.options.seats == 2 or not self._free:
            return None
        fill = button(tr("Fill the empty seats with bots"), "fill", self._bot, "primary")
        return section("bots", tr("Play with bots"), bot_choice("pick_bot", self._bot), fill)

    def _seat(self) -> Node | None:
        """What can be done with the empty chair that is picked."""
        table, chair = self.table, self._picked
        if chair is None or table.arranged:
            return None

        def invite(handle: str, person: Player) -> Node:
            label = tr("Invite {name}", name=person.name)
            return button(tr("Invite"), "invite", f"{chair}:{handle}", aria_label=label)

        tools = None
        if table.options.seats > 2:
            bot = button(tr("Seat a bot"), "add_bot", f"{chair}:{self._bot}")
            move = button(tr("Move to that seat"), "move", str(chair))
            # It is new for each chair that is pressed, which brings it into view.
            reveal = {"data_key": f"chair{self._asked}", "data_reveal": self._asked is not None}
            tools = el(".tools", move, bot if table.host == self.me.id else None, **reveal)
        partner = is_partner(table, chair, self.me.id)
        title = tr("Choose your partner") if partner else tr("Invite a rival")
        nobody = tr("Nobody else to invite just now. Send someone the code.")
        engaged = {person.id: tr("At the table") for person in table.people}
        engaged |= {c.kept_for: tr("Invited") for c in table.chairs if c.kept_for}
        return section("online", title, tools, self.company.draw(invite, nobody, engaged))

    def _leave(self) -> Node:
        label = _BACK if self.table.arranged else tr("Leave the table")
        kept = tr("Your seat is kept for you") if self.table.arranged else None
        return button(label, "leave", style="on-felt", detail=kept)

    def _called_off(self) -> Node:
        why = CLOSED if self.lobby.room.closed else tr("Its match never began.")
        refund = tr("It has cost you no chips.") if self.table.options.stake else None
        heading = el("h2", _CALLED_OFF, tabindex=-1, data_focus=True)
        words = el(".foyer-heading", el("", heading, el("p", joined(why, refund))))
        back = button(_BACK, "leave", style="foyer-play")
        felt = el("section.felt.foyer-doors", words, back, data_key="body")
        return el(".foyer.ended", self.invitations(), felt, data_key="off")

    def draw(self) -> Node:
        table = self.table
        if table.status is not TableStatus.OPEN:
            return self._called_off()
        alone = len(table.people) == 1 and not table.arranged
        rows = self.table_rows() if alone else None
        share = None if table.arranged else sharing(table.code, self.context.ticket.address)
        by_code = table.options.private and table.options.seats == 2
        ways = [share, self._seat()] if by_code else [self._seat(), share]
        others = el(
            ".stack",
            ways,
            self._bots(),
            rows and section("tables", tr("Or sit at another table"), rows),
            data_key="others",
        )
        body = el(".lobby", self._felt(), others, data_key="body")
        return el(".foyer", self.invitations(), body, data_key=table.id)
