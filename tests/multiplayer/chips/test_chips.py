"""What tables take and pay, and what study earns."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from tests.support.multiplayer.seated import Venue, all_in, table_of
from tests.support.reviewing import COACH
from tests.support.studying import play_round, right, wrong
from tutor.classroom.assignments.model.assignment import Solutions
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.learners.journal import Journal
from tutor.match.model.events import Play
from tutor.multiplayer.chips.model import STAKES, Payout, Pot, experience_for, level_of
from tutor.multiplayer.chips.service import collect
from tutor.multiplayer.tables.model import GUESTS, SEAT_CHOICES, TableOptions
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.seating import lock_room
from tutor.multiplayer.teacher.service import class_purses
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.practice.service import SavedGuides
from tutor.questions.service import SavedQuiz
from tutor.study.service.progress import guided_name, quiz_name
from tutor.study.service.study_rounds import FinalExam
from tutor.text.messages import RefusedError

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def venue(school, clock):
    opened = Venue(school)
    opened.set(chips=True)
    return opened


def held(*players):
    return [player.purse().chips for player in players]


def drill(learner, length, reply=right, activity="drill/which_wins"):
    quiz = SavedQuiz(Journal(learner, activity), ["which_wins"], length)
    quiz.load(Rules())
    quiz.restart(Rules())
    play_round(quiz, reply)


def finish_lesson(learner, slug):
    drill(learner, 1, right, quiz_name(slug))
    hands = SavedGuides(Journal(learner, guided_name(slug)), COACH, LESSONS[slug].guides)
    hands.load(Rules())
    for index in range(len(LESSONS[slug].guides)):
        if index:
            hands.go_on(Rules())
        while not hands.game.log.hand_over:
            offered = hands.game.offered()
            hands.apply(Play(offered[0] if offered else hands.game.bot_action()))


def test_each_level_begins_at_its_experience():
    assert [experience_for(level) for level in (1, 2, 3, 4)] == [0, 2_000, 6_000, 12_000]
    for level in range(2, 200):
        assert level_of(experience_for(level)) == level == level_of(experience_for(level) - 1) + 1


@sqlite_only
def test_with_chips_off_nothing_is_asked_or_paid(venue):
    venue.set(chips=False)
    ana, beto = venue.match(private=True, stake=12_000)
    beto.leave(table_of(beto).id, forfeit=True)
    assert ana.purse() is None and ana.payout(table_of(ana)) is None
    venue.set(chips=True)
    assert held(ana, beto) == [30_000, 30_000]


@sqlite_only
def test_the_winner_takes_the_stakes_and_the_loser_studies_their_way_back(venue):
    players = venue.match(stake=30_000)
    assert held(*players) == [0, 0] and players[0].payout(table_of(players[0])) is None
    table = venue.finish(players, all_in)
    winner, loser = players[:: -1 if table.standing.winner else 1]
    assert winner.payout(table) == Payout(30_000, 60_000, 1_500)
    assert loser.payout(table) == Payout(30_000, 0, 0)
    drill(loser.learner, 3, wrong)
    with pytest.raises(RefusedError, match=r"6,000 chips, and you have 0\. 12 right answers"):
        loser.play_now(Rules())
    drill(loser.learner, 12)
    loser.play_now(Rules())
    assert table_of(loser).options.stake == 6_000 and loser.purse()[:2] == (6_000, 240)


@sqlite_only
def test_a_stake_must_be_on_offer(venue):
    ana = venue.enter()
    for stake in (1, 5_999, 6_001, 10**12):
        with pytest.raises(RefusedError, match="not on offer"):
            ana.create(TableOptions(stake=stake))


@sqlite_only
def test_a_special_table_takes_two_lessons_and_a_fee_which_comes_back_if_it_is_not_played(venue):
    ana = venue.enter()
    for slug, experience in (("hierarchy", "0"), ("parda", "1,020")):
        with pytest.raises(RefusedError, match=f"level 2: 2,000 .* you have {experience}\\."):
            ana.create(TableOptions(turbo=True))
        finish_lesson(ana.learner, slug)
    for _ in range(2):
        ana.create(TableOptions(turbo=True))
    assert held(ana) == [42_500] and ana.purse().level == 2
    ana.leave(table_of(ana).id)
    assert held(ana) == [43_000]


@sqlite_only
def test_a_leaver_loses_their_stake_and_their_partner_does_not(venue):
    venue.set(waived=True)
    with pytest.raises(RefusedError, match=r"come to 30,500 chips.* 1 right answer in"):
        venue.enter().create(TableOptions(seats=4, stake=30_000))
    players = venue.match(seats=4)
    players[1].leave(table_of(players[1]).id, forfeit=True)
    assert held(*players) == [32_500, 24_000, 33_000, 30_000]
    assert [player.purse().experience for player in players] == [300, 0, 300, 0]


@sqlite_only
def test_of_six_both_partners_of_a_leaver_get_their_stakes_back(venue):
    venue.set(waived=True)
    players = venue.match(seats=6)
    assert held(*players) == [23_500, *[24_000] * 5]
    players[3].leave(table_of(players[3]).id, forfeit=True)
    assert held(*players) == [31_500, 30_000, 32_000, 24_000, 32_000, 30_000]


@pytest.mark.parametrize("seats", SEAT_CHOICES)
def test_a_pot_pays_out_exactly_what_was_staked_however_it_ends(seats):
    players = (None, *"abcde")[:seats]
    for stake, house, leaver in product((*STAKES, 7), (False, True), (None, *range(seats))):
        pot = Pot("table", stake, players, house)
        for winner in (0, 1) if leaver is None else [1 - leaver % 2]:
            assert sum(each.amount for each in pot.stakes()) == -stake * seats
            assert sum(each.amount for each in pot.shares(winner, leaver)) == stake * seats


@sqlite_only
def test_at_a_teachers_table_the_house_stakes_for_everyone(venue):
    players = [venue.enter(), venue.enter()]
    with lock_room(venue.school.database, GUESTS, venue.school.clock()) as locked:
        table = locked.arrange(TableOptions(stake=60_000), [p.id for p in players])
    players[0].leave(table.id, forfeit=True)
    assert held(*players) == [30_000, 150_000]


@sqlite_only
def test_the_balance_gives_no_mark_away(venue, group):
    venue.set(group.room.id, chips=True)
    student = group.students[0]
    ana = venue.enter(student.id)
    group.sit(student, group.assign(solutions=Solutions.NEVER), "++++")
    group.sit(
        student, group.assign(solutions=Solutions.DUE, due_at=group.school.clock.at(5)), "+++-"
    )
    exam = FinalExam(ana.learner)
    exam.load(Rules())
    exam.begin()
    exam.answer(right(exam.questions[0]))
    assert ana.purse()[:2] == (30_000, 0)
    group.school.clock.wait(6)
    assert [purse.chips for purse in class_purses(group.room).values()].count(31_500) == 1
    play_round(exam, lambda question: None)
    assert held(ana) == [32_000]


def test_an_answer_is_paid_once_through_two_tabs_and_a_progress_code(venue):
    school, phone, laptop = venue.school, venue.enter(), venue.enter()
    for player, answers in ((phone, 2), (laptop, 3)):
        school.clock.wait(1)
        drill(player.learner, answers)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(collect, [laptop.learner] * 4))
    assert held(laptop) == [31_500]
    code = issue_code(school, laptop.id, "request")
    for _ in range(2):
        redeem_code(school, code, phone.id)
        assert held(laptop, PlayerActions(laptop.learner)) == [32_500, 32_500]
