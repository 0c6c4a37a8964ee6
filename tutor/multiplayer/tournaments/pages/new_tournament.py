"""Setting up a tournament, with how long it will take."""

from tutor.classroom.classes.model.classes import MAX_STUDENTS
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, ClassPage
from tutor.multiplayer.lobby.pages.table_parts import TABLES, option_fields, read_options, styles
from tutor.multiplayer.tournaments.model.fixtures import (
    Format,
    TournamentSetup,
    minutes_for,
    most_rounds,
)
from tutor.multiplayer.tournaments.service.organising import read_overview, start_tournament
from tutor.multiplayer.tournaments.widgets.bracket import FORMATS
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.forms import request_field, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Routes

_USUAL_ROUNDS, _LESSON_MIN = 4, 40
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


def _forecast(entry: TournamentSetup, players: int) -> list[Node]:
    teams = entry.teams(players)
    if teams < 2:
        return [el("p", tr("There are not enough students for it yet."))]
    most = most_rounds(entry.format, teams)
    rounds = most if entry.format is Format.KNOCKOUT else min(most, entry.rounds)
    minutes = minutes_for(entry.options, rounds)
    figures = joined(
        trn("{n} student", "{n} students", players),
        trn("{n} round", "{n} rounds", rounds),
        tr("about {n} min", n=minutes),
        by=" · ",
    )
    notes: list[Message] = []
    if rounds < most:
        whole = minutes_for(entry.options, most)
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


class NewTournament(ClassPage):
    def _entry(self) -> TournamentSetup:
        rounds = self.chosen("rounds", _CAPS, _USUAL_ROUNDS)
        format = self.chosen("format", Format, Format.ROUND_ROBIN)
        return TournamentSetup(format, read_options(self), rounds, self.typed("who") == "everyone")

    def do_forecast(self) -> None:
        return None

    def do_start(self) -> str:
        start_tournament(self.room, self.typed("request"), self._entry())
        return f"{self.class_url}/tournament"

    def draw(self) -> Node:
        people, entry = read_overview(self.room).people, self._entry()
        here = sum(person.online for person in people)
        players = len(people) if entry.everyone else here
        who = {
            "here": tr("Those at the tables now ({n})", n=here),
            "everyone": tr("The whole class ({n})", n=len(people)),
        }
        form = self.form(
            "box.stack.slim",
            request_field(),
            submit(tr("Update"), self.do_forecast, hidden=True, data_on_change=True),
            self.select(tr("Format"), "format", FORMATS, entry.format),
            el("p.fine", _BLURBS[entry.format]),
            self.select(tr("Who plays"), "who", who, "here"),
            not entry.everyone and el("p.fine", _LATECOMERS[entry.format]),
            entry.format is Format.ROUND_ROBIN
            and self.select(tr("Rounds"), "rounds", _CAPS, _USUAL_ROUNDS),
            option_fields(self),
            el(".coach.forecast", _forecast(entry, players), role="status"),
            submit(tr("Draw lots and begin"), self.do_start, "primary"),
            data_swap="tournament",
            data_nothing_to_lose=True,
        )
        back = TABLES, f"{self.class_url}/tables"
        return self.inner_page(back, tr("New tournament"), styles(), form)


ROUTES: Routes = {CLASS_ROUTE + "/tournament/new": NewTournament}
