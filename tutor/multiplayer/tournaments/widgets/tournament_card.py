"""A tournament as a student sees it: where they stand, and whom they meet next."""

from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets import names_node
from tutor.multiplayer.tournaments.model.fixtures import Fixture, Format
from tutor.multiplayer.tournaments.model.tournament import TOO_LATE, Tournament
from tutor.multiplayer.tournaments.service.storage import tournament_for
from tutor.multiplayer.tournaments.service.upkeep import join_tournament
from tutor.multiplayer.tournaments.widgets.standings_and_bracket import (
    FORMATS,
    champion,
    not_here,
    progress,
    results,
    results_title,
    round_name,
    team_names,
)
from tutor.text.messages import Message, joined, tr
from tutor.ui.controls import button
from tutor.ui.html import Node, el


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

    def _way_in(self, tournament: Tournament) -> Node:
        if not tournament.has_room:
            return el("p", TOO_LATE)
        label = tr("Join the tournament")
        return button(label, self.enter_tournament, tournament.id, style="primary")

    def draw(self, closed: bool) -> Node | None:
        """`closed` is whether the teacher has closed the tables."""
        tournament, me = self._tournament, self._player.id
        if tournament is None:
            return None
        team, own = tournament.team_of(me), list[Node | None]()
        if team is None and not tournament.over:
            own = [self._way_in(tournament)]
        elif team is not None and any(p.id == me for p in tournament.teams[team].people):
            names = tr("Your team: {names}", names=team_names(tournament, team))
            partners = el("p", names) if tournament.options.seats > 2 else None
            own = [partners, _next(tournament, team, closed), _place(tournament, team)]
        everyone = el("summary", results_title(tournament)), results(tournament, team)
        return el(
            "section.box.stack.tourney",
            el("p.eyebrow", joined(FORMATS[tournament.format], progress(tournament), by=" · ")),
            champion(tournament),
            own,
            el("details", *everyone, data_key="standings"),
            aria_label=tr("Tournament"),
            data_key="tournament",
        )
