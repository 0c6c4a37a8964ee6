"""A class's Tables tab: its switches, pairing off, who is here, every table, and the chips."""

from functools import partial

from tutor.classroom.accounts.pages import SAVED
from tutor.classroom.classes.model import NAME
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, STALE
from tutor.classroom.classes.service import students_of
from tutor.learners import feeds
from tutor.multiplayer.chips.model import SPECIAL_LEVEL
from tutor.multiplayer.tables.model import Player, Room
from tutor.multiplayer.tables.pages import PROJECT, STYLES, ClassTablesPage, scoreline
from tutor.multiplayer.teacher import service
from tutor.multiplayer.tournaments.model import Tournament
from tutor.multiplayer.tournaments.service.organising import read_overview
from tutor.multiplayer.tournaments.widgets import FORMATS, champion, progress
from tutor.text.messages import Message, tr, trn
from tutor.ui.forms import link, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page import Routes
from tutor.ui.pieces import fitted_name

_BALANCES = tr("Everyone's chips")


def _roll(title: Message, people: list[Player], style: str) -> list[Node]:
    names = [el(f"li.flag.{style}", fitted_name(person.name)) for person in people]
    return [el("h3", title, ": ", len(names)), el("ul.roll", names)] if names else []


def _attendance(people: list[Player]) -> Node:
    """Those in a match are named at their tables, and not here."""
    rest = [person for person in people if not person.playing]
    here = sum(person.online for person in people)
    return el(
        ".box.stack",
        el("h2", tr("{n} of {total} are here", n=here, total=len(people))),
        _roll(tr("Not at the tables"), [person for person in rest if not person.online], ""),
        _roll(tr("Ready to play"), [person for person in rest if person.online], "right"),
        id="here",
        data_live=True,
    )


class TablesTab(ClassTablesPage):
    NOTICES = {  # noqa: RUF012
        **SAVED,
        "paired": tr("Everyone who was ready has a match. Press it again for latecomers."),
        "called-off": tr("Called off."),
    }

    def form(self, selector: str, *children: object, **attrs: object) -> Node:
        """A form with an action, or the browser would go back to #chips after every button."""
        return super().form(selector, *children, **{"action": self.request.path, **attrs})

    def _switch(self, **switches: bool) -> str:
        service.set_switches(self.room, **switches)
        return self.tables_url

    def do_open(self) -> str:
        return self._switch(closed=False)

    def do_close(self) -> str:
        return self._switch(closed=True)

    def do_chips(self, on: bool) -> str:
        return self._switch(chips=on) + "#chips"

    def do_waive(self, on: bool) -> str:
        return self._switch(waived=on) + "#chips"

    def do_stop(self) -> str:
        service.stop_everything(self.room)
        return f"{self.tables_url}?done=called-off"

    def do_pair(self) -> str:
        service.pair_off(self.room, self.chosen_options())
        return f"{self.tables_url}?done=paired"

    def _open_or_closed(self, closed: bool) -> Node:
        if closed:
            state, note = tr("The tables are closed"), tr("No new match can begin.")
            button = submit(tr("Open the tables"), self.do_open, "primary")
        else:
            state = tr("The tables are open")
            note = tr("Students press Tables on their home page, and meet only their classmates.")
            button = submit(tr("Close the tables"), self.do_close)
        words, style = el("span", el("b", state), el("small", note)), ".shut" if closed else ""
        return self.form("", el(f".door{style}", words, button, id="door", data_live=True))

    def _pairing(self, free: int) -> Node:
        count = trn(
            "{n} student is waiting for a match.", "{n} students are waiting for a match.", free
        )
        how = tr("They are drawn at random, with a bot for an odd place.")
        return self.form(
            "box.stack",
            el("h2", tr("One match each")),
            el("p", el("b", count, id="unpaired", data_live=True), " ", how),
            self.option_fields(),
            submit(tr("Pair the class off"), self.do_pair, "primary"),
        )

    def _tournament(self, tournament: Tournament | None) -> Node:
        url = f"{self.class_url}/tournament"
        new = link(tr("New tournament"), f"{url}/new", "primary")
        if tournament is None:
            about = tr(
                "A round robin or a knockout, heads-up or in teams. Each match is seated "
                "by itself, and everyone sees the standings."
            )
            body: list[Node | None] = [el("p", about), new]
        else:
            over = tournament.over
            go = link(tr("Results"), url) if over else link(tr("Manage it"), url, "primary")
            body = [
                el("p", el("b", FORMATS[tournament.format]), " · ", progress(tournament)),
                champion(tournament),
                el(".row", go, link(PROJECT, f"{url}/projected")),
                new if over else None,
            ]
        return el(".box.stack", el("h2", tr("Tournament")), body, id="tournament", data_live=True)

    def _chips(self, room: Room) -> Node:
        what = tr(
            "Play chips are never bought or cashed. Students earn them in lessons and stake them "
            "at their own tables. At yours, the house puts up the stakes."
        )
        title = tr("Chips are on") if room.chips else tr("Chips are off")
        label = tr("Turn chips off") if room.chips else tr("Turn chips on")
        body = [el("h2", title), el("p.quiet", what)]
        switch = submit(label, partial(self.do_chips, not room.chips))
        if not room.chips:
            return self.form("box.stack", body, switch, id="chips")
        level = tr("Creating a private, team or turbo table takes level {n}.", n=SPECIAL_LEVEL)
        label = tr("Waive the level")
        if room.waived:
            level = tr("Anyone may create a private, team or turbo table.")
            label = tr("Require the level")
        buttons = el(".row", switch, submit(label, partial(self.do_waive, not room.waived)))
        balances = link(_BALANCES, f"{self.class_url}/chips")
        return self.form("box.stack", body, el("p.quiet", level), buttons, balances, id="chips")

    def draw(self) -> Node:
        room, people, tournament = read_overview(self.room)
        live, results = service.live_tables(self.room), service.latest_results(self.room)
        pairing = self._pairing(len(service.unpaired(people, tournament)))
        starts = el(".aside", pairing, self._tournament(tournament))
        now = self.table_cards(live) if live else el("p.quiet", tr("Nobody is playing."))
        latest = [el("h2", tr("Latest results")), self.table_cards(results)] if results else None
        warning = tr(
            "Nobody wins them, and all chips go back. A tournament's matches start afresh when "
            "you open the tables."
        )
        stop = sure(tr("Close the tables and call off every match"), warning, self.do_stop)
        return self.tab_page(
            "/tables",
            STYLES,
            STALE,
            self.watching(feeds.ROOM + room.id),
            self._open_or_closed(room.closed),
            el(".columns", starts, el(".aside", _attendance(people), self._chips(room))),
            el("", el("h2", tr("Tables now: {n}", n=len(live))), now, id="live", data_live=True),
            self.form("stop", stop),
            el("", latest, id="results", data_live=True),
        )


class CallOffPage(ClassTablesPage):
    def do_call_off(self) -> str:
        service.call_off_table(self.room, self.request.params["table"])
        return f"{self.tables_url}?done=called-off"

    def draw(self) -> Node:
        table, _ = service.look_on(self.room, self.request.params["table"])
        warning = tr(
            "Nobody wins, and all chips go back. If it is in a tournament, you then choose "
            "between playing it again and a walkover."
        )
        ask = [el("p", warning), submit(tr("Call off"), self.do_call_off, "danger")]
        body = scoreline(table), ask if table.live else el("p", tr("This match has ended."))
        title = tr("Call off this match?")
        return self.inner_page(self.back, title, self.form("box.stack.slim", *body))


class BalancesPage(ClassTablesPage):
    def draw(self) -> Node:
        purses, titles = service.class_purses(self.room), (NAME, tr("Chips"), tr("Experience"))
        head = el("thead", el("tr", [el("th", title, scope="col") for title in titles]))
        lines = [
            el(
                "tr",
                el("th", student.person.listed, scope="row"),
                el("td", purse.chips),
                el("td", purse.experience, el("small", tr("Level {n}", n=purse.level))),
            )
            for student in students_of(self.room)
            if (purse := purses.get(student.id))
        ]
        listing = el("table.listing.balances", head, el("tbody", lines))
        return self.under_tables(_BALANCES, el(".box.slim", listing))


ROUTES: Routes = {
    CLASS_ROUTE + "/tables": TablesTab,
    CLASS_ROUTE + "/chips": BalancesPage,
    CLASS_ROUTE + r"/tables/(?P<table>[0-9a-f]+)/call-off": CallOffPage,
}
