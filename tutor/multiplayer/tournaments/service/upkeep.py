"""Reading a tournament and keeping it going: storing results, and seating matches and latecomers.

A match is seated as soon as it is the next one for both sides and all its players are online and
free, so nobody waits for a whole round to end.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select

from tutor.multiplayer.tables.model import parse_options
from tutor.multiplayer.tables.service import seating, storage
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.storage import IS_OVER, LockedRoom
from tutor.multiplayer.tournaments import model
from tutor.multiplayer.tournaments.model import Fixture, FixtureOutcome, Format, Tournament
from tutor.store.database import Database
from tutor.store.errors import NotFoundError
from tutor.store.models import EntrantRow, FixtureRow, MatchRow, TournamentRow
from tutor.store.session import Condition, Session
from tutor.text.messages import RefusedError, tr

OVER = tr("The tournament is over.")
TOO_LATE = tr("It is too late to join this tournament: no place is left in it.")
IS_RUNNING = TournamentRow.ended_at.is_(None)
REST = timedelta(seconds=15)  # with a result, for whoever has not left it yet
_ON_SHOW = timedelta(hours=12)  # to students, after its end


def _fixture(row: FixtureRow) -> Fixture:
    outcome, (home, away) = FixtureOutcome(row.outcome) if row.outcome else None, row.score
    fixture = Fixture(row.round, row.number, row.home, row.away, row.match_id)
    return fixture._replace(outcome=outcome, winner=row.winner, score=(home, away))


def read_tournament(session: Session, room: str, *where: Condition) -> Tournament | None:
    """The room's latest tournament whose row meets these conditions."""
    query = select(TournamentRow).where(TournamentRow.room_id == room, *where)
    row = session.scalar(query.order_by(TournamentRow.number.desc()).limit(1))
    if row is None:
        return None
    entrants = session.find_all(EntrantRow, EntrantRow.tournament_id == row.id)
    players = storage.read_players(session, [each.player_id for each in entrants if each.player_id])
    teams: dict[int, list[model.Entrant]] = {}
    for each in sorted(entrants, key=lambda each: (each.team, each.place)):
        entrant = model.Entrant(players.get(each.player_id or ""), each.withdrawn)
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
        [model.Team(tuple(team)) for team in teams.values()],
        fixtures,
        {table.id: table for table in storage.read_tables(session, MatchRow.id.in_(seated))},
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
    players = [storage.admit(locked, each).id for each in lineup] + [None] * (size - len(lineup))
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
        values = {EntrantRow.player_id: storage.admit(locked, player).id}
        locked.session.update(EntrantRow, values, *own, EntrantRow.place == place)
    else:
        size = tournament.options.seats // 2
        enter_team(locked, tournament.id, len(tournament.teams), [player], size)
        store_fixtures(locked, tournament.id, tournament.for_a_new_team)
    locked.announce()


def running_rooms(database: Database) -> list[str]:
    with database.reading() as session:
        return list(session.scalars(select(TournamentRow.room_id).where(IS_RUNNING)))


def _starts(
    session: Session, room: str, tournament: Tournament, now: datetime
) -> tuple[list[Fixture], datetime | None]:
    """The fixtures to seat now, and when the players of the next will have rested."""
    ready = tournament.ready
    if not ready or tournament.paused or storage.read_room(session, room).closed:
        return [], None
    last = {each: [p.table or "" for p in tournament.people_in(each)] for each in ready}
    results = storage.read_tables(session, MatchRow.id.in_(set().union(*last.values())), IS_OVER)
    # One that ended far in the future did so before the clock was set back.
    rested = {t.id: t.ended_at + REST for t in results if t.ended_at and t.ended_at < now + REST}
    starts = {each: max(rested.get(table, now) for table in last[each]) for each in ready}
    later = min((at for at in starts.values() if at > now), default=None)
    return [each for each, at in starts.items() if at <= now], later


def carry_on(locked: LockedRoom) -> datetime | None:
    """Do all that is due in this room's tournament. Returns when time alone makes more due."""
    session, room = locked.session, locked.room.id
    if not (tournament := read_running(session, room)):
        return None
    decided = tournament.unstored
    to_seat, wake_at = _starts(session, room, tournament, locked.now)
    seated = [
        each._replace(table=seating.arrange(locked, tournament.options, tournament.chairs(each)).id)
        for each in to_seat
    ]
    store_fixtures(locked, tournament.id, decided + seated)
    if tournament.complete:
        ended = {TournamentRow.ended_at: locked.now}
        session.update(TournamentRow, ended, TournamentRow.id == tournament.id)
    if decided or seated:
        locked.announce()
    return wake_at


def advance(database: Database, room: str, now: datetime) -> datetime | None:
    """`carry_on`, with no lock and no write unless there is something to do."""
    with database.reading() as session:
        if not (tournament := read_running(session, room)):
            return None
        to_seat, wake_at = _starts(session, room, tournament, now)
    if not (tournament.unstored or to_seat):
        return wake_at
    with suppress(NotFoundError), storage.lock_room(database, room, now) as locked:
        return carry_on(locked)
    return None  # the class has just been deleted


def join_tournament(player: PlayerActions, tournament: str) -> None:
    """Let a student who came late into the tournament under way, at their own asking."""
    with player.acting() as (locked, me):
        running = read_running(locked.session, player.room)
        if running is None or running.id != tournament:
            raise RefusedError(OVER)
        enter_late(locked, running, me.id)
        carry_on(locked)
