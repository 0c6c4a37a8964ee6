"""Storing a tournament, keeping it going, and its teacher's decisions, each safe to repeat.

A match is seated as soon as it is the next one for both sides and all its players are online and
free, so nobody waits for a whole round to end.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import NamedTuple

from sqlalchemy import select

from tutor.classroom.classes.service import Classroom, read_students
from tutor.multiplayer.tables.model import Player, Room, parse_options
from tutor.multiplayer.tables.service import storage
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.seating import FAIR_DICE, LockedRoom, lock_room
from tutor.multiplayer.tournaments import model
from tutor.multiplayer.tournaments.model import Entrant, Fixture, FixtureOutcome, Tournament
from tutor.store.database import Database
from tutor.store.errors import NotFoundError, found
from tutor.store.models import EntrantRow, FixtureRow, MatchRow, TournamentRow
from tutor.store.session import Condition, Session
from tutor.text.messages import RefusedError, tr

OVER = tr("The tournament is over.")
TOO_LATE = tr("It is too late to join this tournament: no place is left in it.")
IS_RUNNING = TournamentRow.ended_at.is_(None)
_ON_SHOW = timedelta(hours=12)  # to students, after its end
REST = timedelta(seconds=15)  # with a result, for whoever has not left it yet
_DECIDED = tr("That match has already begun, or been decided.")


def _fixture(row: FixtureRow) -> Fixture:
    outcome = FixtureOutcome(row.outcome) if row.outcome else None
    result = outcome, row.winner, (row.score[0], row.score[1])
    return Fixture(row.round, row.number, row.home, row.away, row.match_id, *result)


def read_tournament(session: Session, room: str, *where: Condition) -> Tournament | None:
    """The room's latest tournament whose row meets these conditions."""
    query = select(TournamentRow).where(TournamentRow.room_id == room, *where)
    row = session.scalar(query.order_by(TournamentRow.number.desc()).limit(1))
    if row is None:
        return None
    entrants = session.find_all(EntrantRow, EntrantRow.tournament_id == row.id)
    players = storage.read_players(session, [each.player_id for each in entrants if each.player_id])
    places = defaultdict[int, list[Entrant]](list)
    for each in sorted(entrants, key=lambda each: (each.team, each.place)):
        places[each.team].append(Entrant(players.get(each.player_id or ""), each.withdrawn))
    stored = session.find_all(FixtureRow, FixtureRow.tournament_id == row.id)
    fixtures = sorted(map(_fixture, stored), key=lambda fixture: fixture.key)
    seated = [each.table for each in fixtures if each.table and not each.outcome]
    tables = {table.id: table for table in storage.read_tables(session, MatchRow.id.in_(seated))}
    teams = [model.Team(tuple(team)) for team in places.values()]
    setup, ended = (model.Format(row.format), parse_options(row.options)), row.ended_at is not None
    return Tournament(row.id, *setup, row.paused, ended, teams, fixtures, tables)


def read_running(session: Session, room: str) -> Tournament | None:
    """The room's tournament that has not ended, if it has one."""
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


def _enter_team(
    locked: LockedRoom, tournament: str, team: int, lineup: Sequence[str], size: int
) -> None:
    """Add a team of this size, with a bot in each place that is left over."""
    players = [locked.admit(student).id for student in lineup] + [None] * (size - len(lineup))
    entrant = partial(EntrantRow, tournament_id=tournament, team=team, withdrawn=False)
    locked.session.insert(*(entrant(place=n, player_id=each) for n, each in enumerate(players)))


def _enter_late(locked: LockedRoom, tournament: Tournament, player: str) -> None:
    """Add a latecomer in a bot's place, or else as a new team. Follow it with `carry_on`."""
    if tournament.team_of(player) is not None:
        return
    if not tournament.has_room:
        raise RefusedError(TOO_LATE)
    if tournament.bots_place:
        team, place = tournament.bots_place
        own = EntrantRow.tournament_id == tournament.id, EntrantRow.team == team
        values = {EntrantRow.player_id: locked.admit(player).id}
        locked.session.update(EntrantRow, values, *own, EntrantRow.place == place)
    else:
        size = tournament.options.seats // 2
        _enter_team(locked, tournament.id, len(tournament.teams), [player], size)
        store_fixtures(locked, tournament.id, tournament.for_a_new_team)
    locked.announce()


def running_rooms(database: Database) -> list[str]:
    """The rooms that have a tournament under way."""
    with database.reading() as session:
        return list(session.scalars(select(TournamentRow.room_id).where(IS_RUNNING)))


def _starts(
    session: Session, room: str, tournament: Tournament, now: datetime
) -> dict[Fixture, datetime]:
    """When each fixture that is ready may be seated: once its players have seen their result."""
    ready = tournament.ready
    if not ready or tournament.paused or storage.read_room(session, room).closed:
        return {}
    last = {each: [p.table or "" for p in tournament.people_in(each)] for each in ready}
    just_played = MatchRow.id.in_(set().union(*last.values()))
    results = storage.read_tables(session, just_played, storage.IS_OVER)
    # One that ended far in the future did so before the clock was set back.
    rested = {t.id: t.ended_at + REST for t in results if t.ended_at and t.ended_at < now + REST}
    return {each: max(rested.get(table, now) for table in last[each]) for each in ready}


def carry_on(locked: LockedRoom) -> datetime | None:
    """Do all that is due in this room's tournament. Returns when time alone makes more due."""
    session, room, now = locked.session, locked.room.id, locked.now
    if not (tournament := read_running(session, room)):
        return None
    starts, changed = _starts(session, room, tournament, now), tournament.unstored
    for fixture in (fixture for fixture, at in starts.items() if at <= now):
        table = locked.arrange(tournament.options, tournament.chairs(fixture))
        changed.append(fixture._replace(table=table.id))
    store_fixtures(locked, tournament.id, changed)
    if tournament.complete:
        _end(locked, tournament)
    if changed:
        locked.announce()
    return min((at for at in starts.values() if at > now), default=None)


def _end(locked: LockedRoom, tournament: Tournament) -> None:
    ended = {TournamentRow.ended_at: locked.now}
    locked.session.update(TournamentRow, ended, TournamentRow.id == tournament.id, IS_RUNNING)


def advance(database: Database, room: str, now: datetime) -> datetime | None:
    """`carry_on`, with no lock and no write unless there is something to do."""
    with database.reading() as session:
        if not (tournament := read_running(session, room)):
            return None
        first = min(_starts(session, room, tournament, now).values(), default=None)
    if not tournament.unstored and (first is None or first > now):
        return first
    with suppress(NotFoundError), lock_room(database, room, now) as locked:
        return carry_on(locked)
    return None  # the class has just been deleted


def join_tournament(player: PlayerActions, tournament: str) -> None:
    """Let a student who came late into the tournament under way, at their own asking."""
    with player.acting() as (locked, me):
        running = read_running(locked.session, player.room)
        if running is None or running.id != tournament:
            raise RefusedError(OVER)
        _enter_late(locked, running, me.id)
        carry_on(locked)


class ClassOverview(NamedTuple):
    """A class's room as its teacher sees it."""

    room: Room
    people: list[Player]  # the whole class, in the order of a register
    tournament: Tournament | None  # the latest


def read_overview(classroom: Classroom) -> ClassOverview:
    room = classroom.id
    with classroom.school.database.reading() as session:
        students = read_students(session, classroom)
        known = storage.read_players(session, [student.id for student in students])
        people = [known.get(s.id, Player(s.id, s.person.shown, room)) for s in students]
        return ClassOverview(
            storage.read_room(session, room), people, read_tournament(session, room)
        )


@contextmanager
def lock_for_teacher(classroom: Classroom, dice: Random = FAIR_DICE) -> Iterator[LockedRoom]:
    """A class's room, locked. Its tournament catches up with any change before the commit."""
    school = classroom.school
    with lock_room(school.database, classroom.id, school.clock(), dice) as locked:
        yield locked
        carry_on(locked)


def start_tournament(
    classroom: Classroom, request: str, setup: model.TournamentSetup, dice: Random = FAIR_DICE
) -> None:
    """Draw partners and rivals by lot, and begin. The same `request` again starts no other."""
    key = classroom.school.derive("tournament", f"{classroom.id}/{request}")[:16]
    with lock_for_teacher(classroom, dice) as locked:
        session, size = locked.session, setup.options.seats // 2
        earlier = session.find_all(TournamentRow, TournamentRow.room_id == classroom.id)
        if any(row.id == key for row in earlier):
            return
        if any(row.ended_at is None for row in earlier):
            raise RefusedError(tr("End the tournament under way first."))
        here = [player.id for player in storage.players_online(session, classroom.id)]
        players = sorted(classroom.student_ids(session)) if setup.everyone else here
        if (teams := setup.teams(len(players))) < 2:
            raise RefusedError(tr("This tournament takes at least {n} students.", n=size + 1))
        row = TournamentRow(
            id=key,
            room_id=classroom.id,
            number=len(earlier),
            format=setup.format.value,
            options=asdict(setup.options),
            paused=False,
            created_at=locked.now,
        )
        session.insert(row)
        drawn = dice.sample(players, len(players))
        lineups = [drawn[first : first + size] for first in range(0, len(drawn), size)]
        dice.shuffle(lineups)  # or the one with a bot would never get a bye
        for team, lineup in enumerate(lineups):
            _enter_team(locked, key, team, lineup, size)
        store_fixtures(locked, key, setup.fixtures(teams))
        locked.announce()


class Organiser:
    """A teacher's decisions about one tournament, so a page left open cannot act on the next."""

    def __init__(self, classroom: Classroom, tournament: str) -> None:
        self._classroom, self._id = classroom, tournament
        self._this = TournamentRow.id == tournament

    @contextmanager
    def _acting(self) -> Iterator[tuple[LockedRoom, Tournament]]:
        with lock_for_teacher(self._classroom) as locked:
            tournament = found(read_tournament(locked.session, locked.room.id, self._this))
            store_fixtures(locked, self._id, tournament.unstored)
            yield locked, tournament
            locked.announce()

    def pause(self, paused: bool) -> None:
        """Stop or resume the seating of matches. Those under way are played out, and count."""
        with self._acting() as (locked, _):
            locked.session.update(TournamentRow, {TournamentRow.paused: paused}, self._this)

    def end(self) -> None:
        """End it as it stands. Matches under way are played out, and do not count."""
        with self._acting() as (locked, tournament):
            _end(locked, tournament)

    def give_walkover(self, key: tuple[int, int], winner: int) -> None:
        """Give the fixture with this round and number to one of its teams, unplayed."""
        with self._acting() as (locked, tournament):
            fixture = found(next((f for f in tournament.fixtures if f.key == key), None))
            if winner not in fixture.teams or len(fixture.teams) < 2:
                raise NotFoundError
            if fixture.winner == winner:
                return
            under_way = fixture.table and not tournament.called_off(fixture)
            if fixture.outcome or under_way or tournament.ended:
                raise RefusedError(_DECIDED)
            given = fixture._replace(table=None, outcome=FixtureOutcome.WALKOVER, winner=winner)
            store_fixtures(locked, self._id, [given])

    def replay(self, key: tuple[int, int]) -> None:
        """Have a fixture played after all, that was called off or given as a walkover."""
        with self._acting() as (locked, tournament):
            fixture = found(next((f for f in tournament.fixtures if f.key == key), None))
            if tournament.may_reopen(fixture):
                store_fixtures(locked, self._id, [fixture.reopened()])
            elif fixture.outcome:
                raise RefusedError(_DECIDED)

    def add(self, player: str) -> None:
        with self._acting() as (locked, tournament):
            if player not in self._classroom.student_ids(locked.session):
                raise NotFoundError
            _enter_late(locked, tournament, player)

    def withdraw(self, player: str, undo: bool = False) -> None:
        """Put a bot in a student's place. A team with nobody left gives its matches away."""
        with self._acting() as (locked, tournament):
            session, team = locked.session, found(tournament.team_of(player))
            if tournament.over:
                raise RefusedError(OVER)
            own = EntrantRow.tournament_id == self._id, EntrantRow.player_id == player
            session.update(EntrantRow, {EntrantRow.withdrawn: not undo}, *own)
            # A team that is back gets to play what it gave away, if that can still be played.
            if undo and team in tournament.out and (now := read_running(session, locked.room.id)):
                lost = [f for f in now.fixtures if team in f.teams and f.winner != team]
                store_fixtures(locked, self._id, [f.reopened() for f in lost if now.may_reopen(f)])
