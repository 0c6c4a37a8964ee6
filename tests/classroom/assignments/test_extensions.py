"""Changing an attempt's times, extensions, who is late or absent, and when solutions show."""

from dataclasses import replace
from random import Random
from threading import Thread

import pytest

from tests.support.classroom import FOUR, WITH_OWN, answer
from tutor.classroom.assignments.model.assignment import Solutions
from tutor.classroom.assignments.model.attempts import WorkStatus
from tutor.classroom.assignments.model.marks import Mark, mark_of
from tutor.classroom.assignments.pages.labels import settings_list
from tutor.classroom.assignments.service import assignments as teacher
from tutor.classroom.assignments.service.attempts import hand_in, save_attempt
from tutor.classroom.assignments.service.extensions import extend
from tutor.classroom.assignments.service.student_work import locked_work
from tutor.classroom.classes.service import add_latecomer, find_student
from tutor.store.database import sqlite_url
from tutor.study.service.answer_history import read_answers
from tutor.text.messages import RefusedError
from tutor.ui.html import to_html


@pytest.fixture
def database_url(tmp_path):
    """These are sums on the clock; test_attempts.py runs their queries on both databases."""
    return sqlite_url(tmp_path / "truco.sqlite3")


@pytest.fixture
def ana(group):
    return group.students[0]


def revise(group, assignment, **settings):
    old = teacher.find_assignment(group.room, assignment.id)
    teacher.revise(group.room, old, old.content, replace(old.settings, **settings))


def minutes_left(group, student, assignment):
    work = group.work(student, assignment)
    return work.under_way and (work.cutoff(work.under_way) - work.now).total_seconds() / 60


@pytest.mark.parametrize(
    ("before", "after", "left"),
    [(None, 1, 1), (None, 20, 20), (30, 40, 30), (30, 15, 5), (30, 5, 1), (30, 30, 20)],
)
def test_a_changed_limit_never_ends_an_attempt_unannounced(group, clock, ana, before, after, left):
    quiz = group.assign(minutes=before)
    sitting = group.sit(ana, quiz, "+")
    clock.wait(10)
    revise(group, quiz, minutes=after)
    assert minutes_left(group, ana, quiz) == left
    answer(sitting, "+")


def test_reopening_for_the_class_gives_back_the_minutes_that_closing_took(group, clock, ana):
    quiz, beto = group.assign(minutes=20), group.students[1]
    group.sit(ana, quiz, "+")
    group.sit(beto, quiz, "+")
    hand_in(group.school.learner(beto.id), quiz.id, 1)
    clock.wait(5)
    teacher.close_now(group.room, quiz)
    clock.wait(60)
    revise(group, quiz, title="Still closed")
    assert minutes_left(group, ana, quiz) is None
    revise(group, quiz, due_at=None)
    assert [minutes_left(group, one, quiz) for one in (ana, beto)] == [15, None]


@pytest.mark.parametrize(
    ("settings", "did", "due", "more", "outcome"),
    [
        ({"due_at": 30}, "hand in", 90, {}, 30),
        ({"minutes": 20}, "hand in", None, {"minutes": 5}, 20),
        ({"minutes": 20}, "hand in", None, {}, 15),
        ({"minutes": 20, "due_at": 10}, "stop", 90, {}, 10),
        ({"minutes": 20, "due_at": 30}, "stop", 90, {"minutes": 5}, 5),
        ({"minutes": 20, "due_at": 30}, "stop", 90, {}, "minutes have run out"),
        ({"minutes": 20}, "stop", None, {}, "minutes have run out"),
        ({"minutes": 20, "due_at": 30}, "stop", None, {"minutes": 5}, "own due time"),
        ({"due_at": 30}, "stop", 45, {}, "already passed"),
        ({"due_at": 30}, "nothing", 45, {}, "already passed"),
        ({"due_at": 30}, "finish", 90, {}, "extra attempt"),
        ({"due_at": 30}, "finish", None, {"attempts": 1}, "own due time"),
        ({"minutes": 90, "due_at": 70}, "stop", None, {"minutes": 5}, "due time comes first"),
        ({"minutes": 70, "due_at": 80}, "stop", 90, {}, "minutes run out first"),
        ({"due_at": 80}, "stop", None, {"minutes": 5}, "no time limit"),
    ],
)
def test_an_extension_works_or_says_why_not(group, clock, ana, settings, did, due, more, outcome):
    """Times are minutes from the start, and the extension is given at 60."""
    quiz = group.assign(**{n: clock.at(v) if n == "due_at" else v for n, v in settings.items()})
    due = due and clock.at(due)
    if did != "nothing":
        group.sit(ana, quiz, "++++" if did == "finish" else "+")
    clock.wait(5)
    if did == "hand in":
        hand_in(group.school.learner(ana.id), quiz.id, 1)
    clock.wait(55)
    before = group.work(ana, quiz)
    if isinstance(outcome, str):
        with pytest.raises(RefusedError, match=outcome):
            extend(group.room, quiz, ana, due, **more)
        assert group.work(ana, quiz) == before
    else:
        extend(group.room, quiz, ana, due, **more)
        assert minutes_left(group, ana, quiz) == outcome
        group.sit(ana, quiz, "+++")
        assert mark_of(group.work(ana, quiz)) == Mark(1)


def test_another_attempt_alone_leaves_the_one_that_was_handed_in(group, ana):
    quiz = group.assign()
    group.sit(ana, quiz, "+")
    hand_in(group.school.learner(ana.id), quiz.id, 1)
    extend(group.room, quiz, ana, None, attempts=1)
    assert group.start(ana, quiz) == 2


def test_any_extension_that_is_saved_gives_something(group, clock, ana):
    dice, saved = Random(1), 0
    for _ in range(80):
        due = dice.choice([None, clock.at(10), clock.at(40)])
        limits = {"minutes": dice.choice([None, 5, 30]), "attempts": dice.choice([1, 2])}
        quiz = group.assign(due_at=due, late_work=dice.random() < 0.3, **limits)
        if dice.random() < 0.8:
            group.sit(ana, quiz, dice.choice(["", "++++"]))
        if dice.random() < 0.3:
            hand_in(group.school.learner(ana.id), quiz.id, 1)
        clock.wait(20)
        own_due = due and dice.choice([None, clock.at(-5), clock.at(60)])
        minutes, attempts = limits["minutes"] and dice.choice([None, 5]), dice.choice([None, 1])
        if not (own_due or minutes or attempts):
            continue
        try:
            extend(group.room, quiz, ana, own_due, minutes, attempts)
        except RefusedError:
            continue
        saved += 1
        assert group.work(ana, quiz).open
    assert saved > 20


def test_late_is_for_work_done_after_the_due_time(group, clock):
    quiz, (ana, beto, cora) = group.assign(due_at=clock.at(10), late_work=True), group.students
    group.sit(ana, quiz, "+")
    going_on = group.sit(beto, quiz, "+")
    clock.wait(20)
    answer(going_on, "+")
    group.sit(cora, quiz, "+")
    teacher.close_now(group.room, quiz)
    works = [group.work(student, quiz) for student in group.students]
    assert [mark_of(work).late for work in works] == [False, True, True]
    assert works[2].ended_at(works[2].attempts[0]) == clock.now  # not before it began


def test_an_answer_that_is_saved_just_as_it_is_closed_is_not_late(group, clock, ana):
    quiz, learner = group.assign(), group.school.learner(ana.id)
    group.sit(ana, quiz, "+")
    closing = Thread(target=teacher.close_now, args=(group.room, quiz))
    with group.school.database.writing() as connection:
        work = locked_work(connection, learner, quiz.id)
        closing.start()
        closing.join(0.2)  # it waits for this answer
        clock.wait(0.01)
        save_attempt(connection, ana.id, work, work.under_way._replace(touched_at=clock.now))
    closing.join()
    assert mark_of(group.work(ana, quiz)) == Mark(0.25)


def test_a_due_time_in_the_past_cannot_make_late_what_was_done_in_time(group, clock, ana):
    quiz = group.assign()
    group.sit(ana, quiz, "+")
    with pytest.raises(RefusedError, match="already passed"):
        revise(group, quiz, due_at=clock.at(-5))
    assert group.work(ana, quiz).under_way


def test_someone_added_after_the_close_is_not_absent_until_given_a_time(group, clock, ana):
    exam = group.assign(exam=True, due_at=clock.at(10))
    homework = group.assign(due_at=clock.at(10), late_work=True)
    clock.wait(20)
    dora = find_student(group.room, add_latecomer(group.room, "request", "Dora Paz"))
    assert [mark_of(group.work(one, exam)) for one in (ana, dora)] == [Mark(absent=True), Mark()]
    assert group.work(dora, exam).status is WorkStatus.ADDED_LATER
    group.sit(dora, homework, "++++")
    assert mark_of(group.work(dora, homework)) == Mark(1)
    extend(group.room, exam, dora, clock.at(5))
    clock.wait(5)
    assert mark_of(group.work(dora, exam)) == Mark(absent=True)


@pytest.mark.parametrize(
    ("content", "settings", "withheld"),
    [
        (FOUR, {"exam": True}, {0, 1, 2, 3}),
        (FOUR, {"exam": True, "solutions": Solutions.EACH}, {0, 1, 2, 3}),
        (WITH_OWN, {}, {3}),
    ],
)
def test_by_default_solutions_wait_until_nobody_can_use_them(
    group, clock, content, settings, withheld
):
    quiz, (ana, beto, _) = group.assign(content, **settings), group.students

    def hidden():
        work = group.work(ana, quiz)
        return work.withheld(work.attempts[0])

    group.sit(ana, quiz, "+-+-")
    assert hidden() == withheld
    assert len(read_answers(group.school.learner(ana.id), [])) == 4 - len(withheld)
    teacher.close_now(group.room, quiz)
    assert hidden() == set()
    extend(group.room, quiz, beto, clock.at(30))
    assert hidden() == withheld
    group.sit(beto, quiz, "++++")
    assert hidden() == set()


@pytest.mark.parametrize("solutions", [Solutions.AUTO, Solutions.DUE])
def test_whoever_has_used_an_extension_sees_the_solutions_with_the_rest(group, clock, solutions):
    exam = group.assign(exam=True, due_at=clock.at(10), solutions=solutions)
    _, beto, cora = group.students
    clock.wait(20)
    for student in (beto, cora):
        extend(group.room, exam, student, clock.at(600))
    for student, hidden in ((beto, 4), (cora, 0)):
        group.sit(student, exam, "++++")
        work = group.work(beto, exam)
        assert len(work.withheld(work.attempts[0])) == hidden


def test_an_exam_that_will_not_close_by_itself_says_who_must_close_it(group, clock):
    for settings, by_hand in (
        ({}, True),
        ({"due_at": clock.at(10)}, False),
        ({"due_at": clock.at(10), "late_work": True}, True),
    ):
        exam = group.assign(exam=True, **settings)
        assert (
            "teacher closes" in to_html(settings_list(FOUR, exam.settings, group.room), "en")
        ) == by_hand
