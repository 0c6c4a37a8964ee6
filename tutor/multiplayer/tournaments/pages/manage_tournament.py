"""A tournament as it goes, and what its teacher decides: walkovers, withdrawals and the end."""

from collections.abc import Callable
from functools import partial

from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, STALE, ClassPage
from tutor.learners import feeds
from tutor.multiplayer.lobby.pages.table_parts import PROJECT, TABLES, styles, table_card
from tutor.multiplayer.tables.model.table import Player
from tutor.multiplayer.tables.widgets.table_summary import table_terms
from tutor.multiplayer.tournaments.model.fixtures import Fixture
from tutor.multiplayer.tournaments.model.tournament import TOO_LATE, Tournament
from tutor.multiplayer.tournaments.service.organising import (
    ClassOverview,
    Organiser,
    read_overview,
)
from tutor.multiplayer.tournaments.widgets.bracket import (
    FORMATS,
    champion,
    not_here,
    progress,
    round_name,
    team_names,
    whole,
    whole_title,
)
from tutor.text.messages import Message, joined, tr
from tutor.text.names import short_name, sort_key
from tutor.ui.forms import hidden, link, static_widget, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page import Routes


def _held_up(tournament: Tournament) -> list[Fixture]:
    """The matches that will not begin by themselves: called off, or short of someone."""
    return [
        fixture
        for fixture in tournament.fixtures
        if tournament.called_off(fixture)
        or (
            len(fixture.teams) == 2
            and not (fixture.outcome or fixture.table)
            and tournament.absent_from(fixture)
        )
    ]


def _row(tournament: Tournament, fixture: Fixture, why: Message, *buttons: Node | None) -> Node:
    one, other = (team_names(tournament, team) for team in fixture.teams)
    names = tr("{one} against {other}", one=one, other=other)
    state = joined(round_name(tournament, fixture.round), why, by=" · ")
    actions = el(".row", *buttons, role="group", aria_label=names)
    return el("li.decision", el("span", el("b", names), el("small", state)), actions)


def _replay(page: "TournamentPage", label: Message, fixture: Fixture) -> Node:
    return submit(label, partial(page.do_replay, fixture.round, fixture.number))


def _walkover(page: "TournamentPage", tournament: Tournament, fixture: Fixture, team: int) -> Node:
    label = tr("Walkover for {names}", names=team_names(tournament, team))
    return submit(label, partial(page.do_walkover, fixture.round, fixture.number, team))


def _decision(page: "TournamentPage", tournament: Tournament, fixture: Fixture) -> Node:
    if tournament.called_off(fixture):
        again = _replay(page, tr("Play it again"), fixture)
        either = [_walkover(page, tournament, fixture, team) for team in fixture.teams]
        return _row(tournament, fixture, tr("Called off"), again, *either)
    absent = tournament.absent_from(fixture)
    came = set(fixture.teams) - {tournament.team_of(person.id) for person in absent}
    return _row(
        tournament,
        fixture,
        not_here(absent),
        *(_walkover(page, tournament, fixture, team) for team in came or fixture.teams),
        *(
            submit(tr("Withdraw {name}", name=short_name(p.name)), partial(page.do_withdraw, p.id))
            for p in absent
        ),
    )


def _decisions(page: "TournamentPage", tournament: Tournament, closed: bool) -> list[Node]:
    """Each team's first only, or one absence would fill the page."""
    rows, listed = [], set[int]()
    resting = closed or tournament.paused
    for fixture in _held_up(tournament):
        if tournament.called_off(fixture) or (listed.isdisjoint(fixture.teams) and not resting):
            rows.append(_decision(page, tournament, fixture))
            listed.update(fixture.teams)
    return [el("h2", tr("Waiting for you to decide")), el("ul.decisions", rows)] if rows else []


def _walkovers(page: "TournamentPage", tournament: Tournament) -> list[Node]:
    rows = [
        _row(
            tournament,
            fixture,
            tr("Walkover for {names}", names=team_names(tournament, fixture.winner)),
            _replay(page, tr("Play it after all"), fixture),
        )
        for fixture in tournament.fixtures
        if fixture.winner is not None and tournament.may_reopen(fixture)
    ]
    return [el("h2", tr("Walkovers")), el("ul.decisions", rows)] if rows else []


def _about(person: Player, label: Message, do: Callable[[str], str]) -> Node:
    name = joined(label, person.name, by=": ")
    button = submit(label, partial(do, person.id), formnovalidate=True, aria_label=name)
    return el("li.decision", el("b", person.name), button)


def _latecomers(page: "TournamentPage", tournament: Tournament, people: list[Player]) -> list[Node]:
    """Those at the tables who are not in it."""
    late = [p for p in people if p.present and tournament.team_of(p.id) is None]
    if not late:
        return []
    title = el("h2", tr("Came late"))
    if not tournament.has_room:
        return [title, el("p.quiet", tuple(p.name for p in late)), el("p.quiet", TOO_LATE)]
    rows = [_about(person, tr("Add"), page.do_add) for person in late]
    note = tr("They can also join from their own page, and play from the current round on.")
    return [title, el("p.quiet", note), el("ul.decisions", rows)]


def _pause_button(page: "TournamentPage", tournament: Tournament) -> Node:
    if tournament.paused:
        return submit(tr("Resume the tournament"), partial(page.do_pause, False), "primary")
    return submit(tr("Pause the tournament"), partial(page.do_pause, True))


class TournamentPage(ClassPage):
    def _organiser(self) -> Organiser:
        return Organiser(self.room, self.typed("tournament"))

    def do_pause(self, paused: bool) -> str:
        self._organiser().pause(paused)
        return self.request.path

    def do_end(self) -> str:
        self._organiser().end()
        return self.request.path

    def do_walkover(self, round: int, number: int, team: int) -> str:
        self._organiser().give_walkover((round, number), team)
        return f"{self.request.path}?done=saved"

    def do_replay(self, round: int, number: int) -> str:
        self._organiser().replay((round, number))
        return f"{self.request.path}?done=saved"

    def do_add(self, student: str) -> str:
        self._organiser().add(student)
        return f"{self.request.path}?done=saved"

    def do_withdraw(self, student: str = "") -> str:
        self._organiser().withdraw(student or self.typed("student"))
        return f"{self.request.path}?done=saved"

    def do_bring_back(self, student: str) -> str:
        self._organiser().bring_back(student)
        return f"{self.request.path}?done=saved"

    def _form(
        self, tournament: Tournament, selector: str, *children: object, **attrs: object
    ) -> Node:
        return self.form(selector, hidden("tournament", tournament.id), *children, **attrs)

    def _withdrawals(self, tournament: Tournament) -> Node:
        entrants = [(p, gone) for team in tournament.teams for p, gone in team.entrants if p]
        entrants.sort(key=lambda entrant: sort_key(entrant[0].name))
        playing = {"": "", **{person.id: person.name for person, gone in entrants if not gone}}
        note = tr("Their remaining matches are walkovers. In pairs, a bot joins their partner.")
        back = [_about(p, tr("Bring back"), self.do_bring_back) for p, gone in entrants if gone]
        return self._form(
            tournament,
            "box.stack",
            el("h2", tr("Withdraw a student")),
            el("p.quiet", note),
            self.select(tr("Name"), "student", playing, "", required=True),
            submit(tr("Withdraw"), self.do_withdraw),
            el("ul.decisions", back) if back else None,
        )

    def _ending(self, tournament: Tournament) -> Node:
        note = tr("Pause it, and no new match begins until you resume it in the next lesson.")
        warning = tr(
            "The results so far stand. Matches under way are played out, and do not count."
        )
        return self._form(
            tournament,
            "box.stack",
            el("h2", tr("Out of time?")),
            el("p.quiet", note),
            _pause_button(self, tournament),
            sure(tr("End the tournament now"), warning, self.do_end),
        )

    def _status(self, tournament: Tournament, seen: ClassOverview) -> Node:
        closed = seen.room.closed
        new = link(tr("New tournament"), f"{self.request.path}/new")
        shut = el("a", tr("The tables are closed"), href=f"{self.class_url}/tables")
        return el(
            ".stack",
            el("p.quiet", joined(table_terms(tournament.options), progress(tournament), by=" · ")),
            el(
                ".row.links",
                link(PROJECT, f"{self.request.path}/projected"),
                new if tournament.over else _pause_button(self, tournament),
            ),
            el("p.coach", shut) if closed and not tournament.over else None,
            champion(tournament),
            None if tournament.over else _decisions(self, tournament, closed),
            None if tournament.over else _latecomers(self, tournament, seen.people),
            id="status",
            data_live=True,
        )

    def draw(self) -> Node:
        seen, back = read_overview(self.room), (TABLES, f"{self.class_url}/tables")
        tournament = seen.tournament
        if tournament is None:
            new = link(tr("New tournament"), f"{self.request.path}/new", "primary")
            return self.inner_page(back, tr("Tournament"), el("p", new))
        cards = [table_card(self, t) for t in tournament.tables.values() if t.live]
        playing = [el("h2", tr("Tables now: {n}", n=len(cards))), el("ul.table-cards", cards)]
        walkovers = el(".stack", _walkovers(self, tournament), id="walkovers", data_live=True)
        # When it ends, or another begins, this region is gone and so the page reloads.
        running = el("span", id=f"running-{tournament.id}-{tournament.over}", data_live=True)
        return self.inner_page(
            back,
            FORMATS[tournament.format],
            styles(),
            STALE,
            running,
            self.watching(feeds.ROOM + self.room.id),
            self._form(tournament, "", self._status(tournament, seen)),
            el("", playing if cards and not tournament.over else None, id="live", data_live=True),
            el("h2", whole_title(tournament)),
            static_widget(el(".box", whole(tournament), id="whole", data_live=True)),
            self._form(tournament, "", walkovers),
            not tournament.over
            and el(".columns", self._withdrawals(tournament), self._ending(tournament)),
        )


ROUTES: Routes = {CLASS_ROUTE + "/tournament": TournamentPage}
