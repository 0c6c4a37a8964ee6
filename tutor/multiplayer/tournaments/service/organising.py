"""What a teacher does to a tournament. Doing any of it twice changes nothing more."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from tutor.classroom.classes.service.classes import Classroom
from tutor.learners import feeds
from tutor.learners.errors import NotFoundError, RefusedError
from tutor.multiplayer.lobby.service.teacher_controls import directing
from tutor.multiplayer.tables.model.options import TableOptions, format_options
from tutor.multiplayer.tables.service.people import people_online
from tutor.multiplayer.tables.service.room import FAIR_DICE, LockedRoom
from tutor.multiplayer.tournaments.model.fixtures import (
    Fixture,
    Format,
    Outcome,
    knockout,
    round_robin,
)
from tutor.multiplayer.tournaments.service.tournament import Tournament, read_tournament
from tutor.multiplayer.tournaments.service.tournaments import (
    enter_late,
    enter_team,
    read_running,
    store_fixtures,
)
from tutor.store import models, rows
from tutor.text.messages import tr

_DECIDED = tr("That match has already begun, or been decided.")


class Entry(NamedTuple):
    format: Format
    options: TableOptions
    rounds: int  # the most, of a round robin
    everyone: bool  # or only those who are at the tables


def count_teams(players: int, options: TableOptions) -> int:
    return -(-2 * players // options.seats)


def _enter(hall: LockedRoom, tournament: str, players: list[str], options: TableOptions) -> None:
    size, drawn = options.seats // 2, hall.dice.sample(players, len(players))
    lineups = [drawn[first : first + size] for first in range(0, len(drawn), size)]
    hall.dice.shuffle(lineups)  # or the one with a bot would never get a bye
    for team, lineup in enumerate(lineups):
        enter_team(hall, tournament, team, lineup, size)


def start_tournament(room: Classroom, request: str, entry: Entry, dice: Random = FAIR_DICE) -> None:
    """Partners and rivals are drawn by lot. The same `request` again starts no other."""
    key = room.school.derive("tournament", f"{room.id}/{request}")[:16]
    with directing(room, dice) as hall:
        connection = hall.connection
        earlier = rows.find_all(connection, models.tournaments, room_id=room.id)
        if any(row.id == key for row in earlier):
            return
        if any(row.ended_at is None for row in earlier):
            raise RefusedError(tr("End the tournament under way first."))
        here = [person.id for person in people_online(connection, room.id)]
        players = sorted(room.student_ids(connection)) if entry.everyone else here
        teams = count_teams(len(players), entry.options)
        if teams < 2:
            least = entry.options.seats // 2 + 1
            raise RefusedError(tr("This tournament takes at least {n} students.", n=least))
        row = {
            "id": key,
            "room_id": room.id,
            "number": len(earlier),
            "format": entry.format.value,
            "options": format_options(entry.options),
            "paused": False,
            "created_at": hall.now,
        }
        rows.add(connection, models.tournaments, row)
        _enter(hall, key, players, entry.options)
        knock = entry.format is Format.KNOCKOUT
        store_fixtures(hall, key, knockout(teams) if knock else round_robin(teams, entry.rounds))
        feeds.announce(connection, [feeds.ROOM + room.id])


class Organiser:
    """Of one tournament, so that a page left open cannot act on the next."""

    def __init__(self, room: Classroom, tournament: str) -> None:
        self._room, self._id = room, tournament

    @contextmanager
    def _acting(self) -> Iterator[tuple[LockedRoom, Tournament]]:
        with directing(self._room) as hall:
            found = read_tournament(hall.connection, self._room.id, id=self._id)
            if found is None:
                raise NotFoundError
            store_fixtures(hall, found.id, set(found.fixtures) - set(found.stored))
            yield hall, found
            feeds.announce(hall.connection, [feeds.ROOM + self._room.id])

    def pause(self, paused: bool) -> None:
        """Matches under way are played out, and count."""
        with self._acting() as (hall, _):
            rows.change(hall.connection, models.tournaments, {"paused": paused}, id=self._id)

    def end(self) -> None:
        """As it stands. Matches under way are played out, and do not count."""
        with self._acting() as (hall, _):
            ended = {"ended_at": hall.now}
            rows.change(hall.connection, models.tournaments, ended, id=self._id, ended_at=None)

    def give_walkover(self, key: tuple[int, int], winner: int) -> None:
        with self._acting() as (hall, tournament):
            fixture = _find(tournament, key)
            if winner not in fixture.teams or len(fixture.teams) < 2:
                raise NotFoundError
            if fixture.winner == winner:
                return
            under_way = fixture.table and not tournament.called_off(fixture)
            if fixture.outcome or under_way or tournament.ended:
                raise RefusedError(_DECIDED)
            given = fixture._replace(table=None, outcome=Outcome.WALKOVER, winner=winner)
            store_fixtures(hall, self._id, [given])

    def replay(self, key: tuple[int, int]) -> None:
        """One that was called off, or given as a walkover."""
        with self._acting() as (hall, tournament):
            fixture = _find(tournament, key)
            if tournament.may_reopen(fixture):
                store_fixtures(hall, self._id, [_reopened(fixture)])
            elif fixture.outcome:
                raise RefusedError(_DECIDED)

    def add(self, player: str) -> None:
        with self._acting() as (hall, tournament):
            if player not in self._room.student_ids(hall.connection):
                raise NotFoundError
            enter_late(hall, tournament, player)

    def withdraw(self, player: str) -> None:
        """A bot joins their partner. A team with nobody left gives away the rest of its matches."""
        with self._acting() as (hall, tournament):
            self._set_withdrawn(hall, tournament, player, True)

    def bring_back(self, player: str) -> None:
        """With the matches that their team gave away, where those can still be played."""
        with self._acting() as (hall, tournament):
            team = self._set_withdrawn(hall, tournament, player, False)
            if team in tournament.out and (now := read_running(hall.connection, self._room.id)):
                lost = [f for f in now.fixtures if team in f.teams and f.winner != team]
                store_fixtures(hall, self._id, [_reopened(f) for f in lost if now.may_reopen(f)])

    def _set_withdrawn(
        self, hall: LockedRoom, tournament: Tournament, player: str, gone: bool
    ) -> int:
        team = tournament.team_of(player)
        if team is None:
            raise NotFoundError
        if tournament.over:
            raise RefusedError(tr("The tournament is over."))
        own = {"tournament_id": self._id, "player_id": player}
        rows.change(hall.connection, models.entrants, {"withdrawn": gone}, **own)
        return team


def _find(tournament: Tournament, key: tuple[int, int]) -> Fixture:
    for fixture in tournament.fixtures:
        if fixture.key == key:
            return fixture
    raise NotFoundError


def _reopened(fixture: Fixture) -> Fixture:
    return fixture._replace(table=None, outcome=None, winner=None)
