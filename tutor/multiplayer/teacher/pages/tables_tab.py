"""A class's Tables tab: its switches, pairing off, who is here, and every table."""

from functools import partial

from tutor.classroom.accounts.pages.teacher_page import SAVED
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, STALE, ClassPage
from tutor.classroom.classes.service.students import NAME, students_of
from tutor.learners import feeds
from tutor.multiplayer.chips.model.purse import SPECIAL_LEVEL
from tutor.multiplayer.lobby.pages.table_parts import (
    PROJECT,
    TABLES,
    option_fields,
    read_options,
    scoreline,
    styles,
    table_card,
)
from tutor.multiplayer.tables.model.table import Player, Room
from tutor.multiplayer.teacher import service as teacher_controls
from tutor.multiplayer.teacher.service import class_purses
from tutor.multiplayer.tournaments.service.organising import (
    ClassOverview,
    read_overview,
)
from tutor.multiplayer.tournaments.widgets.bracket import FORMATS, champion, progress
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
    """Those in a match are named at their tables."""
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


class Tables(ClassPage):
    NOTICES = {  # noqa: RUF012
        **SAVED,
        "paired": tr("Everyone who was ready has a match. Press it again for latecomers."),
        "called-off": tr("Called off."),
    }

    def form(self, selector: str, *children: object, **attrs: object) -> Node:
        """With an action, or the browser would go back to #chips after every button."""
        return super().form(selector, *children, **{"action": self.request.path, **attrs})

    def _switch(self, **values: bool) -> str:
        teacher_controls.set_switches(self.room, **values)
        return self.request.path

    def do_open(self) -> str:
        return self._switch(closed=False)

    def do_close(self) -> str:
        return self._switch(closed=True)

    def do_stop(self) -> str:
        teacher_controls.stop_everything(self.room)
        return f"{self.request.path}?done=called-off"

    def do_chips(self, on: bool) -> str:
        return self._switch(chips=on) + "#chips"

    def do_waive(self, on: bool) -> str:
        return self._switch(waived=on) + "#chips"

    def do_pair(self) -> str:
        teacher_controls.pair_off(self.room, read_options(self))
        return f"{self.request.path}?done=paired"

    def _door(self, room: Room) -> Node:
        if room.closed:
            state, note = tr("The tables are closed"), tr("No new match can begin.")
            button = submit(tr("Open the tables"), self.do_open, "primary")
        else:
            state = tr("The tables are open")
            note = tr("Students press Tables on their home page, and meet only their classmates.")
            button = submit(tr("Close the tables"), self.do_close)
        words = el("span", el("b", state), el("small", note))
        door = el(
            f".door.{'shut' if room.closed else ''}", words, button, id="door", data_live=True
        )
        return self.form("", door)

    def _pairing(self, seen: ClassOverview) -> Node:
        free = len(teacher_controls.unpaired(seen.people, seen.tournament))
        count = trn(
            "{n} student is waiting for a match.", "{n} students are waiting for a match.", free
        )
        return self.form(
            "box.stack",
            el("h2", tr("One match each")),
            el(
                "p",
                el("b", count, id="unpaired", data_live=True),
                " ",
                tr("They are drawn at random, with a bot for an odd place."),
            ),
            option_fields(self),
            submit(tr("Pair the class off"), self.do_pair, "primary"),
        )

    def _tournament(self, seen: ClassOverview) -> Node:
        tournament, url = seen.tournament, f"{self.class_url}/tournament"
        running = tournament is not None and not tournament.over
        new = None if running else link(tr("New tournament"), f"{url}/new", "primary")
        if tournament is None:
            body: list[Node | None] = [
                el(
                    "p",
                    tr(
                        "A round robin or a knockout, heads-up or in pairs. Each match is seated "
                        "by itself, and everyone sees the standings."
                    ),
                )
            ]
        else:
            body = [
                el("p", el("b", FORMATS[tournament.format]), " · ", progress(tournament)),
                champion(tournament),
                el(
                    ".row",
                    link(tr("Manage it") if running else tr("Results"), url, "primary" * running),
                    link(PROJECT, f"{url}/projected"),
                ),
            ]
        return el(
            ".box.stack", el("h2", tr("Tournament")), body, new, id="tournament", data_live=True
        )

    def _tables(self, seen: ClassOverview) -> Node:
        live = [table_card(self, table) for table in teacher_controls.live_tables(self.room)]
        return el(
            "",
            el("h2", tr("Tables now: {n}", n=len(live))),
            el("ul.table-cards", live) if live else el("p.quiet", tr("Nobody is playing.")),
            id="live",
            data_live=True,
        )

    def _results(self, seen: ClassOverview) -> Node:
        cards = [table_card(self, table) for table in teacher_controls.latest_results(self.room)]
        listed = [el("h2", tr("Latest results")), el("ul.table-cards", cards)] if cards else None
        return el("", listed, id="results", data_live=True)

    def _chips(self, seen: ClassOverview) -> Node:
        room = seen.room
        what = tr(
            "Play chips are never bought or cashed. Students earn them in lessons and stake them "
            "at their own tables. At yours, the house puts up the stakes."
        )
        body = [
            el("h2", tr("Chips are on") if room.chips else tr("Chips are off")),
            el("p.quiet", what),
        ]
        if not room.chips:
            return self.form(
                "box.stack",
                body,
                submit(tr("Turn chips on"), partial(self.do_chips, True)),
                id="chips",
            )
        if room.waived:
            level = tr("Anyone may create a private, pairs or turbo table.")
            waive = submit(tr("Require the level"), partial(self.do_waive, False))
        else:
            level = tr("Creating a private, pairs or turbo table takes level {n}.", n=SPECIAL_LEVEL)
            waive = submit(tr("Waive the level"), partial(self.do_waive, True))
        buttons = el(".row", submit(tr("Turn chips off"), partial(self.do_chips, False)), waive)
        balances = link(_BALANCES, f"{self.class_url}/chips")
        return self.form("box.stack", body, el("p.quiet", level), buttons, balances, id="chips")

    def draw(self) -> Node:
        seen = read_overview(self.room)
        warning = tr(
            "Nobody wins them, and all chips go back. A tournament's matches start afresh when "
            "you open the tables."
        )
        stop = sure(tr("Close the tables and call off every match"), warning, self.do_stop)
        starts = el(".aside", self._pairing(seen), self._tournament(seen))
        return self.tab_page(
            "/tables",
            styles(),
            STALE,
            self.watching(feeds.ROOM + self.room.id),
            self._door(seen.room),
            el(".columns", starts, el(".aside", _attendance(seen.people), self._chips(seen))),
            self._tables(seen),
            self.form("stop", stop),
            self._results(seen),
        )


class CallOff(ClassPage):
    def do_call_off(self) -> str:
        teacher_controls.call_off_table(self.room, self.request.params["table"])
        return f"{self.class_url}/tables?done=called-off"

    def draw(self) -> Node:
        table, _ = teacher_controls.look_on(self.room, self.request.params["table"])
        back = f"{self.class_url}/tables"
        warning = tr(
            "Nobody wins, and all chips go back. If it is in a tournament, you then choose "
            "between playing it again and a walkover."
        )
        ask = [el("p", warning), submit(tr("Call off"), self.do_call_off, "danger")]
        form = self.form(
            "box.stack.slim",
            scoreline(table),
            ask if table.live else el("p", tr("This match has ended.")),
        )
        return self.inner_page((TABLES, back), tr("Call off this match?"), form)


class Balances(ClassPage):
    def draw(self) -> Node:
        purses, titles = class_purses(self.room), (tr("Chips"), tr("Experience"))
        head = [el("th", title, scope="col") for title in (NAME, *titles)]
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
        listing = el("table.listing.balances", el("thead", el("tr", head)), el("tbody", lines))
        back = TABLES, f"{self.class_url}/tables"
        return self.inner_page(back, _BALANCES, styles(), el(".box.slim", listing))


ROUTES: Routes = {
    CLASS_ROUTE + "/tables": Tables,
    CLASS_ROUTE + "/chips": Balances,
    CLASS_ROUTE + r"/tables/(?P<table>[0-9a-f]+)/call-off": CallOff,
}
