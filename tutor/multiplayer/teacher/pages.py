"""A class's Tables tab, and the pages that it leads to. The projected ones show no hidden card."""

from functools import partial
from itertools import groupby

from tutor.classroom.accounts.pages import SAVED
from tutor.classroom.classes.model import NAME
from tutor.classroom.classes.pages import CLASS_ROUTE, STALE
from tutor.classroom.classes.service import students_of
from tutor.engine.events import Scored
from tutor.learners import feeds
from tutor.match.model.sight import Sight
from tutor.multiplayer.chips.model import SPECIAL_LEVEL
from tutor.multiplayer.tables.model import Player, Room, SharedTable, TableStatus
from tutor.multiplayer.tables.pages import PROJECT, STYLES, ClassTablesPage, scoreline, versus
from tutor.multiplayer.tables.widgets import games_won, names_at
from tutor.multiplayer.teacher import service
from tutor.multiplayer.tournaments import widgets
from tutor.multiplayer.tournaments.model import Format, Tournament
from tutor.multiplayer.tournaments.service import read_overview
from tutor.multiplayer.tournaments.widgets import FORMATS, bout, bracket, champion, progress
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.narration import quote, spoken
from tutor.text.seats import Names
from tutor.ui import felt
from tutor.ui.forms import link, static_widget, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page import Routes
from tutor.ui.pieces import fitted_name, grid

_BALANCES = tr("Everyone's chips")
_ONE_COLUMN, _TWO_COLUMNS = 15, 46  # the most lines that the back row can read
_LEGS = 3  # the rounds of a bracket that fit across the screen
_MOST_ROUNDS = {2: 4, 4: 4, 6: 3}  # by seats: with more to play, a bracket is too tall to read


def _roll(title: Message, people: list[Player], style: str) -> list[Node]:
    names = [el(f"li.flag.{style}", fitted_name(person.name)) for person in people]
    return [el("h3", title, ": ", len(names)), el("ul.roll", names)] if names else []


def _attendance(people: list[Player]) -> Node:
    """Those in a match are named at their tables, and not here."""
    rest = [person for person in people if not person.playing]
    count = tr("{n} of {total} are here", n=sum(p.online for p in people), total=len(people))
    away = _roll(tr("Not at the tables"), [person for person in rest if not person.online], "")
    ready = _roll(tr("Ready to play"), [person for person in rest if person.online], "right")
    return el(".box.stack", el("h2", count), away, ready, id="here", data_live=True)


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
        about = el("p", el("b", count, id="unpaired", data_live=True), " ", how)
        pair = submit(tr("Pair the class off"), self.do_pair, "primary")
        return self.form(
            "box.stack", el("h2", tr("One match each")), about, self.option_fields(), pair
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
        purses, rows = service.class_purses(self.room), []
        for student in students_of(self.room):
            if purse := purses.get(student.id):
                level = el("small", tr("Level {n}", n=purse.level))
                rows.append((student.person.listed, purse.chips, [purse.experience, level]))
        listing = grid((NAME, tr("Chips"), tr("Experience")), rows, style="listing.balances")
        return self.under_tables(_BALANCES, el(".box.slim", listing))


def _latest_call(sight: Sight, names: Names) -> Message | None:
    log = sight.view.table.log
    for index in reversed(range(len(log))):
        event = log[index]
        if not isinstance(event, Scored) and (words := spoken(log, index)):
            return quote(sight.view, event.seat, words, names=names)
    return None


def _commentary(table: SharedTable, sight: Sight, names: Names) -> Message | None:
    view, winner = sight.view, sight.standing.winner
    if table.status is TableStatus.CALLED_OFF:
        return tr("The match was called off.")
    if winner is not None:
        return tr("Match to {who}!", who=names.side(view, (winner - sight.chairs[0]) % 2))
    if view.table.to_act is None:
        points = f"{view.table.points[view.side]}–{view.table.points[1 - view.side]}"
        return tr("This hand: {points}", points=points)
    return _latest_call(sight, names)


def onlooker_table(table: SharedTable, sight: Sight) -> Node:
    """The felt from `MatchLog.sight(None)`. It grows with the `.tt` element that it is put in."""
    names = names_at(table, sight, onlooker=True)
    state = _commentary(table, sight, names)
    line = joined(games_won(table.options, sight.standing), state, by=" · ")
    drawn = felt.table(sight.view, [], duel=sight.duel, names=names)
    ended = "" if table.status is TableStatus.PLAYING else "ended"
    return el(f".onlooking.{ended}", drawn, el("p.commentary", line), data_key=f"hand{sight.hand}")


def _standings(tournament: Tournament) -> list[Node]:
    lines = tournament.standings
    columns = 1 + (len(lines) > _ONE_COLUMN) + (len(lines) > _TWO_COLUMNS)
    each = -(-len(lines) // columns)
    parts = (lines[at : at + each] for at in range(0, len(lines), each))
    return [widgets.standings_grid(tournament, part) for part in parts]


def _still_in(tournament: Tournament) -> list[Node]:
    """Everyone's next match, by round. Byes and results would crowd the names out."""
    ahead = [fixture for fixture in tournament.fixtures if fixture.teams and not fixture.outcome]
    rounds = []
    for round, fixtures in groupby(ahead, key=lambda fixture: fixture.round):
        bouts = el(".bouts", [bout(tournament, fixture) for fixture in fixtures])
        rounds.append(el("", el("p.eyebrow", widgets.round_name(tournament, round)), bouts))
    return rounds


def _knockout(tournament: Tournament) -> Node:
    """The bracket from the round being played on, once that is small enough to read."""
    fixtures, rounds = tournament.fixtures, tournament.rounds
    waiting = min((fixture.round for fixture in fixtures if not fixture.outcome), default=rounds)
    if rounds - waiting > _MOST_ROUNDS[tournament.options.seats]:
        return el(".stack", _still_in(tournament))
    first = min(waiting, rounds - _LEGS)
    return bracket(tournament, [each for each in fixtures if first <= each.round < first + _LEGS])


class _LiveScreen(ClassTablesPage):
    def live(self, title: Message, feed: str, style: str, *body: object) -> Node:
        """A projected page, which is drawn again whenever this feed has news."""
        stage = el(f".stage.{style}", static_widget(*body, id="stage", data_live=True))
        return self.screen(self.back, title, stage, STYLES, self.watching(feed))


class ProjectedTable(_LiveScreen):
    """One match as an onlooker sees it, so its players may watch too."""

    def draw(self) -> Node:
        table, sight = service.look_on(self.room, self.request.params["table"])
        waiting = tr("Called off") if table.ended_at else tr("Waiting for players")
        body = [scoreline(table), el("p.commentary", waiting)]
        if sight:
            body = [onlooker_table(table, sight)]
        return self.live(versus(table), feeds.MATCH + table.id, "one-table", body)


class ProjectedTournament(_LiveScreen):
    def draw(self) -> Node:
        tournament, feed = read_overview(self.room).tournament, feeds.ROOM + self.room.id
        if tournament is None:
            return self.live(tr("Tournament"), feed, "", el("h2", tr("None yet.")))
        title, knockout = FORMATS[tournament.format], tournament.format is Format.KNOCKOUT
        body = _knockout(tournament) if knockout else el(".abreast", _standings(tournament))
        heading = el("h2", title, " ", el("small", progress(tournament)))
        return self.live(title, feed, "", champion(tournament) or heading, body)


ROUTES: Routes = {
    CLASS_ROUTE + "/tables": TablesTab,
    CLASS_ROUTE + "/chips": BalancesPage,
    CLASS_ROUTE + r"/tables/(?P<table>[0-9a-f]+)/call-off": CallOffPage,
    CLASS_ROUTE + r"/tables/(?P<table>[0-9a-f]+)": ProjectedTable,
    CLASS_ROUTE + "/tournament/projected": ProjectedTournament,
}
