"""Tournaments from the draw to the champion, and students who are erased in the middle."""

import json
from random import Random

import pytest

from tests.support.classroom import Class
from tests.support.multiplayer.seated import all_in, log_of, place_of, table_of
from tests.support.multiplayer.seated_class import (
    PAIRS,
    SINGLES,
    SIXES,
    SeatedClass,
    on_sqlite,
    stored,
    twice_at_once,
)
from tutor.engine.signs import Sign
from tutor.multiplayer.teacher import service as teacher_controls
from tutor.multiplayer.tournaments.model import FixtureOutcome, Format, TournamentSetup
from tutor.multiplayer.tournaments.service import (
    REST,
    Organiser,
    advance,
    join_tournament,
    running_rooms,
    start_tournament,
    tournament_for,
)
from tutor.personal_data.service.erasing import delete_class, erase_student
from tutor.personal_data.service.export import export_student
from tutor.store.errors import NotFoundError
from tutor.text.messages import RefusedError


@on_sqlite
def test_a_round_robin_runs_by_itself_to_its_champion(school, clock):
    lesson = SeatedClass(school, 3)
    lesson.start(Format.ROUND_ROBIN)
    lesson.start(Format.ROUND_ROBIN)
    with pytest.raises(RefusedError, match="End the tournament"):
        lesson.start(Format.KNOCKOUT, request="another")
    assert (
        teacher_controls.pair_off(lesson.room, SINGLES) == []
    )  # the one with a bye is wanted next
    wins = dict.fromkeys(lesson.players, 1)  # each has a bye
    for _ in range(3):
        (table,) = lesson.live
        over = lesson.venue.finish([lesson.players[p.id] for p in table.people], all_in)
        wins[table.people[over.standing.winner].id] += 1
        lesson.rest()
    tournament = lesson.tournament
    people = [team.people[0] for team in tournament.teams]
    assert {people[line.team].id: line.won for line in tournament.standings} == wins
    assert tournament.ended and running_rooms(school.database) == [] and lesson.live == []
    assert {wins[people[team].id] for team in tournament.champions} == {max(wins.values())}
    player = lesson.players[people[0].id]
    assert "First place" in lesson.shown_to(player)
    clock.wait(24 * 60)
    assert tournament_for(player) is None


def test_the_next_match_is_seated_once_after_a_rest_and_idle_looks_write_nothing(school, clock):
    lesson = SeatedClass(school, 4)
    lesson.start(Format.KNOCKOUT)
    (loser, winner), (_, rival) = map(lesson.concede, lesson.live)

    def look():
        return advance(school.database, lesson.room.id, clock.now)

    assert look() == clock.now + REST and lesson.live == []
    before = stored(school)
    assert look() == clock.now + REST and stored(school) == before
    name = lesson.student(rival.id).person.name
    assert name in lesson.shown_to(winner).split("<details")[0]
    assert winner.id in lesson.tournament.awaited and loser.id not in lesson.tournament.awaited
    assert "You are out" in lesson.shown_to(loser)
    clock.now += REST
    assert twice_at_once(look) == [None, None]
    (final,) = lesson.live
    assert {person.id for person in final.people} == {winner.id, rival.id}
    before = stored(school)
    assert look() is None and stored(school) == before and len(before["matches"]) == 3


@on_sqlite
def test_an_absence_holds_up_nobody_else_and_can_be_settled_and_undone(school, clock):
    lesson = SeatedClass(school, 4, here=3)
    organiser, absent = lesson.start(Format.ROUND_ROBIN), lesson.group.students[3]
    for _ in range(3):
        lesson.concede(*lesson.live)
        lesson.rest()
    team = lesson.tournament.team_of(absent.id)
    first, *others = [f for f in lesson.tournament.fixtures if not f.outcome]
    assert len(others) == 2 and all(team in fixture.teams for fixture in (first, *others))
    assert "Not at the tables yet: Dani" in lesson.shown_to(next(iter(lesson.players.values())))
    (rival,) = set(first.teams) - {team}
    for _ in range(2):
        organiser.give_walkover(first.key, rival)
    with pytest.raises(RefusedError):
        organiser.give_walkover(first.key, team)
    assert [f.winner for f in lesson.tournament.fixtures if f.key == first.key] == [rival]
    organiser.replay(first.key)
    assert first in lesson.tournament.fixtures
    organiser.withdraw(absent.id)
    tournament = lesson.tournament
    assert tournament.ended and tournament.standings[-1][1:4] == (team, 0, 3)


@on_sqlite
def test_someone_withdrawn_by_mistake_gets_their_matches_back(school, clock):
    lesson = SeatedClass(school, 4, here=3)
    organiser, absent = lesson.start(Format.ROUND_ROBIN), lesson.group.students[3]
    before = lesson.tournament.fixtures
    organiser.withdraw(absent.id)
    assert sum(f.outcome is FixtureOutcome.WALKOVER for f in lesson.tournament.fixtures) == 3
    organiser.withdraw(absent.id, undo=True)
    assert lesson.tournament.fixtures == before


@on_sqlite
def test_it_survives_calling_off_and_goes_on_in_the_next_lesson(school, clock):
    lesson = SeatedClass(school, 4)
    organiser = lesson.start(Format.KNOCKOUT)
    first, second = lesson.live
    teacher_controls.call_off_table(lesson.room, first.id)
    lesson.rest()
    (off,) = filter(lesson.tournament.called_off, lesson.tournament.fixtures)
    assert [table.id for table in lesson.live] == [second.id]
    for _ in range(2):
        organiser.replay(off.key)
    assert len(lesson.live) == 2
    teacher_controls.stop_everything(lesson.room)
    clock.wait(7 * 24 * 60)
    lesson.venue.tick()
    organiser.pause(True)
    teacher_controls.set_switches(lesson.room, closed=False)
    assert lesson.live == []
    organiser.pause(False)
    first, second = lesson.live
    lesson.concede(first)
    organiser.end()
    lesson.concede(second)
    lesson.rest()
    tournament = lesson.tournament
    assert sum(f.outcome is FixtureOutcome.PLAYED for f in tournament.fixtures) == 1
    assert tournament.over and tournament.champions == [] and lesson.live == []
    with pytest.raises(NotFoundError):
        Organiser(Class(school).room, tournament.id).pause(True)


@on_sqlite
def test_in_pairs_a_bot_partners_the_odd_one_and_whoever_is_left_alone(school, clock):
    lesson = SeatedClass(school, 5)
    teacher_controls.set_switches(lesson.room, closed=True)
    organiser = lesson.start(Format.ROUND_ROBIN, PAIRS)
    whole = next(team for team in lesson.tournament.teams if len(team.people) == 2)
    organiser.withdraw(whole.people[0].id)
    teacher_controls.set_switches(lesson.room, closed=False)
    teams = {frozenset(p.id for p in team.people) for team in lesson.tournament.teams}
    assert sorted(map(len, teams)) == [1, 1, 2]
    for _ in range(3):
        (table,) = lesson.live
        sides = [table.chairs[side::2] for side in (0, 1)]
        assert {frozenset(c.person.id for c in side if not c.bot) for side in sides} <= teams
        lesson.concede(table)
        lesson.rest()
    assert lesson.tournament.complete


@on_sqlite
def test_teams_of_three_sit_in_alternate_chairs_and_a_latecomer_takes_a_bots_place(school, clock):
    lesson = SeatedClass(school, 8, here=3)
    setup = TournamentSetup(Format.ROUND_ROBIN, SIXES, 9, everyone=False)
    with pytest.raises(RefusedError, match="at least 4 students"):
        start_tournament(lesson.room, "early", setup)
    *others, late = lesson.group.students[3:]
    lesson.players |= {student.id: lesson.venue.enter(student.id) for student in others}
    teacher_controls.set_switches(lesson.room, closed=True)
    start_tournament(lesson.room, "once", setup, Random(1))
    lesson.players[late.id] = lesson.venue.enter(late.id)
    join_tournament(lesson.players[late.id], lesson.tournament.id)
    teams = {frozenset(p.id for p in team.people) for team in lesson.tournament.teams}
    assert sorted(map(len, teams)) == [2, 3, 3]
    assert " and Bot" in lesson.shown_to(lesson.players[late.id]).split("<details")[0]
    teacher_controls.set_switches(lesson.room, closed=False)
    for _ in range(3):
        (table,) = lesson.live
        sides = [table.chairs[side::2] for side in (0, 1)]
        assert {frozenset(c.person.id for c in side if not c.bot) for side in sides} <= teams
        lesson.concede(table)
        lesson.rest()
    assert lesson.tournament.complete and lesson.tournament.champions


def test_erasing_mid_match_leaves_no_trace_and_the_tournament_goes_on(school, clock):
    lesson = SeatedClass(school, 3)
    teacher_controls.set_switches(lesson.room, chips=True)
    lesson.start(Format.KNOCKOUT)
    (table,) = lesson.live
    gone, rival = table.people
    erase_student(lesson.room, lesson.student(gone.id))
    left = repr(stored(school))
    assert gone.id not in left and f"'{gone.name}'" not in left
    assert table_of(lesson.players[rival.id]).standing.winner == 1
    lesson.rest()
    assert "Former student" in lesson.shown_to(lesson.players[rival.id])
    assert rival.id in [person.id for person in lesson.live[0].people]
    delete_class(lesson.room)
    lesson.rest()
    left = stored(school)
    assert not any(key in repr(left) for key in (lesson.room.id, *lesson.players))
    assert not any(left[name] for name in ("matches", "match_events", "chips", "fixtures"))


@on_sqlite
def test_an_export_has_their_matches_as_their_chair_saw_them(school, clock):
    lesson = SeatedClass(school, 4)
    teacher_controls.set_switches(lesson.room, chips=True)
    (table,) = teacher_controls.pair_off(lesson.room, PAIRS, Random(2))
    players = [lesson.players[person.id] for person in table.people]
    log = log_of(players[0])
    for player, sign in zip(players, Sign, strict=False):
        place_of(player).signal(log.sight(0).hand, (sign,))
    players[1].leave(table.id, forfeit=True)
    data = export_student(lesson.room, lesson.student(players[0].id))
    (match,) = data["matches"]
    text = json.dumps(match, default=str)
    held = [str(card) for cards in log.hand.dealt for card in cards]
    assert match["events"][0]["hands"][log.view(0).seat].split() == list(log.view(0).dealt)
    assert sum(card in text.replace('"', " ").split() for card in held) == 3
    assert [event["chair"] for event in match["events"] if event["kind"] == "signs"] == [0, 2]
    assert log.start.seed not in text and not any(player.id in text for player in players)
    assert (match["winner"], match["leaver"]) == (0, 1)
    assert [row["reason"] for row in data["chips"]] == ["won"]
