"""The teacher's pages for a tournament: setting it up, walkovers, withdrawals and the end."""

from collections.abc import Callable
from functools import partial

from tutor.classroom.classes.model import MAX_STUDENTS
from tutor.classroom.classes.pages import CLASS_ROUTE, STALE
from tutor.learners import feeds
from tutor.multiplayer.tables.model import Player
from tutor.multiplayer.tables.pages import PROJECT, ClassTablesPage
from tutor.multiplayer.tables.widgets import table_terms
from tutor.multiplayer.tournaments import model, service, widgets
from tutor.multiplayer.tournaments.model import Fixture, Format, Tournament, TournamentSetup
from tutor.multiplayer.tournaments.service import TOO_LATE, Organiser, read_overview
from tutor.multiplayer.tournaments.widgets import FORMATS, round_name, team_names
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.names import short_name, sort_key
from tutor.ui.forms import hidden, link, request_field, static_widget, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page import Routes

_USUAL_ROUNDS, _LESSON_MIN = 4, 40  # four rounds, heads-up to 12 points, fit in one lesson
_CAPS = {n: tr("At most {n}", n=n) for n in range(1, 13)} | {MAX_STUDENTS: tr("Until all have met")}
_BLURBS = {
    Format.ROUND_ROBIN: tr("Everyone plays in every round, against someone new each time."),
    Format.KNOCKOUT: tr("Whoever loses is out, and is free for other matches."),
}
_LATECOMERS = {
    Format.ROUND_ROBIN: tr("Whoever comes late can join, and plays the rounds that are left."),
    Format.KNOCKOUT: tr("Whoever comes late can join while someone has a bye in the first round."),
}


def _forecast(setup: TournamentSetup, players: int) -> list[object]:
    teams = setup.teams(players)
    if teams < 2:
        return [el("p", tr("There are not enough students for it yet."))]
    most = model.most_rounds(setup.format, teams)
    rounds = most if setup.format is Format.KNOCKOUT else min(most, setup.rounds)
    minutes = model.minutes_for(setup.options, rounds)
    size = trn("{n} student", "{n} students", players), trn("{n} round", "{n} rounds", rounds)
    whole = tr("For everyone to meet everyone takes {n} rounds, or about {minutes} min.")
    too_long = tr("That may not fit one lesson. You can pause it, and go on in the next.")
    whole = whole.given(n=most, minutes=model.minutes_for(setup.options, most))
    figures = el("p", el("b", joined(*size, tr("about {n} min", n=minutes), by=" · ")))
    return [figures, rounds < most and el("p", whole), minutes > _LESSON_MIN and el("p", too_long)]


class NewTournamentPage(ClassTablesPage):
    def _setup(self) -> TournamentSetup:
        rounds, who = self.chosen("rounds", _CAPS, _USUAL_ROUNDS), self.typed("who")
        format = self.chosen("format", Format, Format.ROUND_ROBIN)
        return TournamentSetup(format, self.chosen_options(), rounds, who == "everyone")

    def do_forecast(self) -> None:
        """Draw the page again, with what has been chosen."""

    def do_start(self) -> str:
        service.start_tournament(self.room, self.typed("request"), self._setup())
        return f"{self.class_url}/tournament"

    def draw(self) -> Node:
        people, setup = read_overview(self.room).people, self._setup()
        here = sum(person.online for person in people)
        players = len(people) if setup.everyone else here
        who = {
            "here": tr("Those at the tables now ({n})", n=here),
            "everyone": tr("The whole class ({n})", n=len(people)),
        }
        form = self.form(
            "box.stack.slim",
            request_field(),
            submit(tr("Update"), self.do_forecast, hidden=True, data_on_change=True),
            self.select(tr("Format"), "format", FORMATS, setup.format),
            el("p.fine", _BLURBS[setup.format]),
            self.select(tr("Who plays"), "who", who, "here"),
            not setup.everyone and el("p.fine", _LATECOMERS[setup.format]),
            setup.format is Format.ROUND_ROBIN
            and self.select(tr("Rounds"), "rounds", _CAPS, _USUAL_ROUNDS),
            self.option_fields(),
            el(".coach.forecast", _forecast(setup, players), role="status"),
            submit(tr("Draw lots and begin"), self.do_start, "primary"),
            data_swap="tournament",
            data_nothing_to_lose=True,
        )
        return self.under_tables(tr("New tournament"), form)


def _student_row(person: Player, label: Message, action: Callable[[str], str]) -> Node:
    name = joined(label, person.name, by=": ")
    button = submit(label, partial(action, person.id), formnovalidate=True, aria_label=name)
    return el("li.decision", el("b", person.name), button)


def _listed(title: Message, rows: list[Node]) -> list[Node]:
    return [el("h2", title), el("ul.decisions", rows)] if rows else []


class TournamentPage(ClassTablesPage):
    """The class's latest tournament. Each of its forms names it, and acts on no later one."""

    _tournament: Tournament

    @property
    def _organiser(self) -> Organiser:
        return Organiser(self.room, self.typed("tournament"))

    @property
    def _saved(self) -> str:
        return f"{self.request.path}?done=saved"

    def do_pause(self, paused: bool) -> str:
        self._organiser.pause(paused)
        return self.request.path

    def do_end(self) -> str:
        self._organiser.end()
        return self.request.path

    def do_walkover(self, round: int, number: int, team: int) -> str:
        self._organiser.give_walkover((round, number), team)
        return self._saved

    def do_replay(self, round: int, number: int) -> str:
        self._organiser.replay((round, number))
        return self._saved

    def do_add(self, student: str) -> str:
        self._organiser.add(student)
        return self._saved

    def do_withdraw(self, student: str = "") -> str:
        self._organiser.withdraw(student or self.typed("student"))
        return self._saved

    def do_bring_back(self, student: str) -> str:
        self._organiser.withdraw(student, undo=True)
        return self._saved

    def _form(self, selector: str, *children: object) -> Node:
        return self.form(selector, hidden("tournament", self._tournament.id), *children)

    def _fixture_row(self, fixture: Fixture, why: Message, *buttons: Node) -> Node:
        one, other = (team_names(self._tournament, team) for team in fixture.teams)
        names = tr("{one} against {other}", one=one, other=other)
        state = joined(round_name(self._tournament, fixture.round), why, by=" · ")
        actions = el(".row", *buttons, role="group", aria_label=names)
        return el("li.decision", el("span", el("b", names), el("small", state)), actions)

    def _walkover_for(self, team: int) -> Message:
        return tr("Walkover for {names}", names=team_names(self._tournament, team))

    def _held_up(self, fixture: Fixture) -> Node:
        def walkover(team: int) -> Node:
            return submit(self._walkover_for(team), partial(self.do_walkover, *fixture.key, team))

        if self._tournament.called_off(fixture):
            again = submit(tr("Play it again"), partial(self.do_replay, *fixture.key))
            walkovers = map(walkover, fixture.teams)
            return self._fixture_row(fixture, tr("Called off"), again, *walkovers)
        absent = self._tournament.absent_from(fixture)
        came = set(fixture.teams) - {self._tournament.team_of(person.id) for person in absent}
        withdrawals = (
            submit(tr("Withdraw {name}", name=short_name(p.name)), partial(self.do_withdraw, p.id))
            for p in absent
        )
        walkovers = map(walkover, came or fixture.teams)
        return self._fixture_row(fixture, widgets.not_here(absent), *walkovers, *withdrawals)

    def _walkovers(self) -> list[Node]:
        rows = []
        for fixture in self._tournament.fixtures:
            if fixture.winner is not None and self._tournament.may_reopen(fixture):
                again = submit(tr("Play it after all"), partial(self.do_replay, *fixture.key))
                rows.append(self._fixture_row(fixture, self._walkover_for(fixture.winner), again))
        return _listed(tr("Walkovers"), rows)

    def _latecomers(self, people: list[Player]) -> list[Node]:
        """Those at the tables who are not in it."""
        late = [p for p in people if p.present and self._tournament.team_of(p.id) is None]
        if not late:
            return []
        title = el("h2", tr("Came late"))
        if not self._tournament.has_room:
            return [title, el("p.quiet", tuple(p.name for p in late)), el("p.quiet", TOO_LATE)]
        rows = [_student_row(person, tr("Add"), self.do_add) for person in late]
        note = tr("They can also join from their own page, and play from the current round on.")
        return [title, el("p.quiet", note), el("ul.decisions", rows)]

    def _pause_button(self) -> Node:
        if self._tournament.paused:
            return submit(tr("Resume the tournament"), partial(self.do_pause, False), "primary")
        return submit(tr("Pause the tournament"), partial(self.do_pause, True))

    def _withdrawals(self) -> Node:
        entrants = [(p, gone) for team in self._tournament.teams for p, gone in team.entrants if p]
        entrants.sort(key=lambda entrant: sort_key(entrant[0].name))
        playing = {"": "", **{person.id: person.name for person, gone in entrants if not gone}}
        note = tr("Their remaining matches are walkovers. In teams, a bot takes their place.")
        label = tr("Bring back")
        back = [_student_row(p, label, self.do_bring_back) for p, gone in entrants if gone]
        return self._form(
            "box.stack",
            el("h2", tr("Withdraw a student")),
            el("p.quiet", note),
            self.select(tr("Name"), "student", playing, "", required=True),
            submit(tr("Withdraw"), self.do_withdraw),
            el("ul.decisions", back) if back else None,
        )

    def _ending(self) -> Node:
        note = tr("Pause it, and no new match begins until you resume it in the next lesson.")
        warning = tr(
            "The results so far stand. Matches under way are played out, and do not count."
        )
        end = sure(tr("End the tournament now"), warning, self.do_end)
        title = el("h2", tr("Out of time?"))
        return self._form("box.stack", title, el("p.quiet", note), self._pause_button(), end)

    def _status(self, closed: bool, people: list[Player]) -> Node:
        tournament, over = self._tournament, self._tournament.over
        new = link(tr("New tournament"), f"{self.request.path}/new")
        project = link(PROJECT, f"{self.request.path}/projected")
        shut = el("a", tr("The tables are closed"), href=self.tables_url)
        held_up = [] if over else [self._held_up(each) for each in tournament.held_up(closed)]
        terms = joined(table_terms(tournament.options), widgets.progress(tournament), by=" · ")
        return el(
            ".stack",
            el("p.quiet", terms),
            el(".row.links", project, new if over else self._pause_button()),
            closed and not over and el("p.coach", shut),
            widgets.champion(tournament),
            _listed(tr("Waiting for you to decide"), held_up),
            not over and self._latecomers(people),
            id="status",
            data_live=True,
        )

    def draw(self) -> Node:
        room, people, tournament = read_overview(self.room)
        if tournament is None:
            new = link(tr("New tournament"), f"{self.request.path}/new", "primary")
            return self.inner_page(self.back, tr("Tournament"), el("p", new))
        self._tournament = tournament
        live = [table for table in tournament.tables.values() if table.live]
        playing = [el("h2", tr("Tables now: {n}", n=len(live))), self.table_cards(live)]
        return self.under_tables(
            FORMATS[tournament.format],
            STALE,
            # When it ends, or another begins, this region is gone and so the page reloads.
            el("span", id=f"running-{tournament.id}-{tournament.over}", data_live=True),
            self.watching(feeds.ROOM + room.id),
            self._form("", self._status(room.closed, people)),
            el("", playing if live and not tournament.over else None, id="live", data_live=True),
            el("h2", widgets.results_title(tournament)),
            static_widget(el(".box", widgets.results(tournament), id="whole", data_live=True)),
            self._form("", el(".stack", self._walkovers(), id="walkovers", data_live=True)),
            not tournament.over and el(".columns", self._withdrawals(), self._ending()),
        )


ROUTES: Routes = {
    CLASS_ROUTE + "/tournament": TournamentPage,
    CLASS_ROUTE + "/tournament/new": NewTournamentPage,
}
