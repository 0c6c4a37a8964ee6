"""Reading a room's tournament, and storing its teams and fixtures."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from sqlalchemy import select

from tutor.multiplayer.tables.model.options import parse_options
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.rooms import LockedRoom, admit, read_players
from tutor.multiplayer.tables.service.tables import read_tables
from tutor.multiplayer.tournaments.model.fixtures import Fixture, FixtureOutcome, Format
from tutor.multiplayer.tournaments.model.tournament import TOO_LATE, Entrant, Team, Tournament
from tutor.store.models import EntrantRow, FixtureRow, MatchRow, TournamentRow
from tutor.store.session import Condition, Session
from tutor.text.messages import RefusedError

IS_RUNNING = TournamentRow.ended_at.is_(None)
_ON_SHOW = timedelta(hours=12)  # to students, after its end


def _fixture(row: FixtureRow) -> Fixture:
    outcome, score = (
        FixtureOutcome(row.outcome) if row.outcome else None,
        (row.score[0], row.score[1]),
    )
    return Fixture(
        row.round, row.number, row.home, row.away, row.match_id, outcome, row.winner, score
    )


def read_tournament(session: Session, room: str, *where: Condition) -> Tournament | None:
    """The room's latest tournament whose row meets these conditions."""
    query = select(TournamentRow).where(TournamentRow.room_id == room, *where)
    row = session.scalar(query.order_by(TournamentRow.number.desc()).limit(1))
    if row is None:
        return None
    entrants = session.find_all(EntrantRow, EntrantRow.tournament_id == row.id)
    players = read_players(session, [each.player_id for each in entrants if each.player_id])
    teams: dict[int, list[Entrant]] = {}
    for each in sorted(entrants, key=lambda each: (each.team, each.place)):
        entrant = Entrant(players.get(each.player_id or ""), each.withdrawn)
        teams.setdefault(each.team, []).append(entrant)
    stored = session.find_all(FixtureRow, FixtureRow.tournament_id == row.id)
    fixtures = sorted(map(_fixture, stored), key=lambda fixture: fixture.key)
    seated = [each.table for each in fixtures if each.table and not each.outcome]
    return Tournament(
        row.id,
        Format(row.format),
        parse_options(row.options),
        row.paused,
        row.ended_at is not None,
        [Team(tuple(team)) for team in teams.values()],
        fixtures,
        {table.id: table for table in read_tables(session, MatchRow.id.in_(seated))},
    )


def read_running(session: Session, room: str) -> Tournament | None:
    return read_tournament(session, room, IS_RUNNING)


def tournament_for(player: PlayerActions) -> Tournament | None:
    """The tournament that a student is shown: under way, or not long over."""
    recent = TournamentRow.ended_at > player.learner.clock() - _ON_SHOW
    with player.learner.database.reading() as session:
        return read_tournament(session, player.room, IS_RUNNING | recent)


def store_fixtures(locked: LockedRoom, tournament: str, fixtures: Iterable[Fixture]) -> None:
    """Add these fixtures, or replace those with their round and number."""
    sides = FixtureRow.home, FixtureRow.away, FixtureRow.match_id
    for each in fixtures:
        row = FixtureRow(
            tournament_id=tournament,
            round=each.round,
            number=each.number,
            home=each.home,
            away=each.away,
            match_id=each.table,
            outcome=each.outcome and each.outcome.value,
            winner=each.winner,
            score=list(each.score),
        )
        locked.session.upsert(row, *sides, FixtureRow.outcome, FixtureRow.winner, FixtureRow.score)


def enter_team(
    locked: LockedRoom, tournament: str, team: int, lineup: Sequence[str], size: int
) -> None:
    """Add a team of this size, with a bot in each place that is left over."""
    players = [admit(locked, student).id for student in lineup] + [None] * (size - len(lineup))
    rows = (
        EntrantRow(tournament_id=tournament, team=team, place=n, player_id=player, withdrawn=False)
        for n, player in enumerate(players)
    )
    locked.session.insert(*rows)


def enter_late(locked: LockedRoom, tournament: Tournament, player: str) -> None:
    """Add a latecomer in a bot's place, or else as a new team. Follow it with `carry_on`."""
    if tournament.team_of(player) is not None:
        return
    if not tournament.has_room:
        raise RefusedError(TOO_LATE)
    if tournament.bots_place:
        team, place = tournament.bots_place
        own = EntrantRow.tournament_id == tournament.id, EntrantRow.team == team
        values = {EntrantRow.player_id: admit(locked, player).id}
        locked.session.update(EntrantRow, values, *own, EntrantRow.place == place)
    else:
        size = tournament.options.seats // 2
        enter_team(locked, tournament.id, len(tournament.teams), [player], size)
        store_fixtures(locked, tournament.id, tournament.for_a_new_team)
    locked.announce()
