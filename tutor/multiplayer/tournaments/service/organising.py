"""What a teacher does to a tournament. Doing any of it twice changes nothing more."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from random import Random
from typing import NamedTuple

from tutor.classroom.classes.service import Classroom, read_students
from tutor.multiplayer.tables.model import Player, Room
from tutor.multiplayer.tables.service import storage
from tutor.multiplayer.tables.service.storage import FAIR_DICE, LockedRoom, lock_room, read_room
from tutor.multiplayer.tournaments.model import Fixture, FixtureOutcome, Tournament, TournamentSetup
from tutor.multiplayer.tournaments.service import upkeep
from tutor.multiplayer.tournaments.service.upkeep import read_tournament, store_fixtures
from tutor.store.errors import NotFoundError, found
from tutor.store.models import EntrantRow, TournamentRow
from tutor.text.messages import RefusedError, tr

_DECIDED = tr("That match has already begun, or been decided.")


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
        tournament = read_tournament(session, room)
        return ClassOverview(read_room(session, room), people, tournament)


@contextmanager
def lock_for_teacher(classroom: Classroom, dice: Random = FAIR_DICE) -> Iterator[LockedRoom]:
    """A class's room, locked. Its tournament catches up with any change before the commit."""
    school = classroom.school
    with lock_room(school.database, classroom.id, school.clock(), dice) as locked:
        yield locked
        upkeep.carry_on(replace(locked, room=read_room(locked.session, classroom.id)))


def start_tournament(
    classroom: Classroom, request: str, setup: TournamentSetup, dice: Random = FAIR_DICE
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
            upkeep.enter_team(locked, key, team, lineup, size)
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
            if not tournament.ended:
                ended = {TournamentRow.ended_at: locked.now}
                locked.session.update(TournamentRow, ended, self._this)

    def give_walkover(self, key: tuple[int, int], winner: int) -> None:
        """Give the fixture with this round and number to one of its teams, unplayed."""
        with self._acting() as (locked, tournament):
            fixture = _find(tournament, key)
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
            fixture = _find(tournament, key)
            if tournament.may_reopen(fixture):
                store_fixtures(locked, self._id, [fixture.reopened()])
            elif fixture.outcome:
                raise RefusedError(_DECIDED)

    def add(self, player: str) -> None:
        with self._acting() as (locked, tournament):
            if player not in self._classroom.student_ids(locked.session):
                raise NotFoundError
            upkeep.enter_late(locked, tournament, player)

    def withdraw(self, player: str) -> None:
        """Put a bot in a student's place. A team with nobody left gives its matches away."""
        self._set_withdrawn(player, True)

    def bring_back(self, player: str) -> None:
        """Undo a withdrawal, and reopen what their team gave away if it can still be played."""
        self._set_withdrawn(player, False)

    def _set_withdrawn(self, player: str, gone: bool) -> None:
        with self._acting() as (locked, tournament):
            team = found(tournament.team_of(player))
            if tournament.over:
                raise RefusedError(upkeep.OVER)
            own = EntrantRow.tournament_id == self._id, EntrantRow.player_id == player
            locked.session.update(EntrantRow, {EntrantRow.withdrawn: gone}, *own)
            returns = team in tournament.out and not gone
            if returns and (now := upkeep.read_running(locked.session, locked.room.id)):
                lost = [f for f in now.fixtures if team in f.teams and f.winner != team]
                again = [fixture.reopened() for fixture in lost if now.may_reopen(fixture)]
                store_fixtures(locked, self._id, again)


def _find(tournament: Tournament, key: tuple[int, int]) -> Fixture:
    return found(next((each for each in tournament.fixtures if each.key == key), None))
