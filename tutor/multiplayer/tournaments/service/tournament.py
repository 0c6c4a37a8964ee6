"""A tournament as everyone may know it, with the latest results worked in."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Row

from tutor.learners.learner import Learner
from tutor.multiplayer.tables.model.options import TableOptions, parse_options
from tutor.multiplayer.tables.service.people import Player, read_people
from tutor.multiplayer.tables.service.table import SharedTable, TableStatus, read_tables
from tutor.multiplayer.tournaments.model.fixtures import (
    Fixture,
    Format,
    Line,
    Outcome,
    settled,
    standings,
    with_latecomer,
)
from tutor.store import models as tables
from tutor.store import rows
from tutor.store.session import Session

_ON_SHOW = timedelta(hours=12)


class Entrant(NamedTuple):
    person: Player | None  # None for an odd place, and for an erased student
    withdrawn: bool


class Team(NamedTuple):
    entrants: tuple[Entrant, ...]

    @property
    def lineup(self) -> list[Player | None]:
        """A bot plays for each None."""
        return [None if withdrawn else person for person, withdrawn in self.entrants]

    @property
    def people(self) -> list[Player]:
        return [person for person in self.lineup if person]


@dataclass(frozen=True)
class Tournament:
    id: str
    format: Format
    options: TableOptions
    paused: bool
    ended: bool
    teams: list[Team]
    stored: list[Fixture]
    tables: dict[str, SharedTable]  # of the fixtures whose result is not stored

    @cached_property
    def out(self) -> set[int]:
        return {number for number, team in enumerate(self.teams) if not team.people}

    def _with_result(self, fixture: Fixture) -> Fixture:
        table = self.tables.get(fixture.table or "")
        if (
            table
            and table.status is TableStatus.CALLED_OFF
            and self.out.intersection(fixture.teams)
        ):
            return fixture._replace(table=None)
        if table is None or (side := table.standing.winner) is None:
            return fixture
        # Whoever is left at the table wins by the whole target.
        score, target = table.standing.score, self.options.rules.target
        score = (score[0], target) if side else (target, score[1])
        return fixture._replace(outcome=Outcome.PLAYED, winner=fixture.teams[side], score=score)

    @cached_property
    def fixtures(self) -> list[Fixture]:
        if self.ended:
            return self.stored
        return settled(self.format, [*map(self._with_result, self.stored)], self.out)

    @property
    def rounds(self) -> int:
        return self.fixtures[-1].round + 1

    @property
    def complete(self) -> bool:
        return all(fixture.outcome for fixture in self.fixtures)

    @property
    def over(self) -> bool:
        return self.ended or self.complete

    @cached_property
    def standings(self) -> list[Line]:
        return standings(len(self.teams), self.fixtures, self.out)

    @property
    def champions(self) -> list[int]:
        """Several if nothing parts them. A knockout that is ended early has none."""
        if self.format is Format.KNOCKOUT:
            return [team for team in [self.fixtures[-1].winner] if team is not None]
        first = [line.team for line in self.standings if line.place == 1 and line.won]
        return first if self.over else []

    def team_of(self, player: str) -> int | None:
        for number, team in enumerate(self.teams):
            if any(person and person.id == player for person, _ in team.entrants):
                return number
        return None

    def absent_from(self, fixture: Fixture) -> list[Player]:
        return [person for person in self.people_in(fixture) if not person.present]

    def people_in(self, fixture: Fixture) -> list[Player]:
        return [person for team in fixture.teams for person in self.teams[team].people]

    def table_of(self, fixture: Fixture) -> SharedTable | None:
        return None if fixture.outcome else self.tables.get(fixture.table or "")

    def called_off(self, fixture: Fixture) -> bool:
        table = self.table_of(fixture)
        return table is not None and table.status is TableStatus.CALLED_OFF

    def _urgency(self, fixture: Fixture) -> tuple[bool, ...]:
        absent = not all(person.present for person in self.people_in(fixture))
        return len(fixture.teams) < 2, self.called_off(fixture), not fixture.table, absent

    @cached_property
    def next_for(self) -> dict[int, Fixture]:
        """By team: its match under way, or else its first against someone who is here."""
        found: dict[int, Fixture] = {}
        pending = [] if self.ended else [each for each in self.fixtures if not each.outcome]
        for fixture in sorted(pending, key=self._urgency):
            for team in fixture.teams:
                found.setdefault(team, fixture)
        return found

    @cached_property
    def bots_place(self) -> tuple[int, int] | None:
        """A team and its place that nobody holds, if it has a match that is still to begin."""
        ahead = {t for f in self.fixtures if not (f.outcome or f.table) for t in f.teams} - self.out
        for team in sorted(ahead):
            for place, entrant in enumerate(self.teams[team].entrants):
                if entrant.person is None:
                    return team, place
        return None

    @cached_property
    def for_a_new_team(self) -> list[Fixture]:
        return with_latecomer(self.format, self.fixtures, len(self.teams), self.out)

    @property
    def has_room(self) -> bool:
        """For one latecomer."""
        return not self.over and bool(self.bots_place or self.for_a_new_team)

    def may_reopen(self, fixture: Fixture) -> bool:
        """One that was called off or given away, unless its winner has played on."""
        unplayed = self.called_off(fixture) or fixture.outcome is Outcome.WALKOVER
        if self.over or not unplayed or self.out.intersection(fixture.teams):
            return False
        after = fixture.round + 1, fixture.number // 2
        return self.format is Format.ROUND_ROBIN or not any(
            each.key == after and (each.table or each.outcome) for each in self.fixtures
        )


def _fixture(row: Row[Any]) -> Fixture:
    result = row.outcome and Outcome(row.outcome), row.winner, tuple(row.score)
    return Fixture(row.round, row.number, row.home, row.away, row.match_id, *result)


def read_tournament(connection: Session, room: str, **where: object) -> Tournament | None:
    """The room's latest."""
    found = rows.find_all(connection, tables.tournaments, room_id=room, **where)
    if not found:
        return None
    row = max(found, key=lambda row: row.number)
    entrants = rows.find_all(connection, tables.entrants, tournament_id=row.id)
    people = read_people(connection, [each.player_id for each in entrants if each.player_id])
    teams: dict[int, list[Entrant]] = {}
    for each in sorted(entrants, key=lambda each: (each.team, each.place)):
        teams.setdefault(each.team, []).append(Entrant(people.get(each.player_id), each.withdrawn))
    listed = rows.find_all(connection, tables.fixtures, tournament_id=row.id)
    fixtures = sorted(map(_fixture, listed), key=lambda fixture: fixture.key)
    seated = [each.table for each in fixtures if each.table and not each.outcome]
    return Tournament(
        row.id,
        Format(row.format),
        parse_options(row.options),
        row.paused,
        row.ended_at is not None,
        [Team(tuple(team)) for team in teams.values()],
        fixtures,
        {table.id: table for table in read_tables(connection, id=seated)},
    )


def current_tournament(learner: Learner, room: str) -> Tournament | None:
    """The one that a student is shown: under way, or not long over."""
    with learner.database.reading() as connection:
        found = rows.find_all(connection, tables.tournaments, room_id=room)
        since = learner.clock() - _ON_SHOW
        shown = any(row.ended_at is None or row.ended_at > since for row in found)
        return read_tournament(connection, room) if shown else None
