"""What a student is shown, and may press, under the teacher's settings."""

import pytest

from tests.support.answering import wrong_answers
from tests.support.classroom import WITH_OWN, Class
from tests.support.driving import Driver
from tests.support.playing import played
from tutor.classroom.assignments.model.assignment import Solutions
from tutor.classroom.assignments.model.content import (
    AssignmentContent,
    hands_content,
    lesson_content,
)
from tutor.classroom.assignments.model.deals import Deal
from tutor.classroom.assignments.model.marks import Mark, mark_of
from tutor.classroom.assignments.service.assignments import close_now
from tutor.classroom.assignments.service.attempts import assigned_name, read_past_attempt
from tutor.coach.adviser import SolvedCoach
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.learners.school import School
from tutor.review.service.stored_reviews import read_reviews
from tutor.store.location import locate


@pytest.fixture
def group(tmp_path):
    return Class(School(locate(tmp_path)))


def answer_wrongly(quiz):
    round_ = quiz.root.round
    quiz.send("answer", wrong_answers(round_.questions[round_.index])[0])


def test_a_withheld_solution_is_nowhere_in_what_is_sent(group, enter):
    quiz = Driver(enter(group.assign(solutions=Solutions.NEVER)).assignment())
    for _ in range(4):
        answer_wrongly(quiz)
        sent = str(quiz.widget.frame)
        assert not any(word in sent for word in ("tt-wrong", "tt-right", "Not quite", "right so"))
    assert "Handed in" in quiz.text and "0 of 4" not in quiz.text


def test_an_own_question_is_not_called_saved_until_it_is_answered(group, enter):
    quiz = Driver(enter(group.assign(WITH_OWN)).assignment())
    for _ in range(3):
        answer_wrongly(quiz)
        quiz.press("next")
    assert "saved" not in quiz.text and "final" in quiz.text


@pytest.mark.parametrize("hints", [True, False])
def test_a_hint_is_given_only_if_the_teacher_allows_it(group, enter, hints):
    quiz = Driver(enter(group.assign(hints=hints)).assignment())
    quiz.send("hint")
    assert ("Figures count 0" in quiz.text) == hints
    answer_wrongly(quiz)
    assert "Not quite" in quiz.text


def test_an_answer_after_the_close_is_refused_with_a_word(group, enter):
    assignment = group.assign()
    quiz = Driver(enter(assignment).assignment())
    close_now(group.room, assignment)
    answer_wrongly(quiz)
    assert "did not count" in quiz.widget.frame["notice"]
    assert not quiz.controls()
    assert group.work(group.students[0], assignment).attempts[0].results == []


def play_out(table):
    table.wait_for_bot()
    while not table.page.select(".tt-over"):
        if table.controls("say"):
            table.send("say", "son_buenas")
        else:
            table.press("play", table.root.game.advice().options[0].action)
        table.wait_for_bot()


def test_a_deal_cannot_be_taken_back_until_it_has_counted(group, enter):
    content = hands_content(1, "tests", Rules(), SolvedCoach())
    table = Driver(enter(group.assign(content)).assignment())
    table.press("play", table.root.game.advice().options[0].action)
    for act in ("take_back", "replay", "hint"):
        table.send(act)
    assert len(table.root.game.log.hand.actions) == 1 and not table.page.select(".tt-hint")
    play_out(table)
    table.press("replay")
    assert "not marked" in table.text


@pytest.mark.parametrize(
    ("settings", "helped"),
    [({"hints": True}, True), ({"hints": False}, False), ({"hints": True, "exam": True}, False)],
)
def test_tutor_mode_and_the_review_follow_the_teachers_settings(group, enter, settings, helped):
    deal = Deal(played("", ("1e 1b 7o", "4c 5o 6b")), 0, "dice")
    assignment = group.assign(AssignmentContent(Rules(), deals=(deal,)), **settings)
    table = Driver(enter(assignment).assignment())
    assert bool(table.controls("tutor_mode")) == helped
    table.press("play", "mazo")
    assert bool(table.controls("anyway")) == helped
    assert ("first choice" in table.text) == helped
    table.send("anyway")
    assert "0%" in table.text and ("blunder" in str(table.widget.frame).lower()) == helped
    learner, name = table.widget.context.learner, assigned_name(assignment.id, 1, 0)
    assert len(read_reviews(learner, [name])[name].scorecard.errors) == 1
    table.send("review_hand")
    assert bool(table.controls("close")) == helped


def test_guided_hands_in_pairs_are_marked_and_kept_for_the_teacher_with_their_senas(group, enter):
    lesson = LESSONS["pairs"]
    assignment = group.assign(lesson_content(lesson, Rules()))
    table = Driver(enter(assignment).guided("pairs"))
    for guide in lesson.guides:
        table.send("ready")
        while not table.root.game.log.hand_over:
            table.send("say", "son_buenas")
            table.send("play", table.root.game.planned())
            table.wait_for_bot()
        assert table.root.game.guide is guide and table.root.game.on_line
        table.send("next")
    assert len(group.work(group.students[0], assignment).attempts[0].results) == len(lesson.guides)
    hands = read_past_attempt(table.widget.context.learner, assignment.id, 1).hands
    assert [bool(view.signs) for view in hands.values()] == [g.signs for g in lesson.guides]


def test_a_lesson_is_its_quiz_and_its_hands_under_the_teachers_rules(group, enter):
    assignment = group.assign(lesson_content(LESSONS["parda"], Rules(target=15)))
    tutor, ana = enter(assignment), group.students[0]
    target = Driver(tutor.target())
    assert "15 points" in target.text and not target.controls()
    quiz, guided = Driver(tutor.quiz("parda", questions=3)), Driver(tutor.guided("parda"))
    play_out(guided)
    while guided.controls("next"):
        guided.press("next")
        play_out(guided)
    assert "finish its quiz" in guided.text
    for _ in range(8):
        answer_wrongly(quiz)
        quiz.press("next")
    assert "Handed in" in quiz.text
    assert mark_of(group.work(ana, assignment)) == Mark(3 / 11)
