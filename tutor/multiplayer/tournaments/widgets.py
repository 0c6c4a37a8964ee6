"""Drawing a tournament: its standings or bracket, and the card that a student sees of it."""

from collections.abc import Sequence
from itertools import groupby

from tutor.multiplayer.tables.model import Player
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets import names_node, side_line
from tutor.multiplayer.tournaments.model import Fixture, Format, TeamRank, Tournament
from tutor.multiplayer.tournaments.service import TOO_LATE, join_tournament, tournament_for
from tutor.text.messages import Message, joined, signed, tr
from tutor.text.names import short_name
from tutor.ui.controls import button
from tutor.ui.html import Node, el

FORMATS = {Format.ROUND_ROBIN: tr("Round robin"), Format.KNOCKOUT: tr("Knockout")}
_TIE_BREAK = tr(
    "Ties go by points won less points lost, then by points won. "
    "A bye or a walkover is a win with no points."
)
_LAST_ROUNDS = {1: tr("Final"), 2: tr("Semi-finals"), 3: tr("Quarter-finals")}


def team_names(tournament: Tournament, team: int) -> tuple[object, ...]:
    """Who is in a team: a bot has each empty place, but one that is out keeps its names."""
    entrants, lineup = tournament.teams[team].entrants, tournament.teams[team].lineup
    if team in tournament.out:
        names = tuple(short_name(person.name) for person, _ in entrants if person)
        return names or (tr("Former student"),)
    return tuple(short_name(person.name) if person else tr("Bot") for person in lineup)


def round_name(tournament: Tournament, round: int) -> Message:
    named = _LAST_ROUNDS if tournament.format is Format.KNOCKOUT else {}
    return named.get(tournament.rounds - round, tr("Round {n}", n=round + 1))


def progress(tournament: Tournament) -> Message:
    """How far it has got, in a few words."""
    if tournament.over:
        return tr("Finished") if tournament.complete else tr("Ended early")
    knockout = tournament.format is Format.KNOCKOUT
    matches = [f for f in tournament.fixtures if len(f.teams) == 2 or (knockout and not f.outcome)]
    done = sum(bool(fixture.outcome) for fixture in matches)
    played = tr("{n} of {total} matches decided", n=done, total=len(matches))
    return joined(tr("Paused") if tournament.paused else None, played, by=" · ")


def not_here(absent: Sequence[Player]) -> Message:
    """Says whom a match is waiting for."""
    names = tuple(short_name(person.name) for person in absent)
    return tr("Not at the tables yet: {names}.", names=names)


def champion(tournament: Tournament) -> Node | None:
    """The winners' names, once there are any."""
    if not (teams := tournament.champions):
        return None
    title = tr("First place") if len(teams) == 1 else tr("First place, shared")
    names = [el("b", names_node(team_names(tournament, team))) for team in teams]
    eyebrow = el("span.eyebrow", el("span", "★ ", aria_hidden=True), title)
    return el(".champion", eyebrow, el("", names))


def _line(tournament: Tournament, line: TeamRank, own: bool) -> Node:
    name = names_node(team_names(tournament, line.team))
    note = tr("withdrawn") if line.team in tournament.out else tr("you") if own else None
    return el(
        f"tr.{'own-line' if own else ''}",
        el("td", line.place if any(each.won for each in tournament.standings) else "–"),
        el("th", el(".entry-name", name, note and el("small", note)), scope="row"),
        el("td", el("b", line.won)),
        el("td", line.lost),
        el("td", signed(line.difference)),
    )


def standings_grid(tournament: Tournament, lines: list[TeamRank], own: int | None = None) -> Node:
    """These lines of the standings. `own` is the team to pick out."""
    columns = [
        el("th", el("abbr", "#", title=tr("Position")), scope="col"),
        el("th", tr("Name"), scope="col"),
        el("th", el("abbr", tr("W"), title=tr("Matches won")), scope="col"),
        el("th", el("abbr", tr("L"), title=tr("Matches lost")), scope="col"),
        el("th", el("abbr", "+/−", title=tr("Points won less points lost")), scope="col"),
    ]
    body = [_line(tournament, line, line.team == own) for line in lines]
    head = el("thead", el("tr", columns))
    return el("table.league", head, el("tbody", body), aria_label=tr("Standings"))


def _side(tournament: Tournament, fixture: Fixture, side: int, own: int | None) -> Node:
    team, table = (fixture.home, fixture.away)[side], tournament.table_of(fixture)
    if team is None:
        return el(".bout-side.vacant", tr("Bye") if fixture.outcome else "…")
    won, score = team == fixture.winner, None
    if fixture.played:
        score = fixture.score[side]
    elif table and not (tournament.ended or tournament.called_off(fixture)):
        score = table.standing.score[side]
    knocked = "knocked" if fixture.outcome and not won else ""
    style, tick = f"{knocked}.{'own-line' if team == own else ''}", tr("goes through")
    return side_line(team_names(tournament, team), score, tick if won else None, style)


def bout(tournament: Tournament, fixture: Fixture, own: int | None = None) -> Node:
    """One fixture, with a line for each side."""
    return el(".bout", [_side(tournament, fixture, side, own) for side in (0, 1)])


def bracket(tournament: Tournament, fixtures: Sequence[Fixture], own: int | None = None) -> Node:
    """These fixtures, in a column for each round. `own` is the team to pick out."""
    columns = []
    for round, drawn in groupby(fixtures, key=lambda fixture: fixture.round):
        bouts = [el("li" if f.teams else "li.undrawn", bout(tournament, f, own)) for f in drawn]
        name = round_name(tournament, round)
        columns.append(el(".leg", el("p.eyebrow", name), el("ol", bouts, aria_label=name)))
    return el(".bracket", columns)


def results_title(tournament: Tournament) -> Message:
    return tr("Bracket") if tournament.format is Format.KNOCKOUT else tr("Standings")


def results(tournament: Tournament, own: int | None = None) -> Node:
    """The whole bracket, or all the standings."""
    if tournament.format is Format.KNOCKOUT:
        return bracket(tournament, tournament.fixtures, own)
    table = standings_grid(tournament, tournament.standings, own)
    return el(".stack", table, el("p.fine", _TIE_BREAK))


def _when_it_starts(tournament: Tournament, fixture: Fixture, closed: bool) -> Message:
    if tournament.paused or closed:
        return tr("It goes on when your teacher says.")
    if tournament.called_off(fixture):
        return tr("It was called off. Your teacher decides what happens next.")
    if absent := tournament.absent_from(fixture):
        return not_here(absent)
    return tr("Stay on this page: it starts by itself when everyone is free.")


def _next_rival(tournament: Tournament, team: int, closed: bool) -> Node | None:
    fixture = tournament.next_for.get(team)
    if fixture is None:
        if tournament.over:
            return None
        if tournament.format is Format.KNOCKOUT:
            return el("p", tr("You are out of this one. You can play other matches meanwhile."))
        return el("p", tr("You have played all your matches."))
    rivals = [names_node(team_names(tournament, each)) for each in fixture.teams if each != team]
    return el(
        ".next-rival",
        el("span.label", joined(tr("Next rival"), round_name(tournament, fixture.round), by=" · ")),
        el("b", rivals or tr("The winner of another match")),
        el("span.fine", _when_it_starts(tournament, fixture, closed)),
    )


def _position(tournament: Tournament, team: int) -> Node | None:
    line = next(line for line in tournament.standings if line.team == team)
    if tournament.format is Format.KNOCKOUT or not (line.won or line.lost):
        return None
    place = tr("Your position: {n} of {total}", n=line.place, total=len(tournament.teams))
    tally = tr("{won} won, {lost} lost", won=line.won, lost=line.lost)
    return el("p", el("b", place), " · ", tally)


class TournamentCard:
    """The tournament that a player's room has now, if any. It reads it once, when made."""

    def __init__(self, player: PlayerActions) -> None:
        self._player, self._tournament = player, tournament_for(player)

    def awaits(self, player: str) -> bool:
        """Whether it has another match for someone, and will seat them by itself."""
        return self._tournament is not None and player in self._tournament.awaited

    def enter_tournament(self, tournament: str) -> Message:
        join_tournament(self._player, tournament)
        return tr("You are in the tournament.")

    def draw(self, closed: bool) -> Node | None:
        """`closed` is whether the teacher has closed the tables."""
        tournament, me = self._tournament, self._player.id
        if tournament is None:
            return None
        team, own = tournament.team_of(me), list[Node | None]()
        if team is None and not tournament.over:
            label = tr("Join the tournament")
            join = button(label, self.enter_tournament, tournament.id, style="primary")
            own = [join if tournament.has_room else el("p", TOO_LATE)]
        elif team is not None and any(p.id == me for p in tournament.teams[team].people):
            names = tr("Your team: {names}", names=team_names(tournament, team))
            partners = el("p", names) if tournament.options.seats > 2 else None
            own = [partners, _next_rival(tournament, team, closed), _position(tournament, team)]
        state = joined(FORMATS[tournament.format], progress(tournament), by=" · ")
        everyone = el("summary", results_title(tournament)), results(tournament, team)
        fold, name = el("details", *everyone, data_key="standings"), tr("Tournament")
        body = el("p.eyebrow", state), champion(tournament), own, fold
        return el("section.box.stack.tourney", *body, aria_label=name, data_key="tournament")
