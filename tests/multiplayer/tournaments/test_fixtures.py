"""Who meets whom, who goes through, and who comes first."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.engine import Rules
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.tournaments.model import (
    Fixture,
    FixtureOutcome,
    Format,
    knockout,
    minutes_for,
    most_rounds,
    round_robin,
    settled,
    standings,
    with_latecomer,
)


def play_out(format, fixtures, dice, leaving=()):
    """In any order, with those `leaving` withdrawn one by one along the way."""
    out, leaving = set(), list(leaving)
    while True:
        fixtures = settled(format, fixtures, out)
        assert settled(format, fixtures, out) == fixtures
        ready = [f for f in fixtures if len(f.teams) == 2 and not f.outcome]
        if not ready:
            return fixtures, out
        assert all(out.isdisjoint(fixture.teams) for fixture in ready)
        if leaving and dice.random() < 0.4:
            out.add(leaving.pop())
            continue
        one, side = dice.choice(ready), dice.randrange(2)
        score = (dice.randrange(12), 12) if side else (12, dice.randrange(12))
        played = one._replace(outcome=FixtureOutcome.PLAYED, winner=one.teams[side], score=score)
        fixtures = [played if fixture == one else fixture for fixture in fixtures]


def test_a_round_robin_meets_everyone_once_and_can_be_cut_short():
    for teams in range(2, 34):
        fixtures, rounds = round_robin(teams, 99), most_rounds(Format.ROUND_ROBIN, teams)
        met = sorted(tuple(sorted(f.teams)) for f in fixtures if len(f.teams) == 2)
        assert met == list(combinations(range(teams), 2))
        for round in range(rounds):
            seen = [team for f in fixtures if f.round == round for team in f.teams]
            assert sorted(seen) == list(range(teams))
        byes = sorted(f.teams[0] for f in fixtures if len(f.teams) == 1)
        assert byes == list(range(teams)) * (teams % 2)
        assert round_robin(teams, 3) == [f for f in fixtures if f.round < 3]


@settings(max_examples=15)
@given(st.integers(2, 33), st.randoms(use_true_random=True))
def test_in_a_knockout_all_but_one_lose_once(teams, dice):
    fixtures, _ = play_out(Format.KNOCKOUT, knockout(teams), dice)
    losers = [team for f in fixtures for team in f.teams if team != f.winner]
    assert sorted([*losers, fixtures[-1].winner]) == list(range(teams))
    assert {f.round for f in fixtures if f.outcome is FixtureOutcome.BYE} <= {0}
    assert fixtures[-1].round + 1 == most_rounds(Format.KNOCKOUT, teams)


@settings(max_examples=30)
@given(st.sampled_from(Format), st.integers(2, 12), st.randoms(use_true_random=True))
def test_whoever_leaves_a_tournament_comes_to_an_end(format, teams, dice):
    drawn = knockout(teams) if format is Format.KNOCKOUT else round_robin(teams, 4)
    leaving = dice.sample(range(teams), dice.randint(0, teams))
    fixtures, out = play_out(format, drawn, dice, leaving)
    assert all(f.outcome and f.winner in (None, *f.teams) for f in fixtures)
    lines, wins = standings(teams, fixtures, out), Counter(f.winner for f in fixtures)
    assert {line.team: line.won for line in lines} == {team: wins[team] for team in range(teams)}
    assert sum(line.difference for line in lines) == 0
    assert {line.team for line in lines[teams - len(out) :]} == out


def test_a_bye_counts_only_once_its_round_is_reached():
    fixtures = settled(Format.ROUND_ROBIN, round_robin(5, 5), ())
    assert [(f.round, f.outcome) for f in fixtures if f.outcome] == [(0, FixtureOutcome.BYE)]


@pytest.mark.parametrize(
    ("results", "places"),
    [
        ([(0, 1, 12, 11), (2, 3, 12, 3)], [(1, 2), (2, 0), (3, 1), (4, 3)]),
        ([(0, 1, 12, 5), (2, 3, 12, 5)], [(1, 0), (1, 2), (3, 1), (3, 3)]),
        ([(0, 1, 12, 5), (2, 3, 15, 8)], [(1, 2), (2, 0), (3, 3), (4, 1)]),
        ([(0, 1, 12, 11), (0, 2, 12, 11), (3, 2, 12, 0)], [(1, 0), (2, 3), (3, 1), (4, 2)]),
    ],
)
def test_wins_come_first_then_the_difference_then_the_points(results, places):
    fixtures = [
        Fixture(0, 0, a, b, None, FixtureOutcome.PLAYED, a, (x, y)) for a, b, x, y in results
    ]
    assert [line[:2] for line in standings(4, fixtures, ())] == places


def test_the_usual_round_robin_fits_a_lesson():
    short = TableOptions(rules=Rules(target=12))
    assert minutes_for(short, 4) < 40 < minutes_for(TableOptions(), 4)


@settings(max_examples=60)
@given(st.sampled_from(Format), st.integers(2, 20), st.integers(1, 4), st.randoms())
def test_latecomers_undo_no_match_and_nobody_meets_twice(format, teams, late, dice):
    fixtures = knockout(teams) if format is Format.KNOCKOUT else round_robin(teams, 4)
    for _ in range(late):
        fixtures = settled(format, fixtures, ())
        ready = [f for f in fixtures if len(f.teams) == 2 and not f.table and f.round < 2]
        begun = {f.key: f._replace(table="t") for f in ready if dice.random() < 0.4}
        by_key = {f.key: f for f in fixtures} | begun
        changed = with_latecomer(format, sorted(by_key.values()), teams, ())
        assert not any(by_key[f.key].table for f in changed if f.key in by_key)
        assert all(len(f.teams) == 2 for f in changed if teams in f.teams)  # no free win
        fixtures = list((by_key | {f.key: f for f in changed}).values())
        teams += bool(changed)
    done, _ = play_out(format, fixtures, dice)
    assert all(f.outcome for f in done) and {t for f in done for t in f.teams} == set(range(teams))
    assert set(Counter((f.round, team) for f in done for team in f.teams).values()) == {1}
    assert set(Counter(frozenset(f.teams) for f in done if len(f.teams) == 2).values()) == {1}


@pytest.mark.parametrize(("teams", "rounds"), [(29, [0, 1, 2, 3]), (30, [1, 2, 3])])
def test_a_latecomer_plays_every_round_that_has_someone_free(teams, rounds):
    fixtures = [
        f._replace(table="t") if f.round == 0 and len(f.teams) == 2 else f
        for f in round_robin(teams, 4)
    ]
    changed = with_latecomer(Format.ROUND_ROBIN, fixtures, teams, ())
    assert [f.round for f in changed if teams in f.teams] == rounds
    byes = [f.home for f in changed if len(f.teams) == 1]
    assert len(set(byes)) == len(byes) == (0 if teams % 2 else 3)
