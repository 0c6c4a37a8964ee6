"""A file carries all of a learner's own work, each thing once, and nothing that is not theirs."""

import gzip
import json
from functools import partial
from operator import itemgetter
from random import Random

import pytest

from tests.support.dumps import restore
from tests.support.journals import answer, finish_quiz, journal_of, quiz_of
from tests.support.multiplayer.seated import Venue, all_in, log_of
from tests.support.personal_data.files import (
    DEVICE,
    FIRST_FORMAT,
    HALF_DONE,
    carry,
    events_of,
    file_of,
    opened,
    play_matches,
    rows_of,
    saved,
    wander,
    work,
)
from tests.support.reviewing import COACH, REFUSED, finish, practise
from tutor.course.service.places import keep_place, read_place
from tutor.engine import Rules
from tutor.home.record import read_record
from tutor.home.uncounted_hands import CatchingUp
from tutor.learners.journal import Journal
from tutor.learners.school import School
from tutor.multiplayer.play.service.days_played import days_played
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.personal_data.service.progress_files import FileHost, load_file, save_file
from tutor.questions.model.draft import draft_of
from tutor.questions.model.written import number_question
from tutor.questions.service import DraftQuiz, draft_name
from tutor.review.service.game_history import read_game_history
from tutor.review.service.retry_queue import RetryItem, learnt_mistakes, mark_learnt
from tutor.review.service.stored_reviews import review_name
from tutor.store.location import locate
from tutor.study.service.answer_history import read_answers, read_moves

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
SERVER = FileHost(days_played)


@pytest.fixture
def ana(school, clock):
    return school.learner("ana")


@pytest.fixture
def phone(clock):
    """A learner in a store of their own, as on the static site."""
    return School(locate(database="sqlite://"), clock).learner("local")


def do_a_little_of_everything(school, name, clock):
    learner = school.learner(name)
    learner.set_house_rules(Rules(target=15, falta="leader"))
    keep_place(learner, "place/envido", "counting")
    answer(quiz_of(learner, "truco"))
    practise(learner, REFUSED)
    finish(CatchingUp(learner, COACH))
    mark_learnt(learner, RetryItem(*read_game_history(learner).scorecards, 2))
    clock.wait(5 * 24 * 60)
    for widget, (make, presses) in HALF_DONE.items():
        if widget != "PracticeMatch":
            work(opened(school, name, make), presses.split())
    practise(learner, "1e 4c")
    return learner


@pytest.mark.slow
@sqlite_only
def test_every_activity_goes_to_another_store_and_back_as_it_was(school, clock):
    device = School(locate(database="sqlite://"), clock)
    first = do_a_little_of_everything(device, "first", clock)
    ana, second = school.learner("ana"), device.learner("second")
    added = carry(first, ana, SERVER)
    assert (added.events, added.hands, added.reviews) == (len(events_of(first)), 1, 1)
    assert carry(ana, second, SERVER) == added
    assert events_of(first) == events_of(ana) == events_of(second)
    assert read_record(first) == read_record(ana) == read_record(second)
    assert not carry(ana, first, SERVER).events and not carry(second, ana, SERVER).events


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_whatever_the_widgets_store_is_carried_and_opens_at_the_same_place(school, clock):
    ana, rng = school.learner("ana"), Random(0)
    ana.set_house_rules(Rules(flor=True))
    play_matches(ana, rng)
    for make, _ in HALF_DONE.values():
        clock.wait(600)
        wander(opened(school, "ana", make), rng, 25)
    carry(ana, school.learner("other"))
    assert events_of(ana) == events_of(school.learner("other"))
    for make, _ in HALF_DONE.values():
        here, there = opened(school, "ana", make), opened(school, "other", make)
        assert there.text == here.text or here.root.journal._unsaved  # each is dealt their own


def test_a_file_of_the_first_format_is_stored_whole_and_can_be_exported(group, clock):
    content = FIRST_FORMAT.read_bytes()
    clock.wait(30 * 24 * 60)
    student, rows = group.school.learner(group.students[0].id), rows_of(gzip.compress(content))
    assert load_file(student, content, SERVER).events == len(rows)
    record = read_record(student)
    assert (record.rating.played, record.streak.length) == (1, 1) and record.circumstances.playing
    by_activity = partial(sorted, key=itemgetter(0))
    again = rows_of(saved(student, SERVER))
    assert by_activity(again) == by_activity(rows) and again[-2:] == rows[-2:]  # the review is last
    exported = export_student(group.room, group.students[0])
    assert exported["events"] and not exported["attempts"] and not exported["chips"]


@pytest.mark.parametrize("dump", ["0003-guest", "0003-six"])
def test_what_the_first_release_stored_is_carried_whole(tmp_path, dump):
    school = restore(tmp_path, dump)
    carry(school.learner("ana"), school.learner("other"))
    assert events_of(school.learner("other")) == events_of(school.learner("ana")) != []


def test_work_on_both_sides_is_added_once_however_often_files_go_back_and_forth(ana, phone, clock):
    answer(quiz_of(phone))
    carry(phone, ana)
    for learner, lesson, rightly in ((phone, "truco", True), (ana, "parda", False)):
        clock.wait(1)
        answer(quiz_of(learner, lesson))
        quiz = quiz_of(learner)
        quiz.go_on()
        answer(quiz, rightly)
    assert carry(phone, ana).events and carry(ana, phone).events
    assert not carry(phone, ana).events and not carry(ana, phone).events
    assert read_answers(ana, []) == read_answers(phone, []) and len(read_answers(ana, [])) == 5
    assert quiz_of(ana).answers == quiz_of(phone).answers


@sqlite_only
def test_two_rounds_that_went_on_from_one_both_arrive_whole(school, ana, phone, clock):
    third = school.learner("third")
    answer(quiz_of(phone))
    for learner in (ana, third):
        carry(phone, learner)
    for learner in (phone, third):
        clock.wait(1)
        quiz_of(learner).go_on()
    carry(third, phone)
    carry(phone, ana)
    assert [kind for _, kind, _, _ in events_of(ana)] == ["start", "answer", "next"] * 2


@sqlite_only
def test_a_round_that_was_given_up_on_the_other_device_is_not_taken_up_again(ana, phone, clock):
    answer(quiz_of(ana))
    carry(ana, phone)
    clock.wait(1)
    quiz_of(phone).restart(Rules())
    carry(phone, ana)
    assert quiz_of(ana).answers == [] and quiz_of(ana).questions == quiz_of(phone).questions


@sqlite_only
def test_a_house_rule_follows_its_latest_change_even_back_to_the_usual(ana, phone, clock):
    phone.set_house_rules(Rules(flor=True))
    carry(phone, ana)
    for one, other, change in [(ana, phone, False), (phone, ana, True), (phone, ana, False)]:
        clock.wait(1)
        one.change_house_rules({"flor": change})
        carry(one, other)
        assert other.house_rules() == Rules(flor=change)
    clock.wait(1)
    ana.change_house_rules({"target": 15})
    phone.change_house_rules({"flor": True})
    for one, other in [(phone, ana), (ana, phone), (phone, ana)]:
        carry(one, other)
    assert ana.house_rules() == phone.house_rules() == Rules(target=15, flor=True)
    assert not carry(ana, phone).events and not carry(phone, ana).events


@sqlite_only
def test_an_old_file_moves_no_newer_place(ana, phone, clock):
    keep_place(phone, "place/envido", "old")
    clock.wait(1)
    keep_place(ana, "place/envido", "new")
    carry(phone, ana)
    carry(ana, phone)
    assert read_place(ana, "place/envido") == read_place(phone, "place/envido") == "new"


@sqlite_only
def test_a_verdict_that_was_given_stays(ana):
    practise(ana, REFUSED)
    finish(CatchingUp(ana, COACH))
    before, rows = events_of(ana), rows_of(saved(ana))
    next(data for _, kind, _, data in rows if kind == "tally")["earned"] = 0
    assert not load_file(ana, file_of(rows), DEVICE).events and events_of(ana) == before


def test_a_table_match_gives_its_day_and_mastery_but_none_of_its_cards(school, clock, phone):
    venue = Venue(school)
    players = venue.match()
    venue.finish(players, all_in)
    learner = players[log_of(players[0]).current.chairs[0]].learner  # who called the falta
    finish(CatchingUp(learner, COACH))
    ((name, played),) = next(past_matches(learner)).hands.items()
    mark_learnt(learner, RetryItem(name, 1))
    text = gzip.decompress(saved(learner, SERVER)).decode()
    by_deal = review_name(played._replace(place=""))
    hidden = [json.dumps(card) for cards in played.hand.dealt for card in cards]
    assert not [secret for secret in (by_deal, learner.seed, learner.id, *hidden) if secret in text]
    carry(learner, phone, SERVER)
    assert read_moves(phone) == read_moves(learner) != []
    assert learnt_mistakes(phone, [name]) == {RetryItem(name, 1)}
    assert read_record(phone).streak == read_record(learner).streak != (0, [])
    assert not carry(phone, learner, SERVER).events
    twin = school.learner("twin")  # the same person in another browser, who then types a code
    carry(phone, twin, SERVER)
    redeem_code(school, issue_code(school, twin.id, "1"), learner.id)
    assert read_moves(twin) == read_moves(phone)


@sqlite_only
def test_a_class_s_work_and_a_teacher_s_questions_stay_but_their_days_count(group, clock, phone):
    student = group.school.learner(group.students[0].id)
    group.sit(group.students[0], group.assign(), "++")
    clock.wait(24 * 60)
    draft = draft_of(None, [number_question("Her secret question", "4")])
    own = DraftQuiz(Journal(student, f"own-friday/{draft_name(draft)}"), draft)
    own.load(Rules())
    own.answer("4")
    clock.wait(24 * 60)
    finish_quiz(quiz_of(student))
    carry(student, phone, SERVER)
    areas = {activity.partition("/")[0] for activity, *_ in events_of(phone)}
    assert areas == {"quiz", "elsewhere"} and read_record(phone).streak.length == 3


@sqlite_only
def test_saving_tells_of_what_loading_would_refuse_and_holds_the_rest(school, ana, phone, clock):
    answer(quiz_of(ana, "truco"))
    Journal(ana, "rules").start({"target": 31})
    clock.wait(365 * 24 * 60)
    answer(quiz_of(ana))
    clock.wait(-365 * 24 * 60)
    file = save_file(ana, DEVICE)
    assert (file.events, file.left_out) == (2, 3)
    assert load_file(phone, file.content, DEVICE).answers == 1
    assert len(journal_of(school).entries) == 2
