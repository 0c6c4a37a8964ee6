"""Setting up a tournament, with how long it will take."""

from tutor.classroom.classes.model.classes import MAX_STUDENTS
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE
from tutor.multiplayer.tables.pages import ClassTablesPage
from tutor.multiplayer.tournaments.model.fixtures import (
    Format,
    TournamentSetup,
    minutes_for,
    most_rounds,
)
from tutor.multiplayer.tournaments.service.organising import read_overview, start_tournament
from tutor.multiplayer.tournaments.widgets import FORMATS
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.forms import request_field, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Routes

_USUAL_ROUNDS, _LESSON_MIN = 4, 40  # four rounds, heads-up to 12 points, fit in one lesson
_CAPS = {
    **{n: tr("At most {n}", n=n) for n in range(1, 13)},
    MAX_STUDENTS: tr("Until all have met"),
}
_BLURBS = {
    Format.ROUND_ROBIN: tr("Everyone plays in every round, against someone new each time."),
    Format.KNOCKOUT: tr("Whoever loses is out, and is free for other matches."),
}
_LATECOMERS = {
    Format.ROUND_ROBIN: tr("Whoever comes late can join, and plays the rounds that are left."),
    Format.KNOCKOUT: tr("Whoever comes late can join while someone has a bye in the first round."),
}


def _forecast(setup: TournamentSetup, players: int) -> list[Node]:
    teams = setup.teams(players)
    if teams < 2:
        return [el("p", tr("There are not enough students for it yet."))]
    most = most_rounds(setup.format, teams)
    rounds = most if setup.format is Format.KNOCKOUT else min(most, setup.rounds)
    minutes = minutes_for(setup.options, rounds)
    figures = joined(
        trn("{n} student", "{n} students", players),
        trn("{n} round", "{n} rounds", rounds),
        tr("about {n} min", n=minutes),
        by=" · ",
    )
    notes: list[Message] = []
    if rounds < most:
        whole = minutes_for(setup.options, most)
        notes.append(
            tr(
                "For everyone to meet everyone takes {n} rounds, or about {minutes} min.",
                n=most,
                minutes=whole,
            )
        )
    if minutes > _LESSON_MIN:
        notes.append(tr("That may not fit one lesson. You can pause it, and go on in the next."))
    return [el("p", el("b", figures)), *(el("p", note) for note in notes)]


class NewTournamentPage(ClassTablesPage):
    def _setup(self) -> TournamentSetup:
        rounds = self.chosen("rounds", _CAPS, _USUAL_ROUNDS)
        format = self.chosen("format", Format, Format.ROUND_ROBIN)
        return TournamentSetup(
            format, self.chosen_options(), rounds, self.typed("who") == "everyone"
        )

    def do_forecast(self) -> None:
        """Draw the page again, with what has been chosen."""

    def do_start(self) -> str:
        start_tournament(self.room, self.typed("request"), self._setup())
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


ROUTES: Routes = {CLASS_ROUTE + "/tournament/new": NewTournamentPage}
