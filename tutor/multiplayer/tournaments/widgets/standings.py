"""A tournament as a student sees it: where they stand, and whom they meet next."""

from tutor.multiplayer.tournaments.model.fixtures import Fixture, Format
from tutor.multiplayer.tournaments.model.tournament import TOO_LATE, Tournament
from tutor.multiplayer.tournaments.widgets.bracket import (
    FORMATS,
    champion,
    names_node,
    not_here,
    progress,
    round_name,
    team_names,
    whole,
    whole_title,
)
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el
from tutor.ui.pieces import button


def awaits(tournament: Tournament | None, player: str) -> bool:
    """Whether it has another match for them, and will seat them by itself."""
    return tournament is not None and player in tournament.awaited


def _own_team(tournament: Tournament, player: str) -> int | None:
    """None for someone who has been withdrawn, too."""
    team = tournament.team_of(player)
    active = team is not None and any(p.id == player for p in tournament.teams[team].people)
    return team if active else None


def _when(tournament: Tournament, fixture: Fixture, closed: bool) -> Message:
    if tournament.paused or closed:
        return tr("It goes on when your teacher says.")
    if tournament.called_off(fixture):
        return tr("It was called off. Your teacher decides what happens next.")
    if absent := tournament.absent_from(fixture):
        return not_here(absent)
    return tr("Stay on this page: it starts by itself when everyone is free.")


def _next(tournament: Tournament, team: int, closed: bool) -> Node | None:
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
        el("span.fine", _when(tournament, fixture, closed)),
    )


def _place(tournament: Tournament, team: int) -> Node | None:
    line = next(line for line in tournament.standings if line.team == team)
    if tournament.format is Format.KNOCKOUT or not (line.won or line.lost):
        return None
    place = tr("Your position: {n} of {total}", n=line.place, total=len(tournament.teams))
    return el(
        "p", el("b", place), " · ", tr("{won} won, {lost} lost", won=line.won, lost=line.lost)
    )


def _way_in(tournament: Tournament) -> Node:
    if not tournament.has_room:
        return el("p", TOO_LATE)
    return button(tr("Join the tournament"), "enter_tournament", tournament.id, "primary")


def standings_node(tournament: Tournament | None, player: str, closed: bool) -> Node | None:
    if tournament is None:
        return None
    team = _own_team(tournament, player)
    pair = team is not None and tournament.options.seats > 2 and team_names(tournament, team)
    late = not tournament.over and tournament.team_of(player) is None
    return el(
        "section.box.stack.tourney",
        el("p.eyebrow", joined(FORMATS[tournament.format], progress(tournament), by=" · ")),
        champion(tournament),
        _way_in(tournament) if late else None,
        el("p", tr("Your team: {names}", names=pair)) if pair else None,
        None if team is None else [_next(tournament, team, closed), _place(tournament, team)],
        el(
            "details",
            el("summary", whole_title(tournament)),
            whole(tournament, tournament.team_of(player)),
            data_key="standings",
        ),
        aria_label=tr("Tournament"),
        data_key="tournament",
    )
