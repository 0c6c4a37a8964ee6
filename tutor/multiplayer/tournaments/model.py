"""A tournament's rules: who meets whom, who goes through, and the standings. Teams count from 0."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from tutor.engine.rules import Score
from tutor.multiplayer.tables.model import Player, SharedTable, TableOptions, TableStatus

# Moves (by seats) and hands for each point of the target, counted between the two simple bots.
_MOVES, _HANDS = {2: 4.8, 4: 6.7, 6: 6.1}, 0.75
# Guesses, as no class has been timed: seconds, and a round's slowest table against its average.
_MOVE_S, _TURBO_MOVE_S, _DEAL_S, _SLOWEST = 6, 4, 4, 1.3


class Format(StrEnum):
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"


class FixtureOutcome(StrEnum):
    PLAYED = "played"
    WALKOVER = "walkover"  # with no winner if both have withdrawn
    BYE = "bye"


class Fixture(NamedTuple):
    """One match of a tournament, from before its teams are known until it is decided."""

    round: int  # from 0, like `number`
    number: int
    home: int | None = None  # None is nobody, or else the winner of a match that is still to come
    away: int | None = None
    table: str | None = None
    outcome: FixtureOutcome | None = None
    winner: int | None = None
    score: Score = (0, 0)

    @property
    def key(self) -> tuple[int, int]:
        return self.round, self.number

    @property
    def teams(self) -> list[int]:
        return [team for team in (self.home, self.away) if team is not None]

    @property
    def played(self) -> bool:
        return self.outcome is FixtureOutcome.PLAYED

    def between(self, home: int, away: int) -> "Fixture":
        return Fixture(self.round, self.number, home, away)

    def reopened(self) -> "Fixture":
        return self._replace(table=None, outcome=None, winner=None)


class TeamRank(NamedTuple):
    """One team's line in the standings. Teams that nothing parts share a place."""

    place: int
    team: int
    won: int
    lost: int
    difference: int
    scored: int


def most_rounds(format: Format, teams: int) -> int:
    """How many rounds it takes to find a winner, or for every team to meet every other."""
    return (teams - 1).bit_length() if format is Format.KNOCKOUT else teams - 1 + teams % 2


def minutes_for(options: TableOptions, rounds: int) -> int:
    """Roughly how long these rounds take, with each as long as its slowest table."""
    move_s = _TURBO_MOVE_S if options.turbo else _MOVE_S
    match_s = options.rules.target * (_MOVES[options.seats] * move_s + _HANDS * _DEAL_S)
    return round(rounds * match_s * _SLOWEST / 60)


def round_robin(teams: int, rounds: int) -> list[Fixture]:
    """Fixtures by the circle method: one place stays, and the others turn. An odd one has a bye."""
    ring: list[int | None] = [*[None] * (teams % 2), *range(teams)]
    fixtures = []
    for round in range(min(rounds, len(ring) - 1)):
        for number in range(len(ring) // 2):
            fixtures.append(Fixture(round, number, ring[-1 - number], ring[number]))
        ring.insert(1, ring.pop())
    return fixtures


def knockout(teams: int) -> list[Fixture]:
    """The fixtures of a bracket. Its byes are all in the first round, and spread over it."""
    rounds, order = most_rounds(Format.KNOCKOUT, teams), [0]
    for _ in range(rounds):
        order = [each for team in order for each in (team, 2 * len(order) - 1 - team)]
    first = [
        Fixture(0, number, home, away if away < teams else None)
        for number, (home, away) in enumerate(zip(order[::2], order[1::2], strict=True))
    ]
    return first + [Fixture(r, n) for r in range(1, rounds) for n in range(len(first) >> r)]


class TournamentSetup(NamedTuple):
    """What a teacher chooses for a new tournament."""

    format: Format
    options: TableOptions
    rounds: int  # the most, of a round robin
    everyone: bool  # or only those who are at the tables

    def teams(self, players: int) -> int:
        """How many teams these players make, with bots in the odd places."""
        return -(-2 * players // self.options.seats)

    def fixtures(self, teams: int) -> list[Fixture]:
        is_knockout = self.format is Format.KNOCKOUT
        return knockout(teams) if is_knockout else round_robin(teams, self.rounds)


def _into_bracket(fixtures: Sequence[Fixture], team: int, out: Collection[int]) -> list[Fixture]:
    onward = {each.number: each for each in fixtures if each.round == 1}
    for each in fixtures:
        if each.round == 0 and each.away is None and each.home not in out:
            after = onward[each.number // 2]
            if not (after.table or after.outcome):
                return [each.between(each.teams[0], team)]
    return []


def _into_rounds(fixtures: Sequence[Fixture], team: int, out: Collection[int]) -> list[Fixture]:
    met, changed = set(out), []
    rested = {each.teams[0] for each in fixtures if len(each.teams) == 1}
    first = max((each.round for each in fixtures if each.table or each.played), default=0)
    for round in range(first, fixtures[-1].round + 1):
        own = [each for each in fixtures if each.round == round]
        spare = Fixture(round, len(own))
        busy = {playing for each in own for playing in each.teams}
        byes = [each for each in own if len(each.teams) == 1]
        idle = [spare._replace(home=late) for late in range(team) if late not in busy]
        if free := next((each for each in (*byes, *idle) if each.home not in met), None):
            changed.append(free.between(free.teams[0], team))
            met.update(free.teams)
            continue
        splits = [
            (each, rival, left)
            for each in own
            if len(each.teams) == 2 and not (each.table or each.outcome)
            for rival, left in (each.teams, each.teams[::-1])
            if rival not in met
        ]
        if splits:
            each, rival, left = min(splits, key=lambda split: split[2] in rested)
            changed += [each.between(rival, team), spare._replace(home=left)]
            met.add(rival)
            rested.add(left)
    return changed


def with_latecomer(
    format: Format, fixtures: Sequence[Fixture], team: int, out: Collection[int]
) -> list[Fixture]:
    """The fixtures that change to let one more team in; none if it is too late.

    It meets whoever has a bye. In a round with none, it takes over from one side of a match that
    has not begun, and that side gets the bye. It is given nothing for the rounds that it missed.
    """
    return (_into_bracket if format is Format.KNOCKOUT else _into_rounds)(fixtures, team, out)


def settled(format: Format, fixtures: Sequence[Fixture], out: Collection[int]) -> list[Fixture]:
    """Decide all that needs no cards: byes, walkovers over those `out`, and winners moving on."""
    known: dict[tuple[int, int], Fixture] = {}
    behind: set[int] = set()  # a bye counts only when its team has got that far
    for each in sorted(fixtures, key=lambda fixture: fixture.key):
        due = len(each.teams) == 2 or behind.isdisjoint(each.teams)
        if format is Format.KNOCKOUT and each.round:
            upper, lower = (known[each.round - 1, 2 * each.number + side] for side in (0, 1))
            each = each._replace(home=upper.winner, away=lower.winner)
            due = bool(upper.outcome and lower.outcome)
        left = [team for team in each.teams if team not in out]
        if due and not (each.outcome or each.table) and len(left) < 2:
            outcome = FixtureOutcome.WALKOVER if len(each.teams) == 2 else FixtureOutcome.BYE
            each = each._replace(outcome=outcome, winner=next(iter(left), None))
        known[each.key] = each
        behind.update(() if each.outcome else each.teams)
    return list(known.values())


def standings(teams: int, fixtures: Sequence[Fixture], out: Collection[int]) -> list[TeamRank]:
    """Rank by wins, then points won less points lost, then points won. Those `out` come last."""
    won, lost, scored, conceded = ([0] * teams for _ in range(4))
    for each in fixtures:
        for side, team in enumerate((each.home, each.away)):
            if each.outcome and team is not None:
                won[team] += team == each.winner
                lost[team] += team != each.winner and each.outcome is not FixtureOutcome.BYE
                scored[team] += each.score[side]
                conceded[team] += each.score[1 - side]
    merit = [(t not in out, won[t], scored[t] - conceded[t], scored[t]) for t in range(teams)]
    return sorted(
        TeamRank(1 + sum(other > own for other in merit), team, won[team], lost[team], *own[2:])
        for team, own in enumerate(merit)
    )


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
        called_off = table and table.status is TableStatus.CALLED_OFF
        if called_off and self.out.intersection(fixture.teams):
            return fixture._replace(table=None)
        if table is None or (side := table.standing.winner) is None:
            return fixture
        # Whoever is left at the table wins by the whole target.
        score, target = table.standing.score, self.options.rules.target
        score = (score[0], target) if side else (target, score[1])
        winner = fixture.teams[side]
        return fixture._replace(outcome=FixtureOutcome.PLAYED, winner=winner, score=score)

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
        entered = ((n, person) for n, team in enumerate(self.teams) for person, _ in team.entrants)
        return next((team for team, person in entered if person and person.id == player), None)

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
        places = ((t, n, each) for t in ahead for n, each in enumerate(self.teams[t].entrants))
        return min(((team, n) for team, n, each in places if each.person is None), default=None)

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
        gone_on = any(each.key == after and (each.table or each.outcome) for each in self.fixtures)
        return self.format is Format.ROUND_ROBIN or not gone_on
