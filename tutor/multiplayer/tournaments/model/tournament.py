"""A tournament as everyone may know it, with the latest results worked in."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tutor.multiplayer.tables.model.options import TableOptions
from tutor.multiplayer.tables.model.table import Player, SharedTable, TableStatus
from tutor.multiplayer.tournaments.model.fixtures import (
    Fixture,
    FixtureOutcome,
    Format,
    TeamRank,
    settled,
    standings,
    with_latecomer,
)
from tutor.text.messages import tr

OVER = tr("The tournament is over.")
TOO_LATE = tr("It is too late to join this tournament: no place is left in it.")


class Entrant(NamedTuple):
    person: Player | None  # None for an odd place, and for an erased student
    withdrawn: bool


class Team(NamedTuple):
    """One, two or three players, who stay together for the whole tournament."""

    entrants: tuple[Entrant, ...]

    @property
    def lineup(self) -> list[Player | None]:
        """Who plays in each place; a bot, for None."""
        return [None if withdrawn else person for person, withdrawn in self.entrants]

    @property
    def people(self) -> list[Player]:
        return [person for person in self.lineup if person]


@dataclass(frozen=True)
class Tournament:
    """The stored teams and fixtures, and all that follows from them and from their tables."""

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
        """The teams with nobody left in them."""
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
        return fixture._replace(
            outcome=FixtureOutcome.PLAYED, winner=fixture.teams[side], score=score
        )

    @cached_property
    def fixtures(self) -> list[Fixture]:
        """As stored, with the results, byes and walkovers that have come about since."""
        if self.ended:
            return self.stored
        return settled(self.format, [*map(self._with_result, self.stored)], self.out)

    @property
    def unstored(self) -> list[Fixture]:
        """The fixtures that have changed since they were stored."""
        stored = set(self.stored)
        return [fixture for fixture in self.fixtures if fixture not in stored]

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
    def standings(self) -> list[TeamRank]:
        return standings(len(self.teams), self.fixtures, self.out)

    @property
    def champions(self) -> list[int]:
        """The winners: several if nothing parts them, and none of a knockout that was cut short."""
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

    def chairs(self, fixture: Fixture) -> list[str | None]:
        """Who sits in each chair of a fixture's table; a bot, for None."""
        facing = zip(*(self.teams[team].lineup for team in fixture.teams), strict=True)
        return [person.id if person else None for two in facing for person in two]

    def table_of(self, fixture: Fixture) -> SharedTable | None:
        return None if fixture.outcome else self.tables.get(fixture.table or "")

    def called_off(self, fixture: Fixture) -> bool:
        table = self.table_of(fixture)
        return table is not None and table.status is TableStatus.CALLED_OFF

    def held_up(self, closed: bool) -> list[Fixture]:
        """The fixtures that wait for the teacher: called off, or short of someone.

        Of the second kind only each team's first is given, or one absence would fill a page, and
        none while the tables are `closed` or the tournament is paused.
        """
        found, listed = [], set[int]()
        for each in self.fixtures:
            due = len(each.teams) == 2 and not (each.outcome or each.table or closed or self.paused)
            short = due and listed.isdisjoint(each.teams) and self.absent_from(each)
            if short or self.called_off(each):
                found.append(each)
                listed.update(each.teams)
        return found

    def _urgency(self, fixture: Fixture) -> tuple[bool, ...]:
        absent = bool(self.absent_from(fixture))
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
    def awaited(self) -> set[str]:
        """The players who have another match, at which they will be seated without asking."""
        teams = () if self.paused else self.next_for
        return {person.id for team in teams for person in self.teams[team].people}

    @property
    def ready(self) -> list[Fixture]:
        """The unseated fixtures that are next for both sides, with everyone online and free."""
        return [
            each
            for team, each in self.next_for.items()
            if team == each.home and each.away is not None and self.next_for[each.away] == each
            if not each.table and (people := self.people_in(each))
            if all(person.online and not person.playing for person in people)
        ]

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
        """The fixtures that would change to let one more team in."""
        return with_latecomer(self.format, self.fixtures, len(self.teams), self.out)

    @property
    def has_room(self) -> bool:
        return not self.over and bool(self.bots_place or self.for_a_new_team)

    def may_reopen(self, fixture: Fixture) -> bool:
        """Whether one called off or given away can be played: not once its winner has gone on."""
        unplayed = self.called_off(fixture) or fixture.outcome is FixtureOutcome.WALKOVER
        if self.over or not unplayed or self.out.intersection(fixture.teams):
            return False
        after = fixture.round + 1, fixture.number // 2
        return self.format is Format.ROUND_ROBIN or not any(
            each.key == after and (each.table or each.outcome) for each in self.fixtures
        )
