"""A tournament drawn whole: a round robin's standings, or a knockout's bracket."""

from collections.abc import Sequence

from tutor.multiplayer.tables.model.table import Player
from tutor.multiplayer.tables.widgets import names_node
from tutor.multiplayer.tournaments.model.fixtures import Decision, Fixture, Format, Rank
from tutor.multiplayer.tournaments.model.tournament import Tournament
from tutor.text.messages import Message, joined, signed, tr
from tutor.text.names import short_name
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
        return tuple(short_name(person.name) for person, _ in entrants if person) or (
            tr("Former student"),
        )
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
    names = tuple(short_name(person.name) for person in absent)
    return tr("Not at the tables yet: {names}.", names=names)


def champion(tournament: Tournament) -> Node | None:
    """The winners' names, once there are any."""
    if not (teams := tournament.champions):
        return None
    title = tr("First place") if len(teams) == 1 else tr("First place, shared")
    names = [el("b", names_node(team_names(tournament, team))) for team in teams]
    return el(
        ".champion", el("span.eyebrow", el("span", "★ ", aria_hidden=True), title), el("", names)
    )


def _line(tournament: Tournament, line: Rank, own: bool) -> Node:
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


def standings_grid(tournament: Tournament, lines: Sequence[Rank], own: int | None = None) -> Node:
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


def _entry(tournament: Tournament, fixture: Fixture, side: int, own: int | None) -> Node:
    team, table = (fixture.home, fixture.away)[side], tournament.table_of(fixture)
    if team is None:
        return el(".bout-side.vacant", tr("Bye") if fixture.outcome else "…")
    won, score = team == fixture.winner, None
    if fixture.outcome is Decision.PLAYED:
        score = fixture.score[side]
    elif table and not (tournament.ended or tournament.called_off(fixture)):
        score = table.standing.score[side]
    style = "through" if won else "knocked" if fixture.outcome else ""
    return el(
        f".bout-side.{style}.{'own-line' if team == own else ''}",
        names_node(team_names(tournament, team)),
        won and el("span", "✓", role="img", aria_label=tr("goes through")),
        None if score is None else el("b", score),
    )


def bout(tournament: Tournament, fixture: Fixture, own: int | None = None) -> Node:
    """One fixture, with a line for each side."""
    return el(".bout", [_entry(tournament, fixture, side, own) for side in (0, 1)])


def bracket(tournament: Tournament, fixtures: Sequence[Fixture], own: int | None = None) -> Node:
    """These fixtures, in a column for each round. `own` is the team to pick out."""
    columns = []
    for round in sorted({fixture.round for fixture in fixtures}):
        bouts = [
            el(f"li.{'' if fixture.teams else 'undrawn'}", bout(tournament, fixture, own))
            for fixture in fixtures
            if fixture.round == round
        ]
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
