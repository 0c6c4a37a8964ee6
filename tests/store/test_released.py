"""What each released schema stored must open whole. Never edit a dump: add the next one."""

from datetime import UTC, datetime

import pytest

from tests.support.classroom import PASSWORD, Clock
from tests.support.driving import Driver, hand_over
from tests.support.dumps import restore
from tests.support.multiplayer.seated import Venue, all_in, log_of
from tutor.classroom.accounts.service import (
    check_password,
    find_account,
    guests_welcome,
    sign_in_teacher,
)
from tutor.classroom.assignments.model.marks import Mark
from tutor.classroom.assignments.service.attempts import read_past_attempt
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.classes.service import classes_of, join, students_of
from tutor.course.service.places import read_place
from tutor.engine import Rules
from tutor.home.record import read_record
from tutor.learners.sound import wants_sound
from tutor.learners.ticket import Ticket
from tutor.match.model.table_talk import PHRASES
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.multiplayer.tournaments.service import read_overview
from tutor.personal_data.service.progress_codes import redeem_code
from tutor.review.service.game_history import read_game_history
from tutor.review.service.retry_queue import learnt_mistakes, mistakes_in
from tutor.study.service.progress import read_progress
from tutor.text.messages import say
from tutor.widgets import Tutor


@pytest.fixture
def school(tmp_path):
    return restore(tmp_path, "0003-guest")


def test_cookies_codes_rules_and_progress_still_work(school):
    assert school.derive("cookies").startswith("33ab126848f3cf6d")
    assert redeem_code(school, "DH6T-DCN3-RSZ9", None) == "ana"
    assert school.learner("ana").house_rules() == Rules(target=15, flor=True)
    progress = read_progress(school.learner("ana"))
    best = {"hierarchy": (4, 5), "parda": (3, 4), "envido": (5, 6), "truco": (4, 5)}
    assert {slug: progress.lessons[slug].best for slug in best} == best
    assert (progress.lessons["hierarchy"].hands_played, progress.page) == (1, "practice")


def test_every_activity_opens_where_it_was_left(school, monkeypatch):
    hand_over(Ticket(school.learner("ana")), monkeypatch)
    tutor = Tutor("en")
    for slug in ("hierarchy", "parda", "envido", "truco"):
        quiz = Driver(tutor.quiz(slug))
        assert "Your result" in quiz.text
        assert len(quiz.page.select(".tt-review .tt-feedback.tt-wrong")) == 1
    assert tutor.guided("hierarchy").root.game.log.hand.actions == ("1b", "4o")
    assert "You say “Quiero”" in Driver(tutor.dilemma()).text
    game = tutor.practice().root.game
    assert (game.sight.score, game.sight.view.held) == ((0, 3), ("6o", "11c", "6b"))
    assert (game.log.hand.actions, game.log.own_count) == (("truco",), True)


def test_a_class_opens_with_its_sign_ins_marks_and_attempts(tmp_path, monkeypatch):
    school = restore(tmp_path, "0003-class")
    school.clock = Clock()
    school.clock.wait(60)
    assert not guests_welcome(school)
    assert find_account(school, "N7LIBUi9pIw2LEe90VLeQWdlYUITfm-F").name == "Ana"
    ana = find_account(school, join(school, "CQAS-6QD5", False, None))
    token = sign_in_teacher(school, check_password(school, "marta", PASSWORD), False)
    book = read_gradebook(*classes_of(school, find_account(school, token)))
    assert {say(title, "en"): marks for title, marks in book.by_assignment().columns} == {
        "Quiz": [Mark(0.75, hints=1), Mark(0.25), Mark()],
        "Hands": [Mark(1), Mark(), Mark(0.6, by_hand=True)],
        "Lesson": [Mark(), Mark(2 / 12, unfinished=True), Mark()],
    }
    quiz, hands, lesson = book.assignments
    assert f"{quiz.settings.due_at:%H:%M:%S}" == "12:10:59"
    asked = read_past_attempt(school.learner(ana.id), quiz.id, 1).questions
    assert [one.answered.correct for one in asked] == [True, False, True, True, True]
    assert (asked[1].hinted, asked[4].question.hands) == (True, (("7o", "6o", "12b"),))
    (view,) = read_past_attempt(school.learner(ana.id), hands.id, 1).hands.values()
    assert view.table.tricks.played_by(0) == ("2b",)

    hand_over(Ticket(school.learner(book.students[1].id), (lesson.id, 1)), monkeypatch)
    tutor = Tutor("en")
    assert "Question 2 of 10" in Driver(tutor.quiz("hierarchy")).text
    assert tutor.guided("hierarchy").root.game.log.hand_over


def test_a_tournament_s_match_goes_on_a_year_later_with_everyone_s_chips(tmp_path):
    school = restore(tmp_path, "0003-tables")
    school.clock = Clock()
    school.clock.wait(365 * 24 * 60)
    token = sign_in_teacher(school, check_password(school, "marta", PASSWORD), False)
    (room,) = classes_of(school, find_account(school, token))
    venue = Venue(school)
    players = [venue.enter(student.id) for student in students_of(room)]
    purses = [player.purse()[:2] for player in players]
    assert purses == [(24_000, 0), (36_000, 300), (30_000, 0), (30_000, 0)]
    log = log_of(players[0])
    (notes,) = log.hands
    assert (log.view(0).held, log.hand.actions) == (("11c", "7o", "3o"), ("7c", "envido"))
    assert (notes.sent, notes.timeouts, notes.help_now.hint) == ({0: (("three",), 0)}, {0}, 2)
    assert [remark.phrase for remark in notes.remarks] == ["luck"]
    assert "luck" in PHRASES
    venue.finish(players, all_in)
    venue.tick()
    assert read_overview(room).tournament.over


@pytest.mark.parametrize("dump", ["0003-reviews", "0005"])
def test_verdicts_and_learnt_mistakes_are_found_for_tables_and_practice(tmp_path, dump):
    school = restore(tmp_path, dump)
    expected = {
        "ana": [[], ["envido_missed", "truco_refused"], ["envido_overbid"]],
        "beto": [[], ["folded"]],
    }
    for learner in map(school.learner, expected):
        games, found = read_game_history(learner, past_matches(learner))
        errors = sorted([error.kind for error in found[n].errors] for g in games for n in g.hands)
        assert errors == expected[learner.id]
        assert learnt_mistakes(learner, [*found]) == {*mistakes_in(found)}


def test_hands_marked_by_decisions_open_with_their_hints_namesakes_and_shared_sign_in(tmp_path):
    school = restore(tmp_path, "0004")
    school.clock = Clock()
    school.clock.wait(25)
    assert find_account(school, "-bdyejwMa6at7VP8BeMkay4I8_0Sx9eg").name == "Ana Paz (1)"
    school.clock.wait(10)
    assert find_account(school, "-bdyejwMa6at7VP8BeMkay4I8_0Sx9eg") is None
    token = sign_in_teacher(school, check_password(school, "marta", PASSWORD), False)
    book = read_gradebook(*classes_of(school, find_account(school, token)))
    assert [column.marks for column in book.by_assignment().columns] == [
        [Mark(0.5, unfinished=True), Mark(0.375, unfinished=True, hints=1), Mark(), Mark()],
        [Mark(0.75), Mark(0.25), Mark(absent=True), Mark(absent=True)],
    ]
    ana = book.students[0]
    assert (ana.person.email, ana.corrections) == ("ana@school.example", {"email": ""})
    assert [deal.par for deal in book.assignments[0].content.deals] == [None, None]


def test_puzzles_a_rush_a_place_and_a_beaten_rival_are_as_they_were_left(tmp_path, monkeypatch):
    school = restore(tmp_path, "0004-game")
    school.clock = lambda: datetime(2027, 1, 1, 2, 30, tzinfo=UTC)
    ana = school.learner("ana")
    record = read_record(ana)
    assert (record.rating.shown, record.rating.played, record.best_rush) == (803, 2, 2)
    assert (record.todays_hand.marks, record.streak.on(ana.today())) == ((True, False), 1)
    assert record.circumstances.rivals.beaten == {"stubborn"}
    assert record.state.played["endgame"].sound == 1
    assert (read_place(ana, "place/envido"), wants_sound(ana)) == ("call", False)
    hand_over(Ticket(ana, lesson="envido"), monkeypatch)
    (answer,) = Tutor("en").drill("plain_envido", questions=2, difficulty=1).results
    assert answer["correct"]
