"""Attempts, deadlines and marks, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.support.classroom import FOUR, answer
from tutor.classroom.assignments.model.assignment import Counts, Solutions
from tutor.classroom.assignments.model.attempts import WorkStatus
from tutor.classroom.assignments.model.content import hands_content
from tutor.classroom.assignments.model.marks import Mark, mark_of
from tutor.classroom.assignments.service import assignments as teacher
from tutor.classroom.assignments.service.attempts import (
    HANDS,
    AssignedDeals,
    hand_in,
    read_past_attempt,
    start_attempt,
)
from tutor.classroom.assignments.service.extensions import extend, override_mark
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.classes.model import MarkScale
from tutor.coach.adviser import SolvedCoach
from tutor.engine import Rules
from tutor.match.model.events import Play, Replay
from tutor.store.errors import ConflictError
from tutor.text.messages import RefusedError


def test_each_student_gets_other_cards_of_the_same_kinds_and_keeps_them(group):
    quiz = group.assign()
    drawn = [group.sit(student, quiz).questions for student in group.students]
    assert len({tuple(q.hands for q in questions) for questions in drawn}) == 3
    for questions in drawn:
        assert [(q.kind, q.difficulty) for q in questions] == [slot[:2] for slot in FOUR.slots]
    assert group.sit(group.students[0], quiz, "+").questions == drawn[0]


@pytest.mark.parametrize(("counts", "mark"), [(Counts.BEST, 0.75), (Counts.LAST, 0.25)])
def test_attempts_run_out_and_the_chosen_one_counts(group, counts, mark):
    quiz, ana = group.assign(attempts=2, counts=counts), group.students[0]
    first = group.sit(ana, quiz, "+++-")
    second = group.sit(ana, quiz, "+")
    assert first.questions != second.questions
    assert mark_of(group.work(ana, quiz)) == Mark(0.75, unfinished=True)  # it takes nothing away
    answer(second, "---")
    assert mark_of(group.work(ana, quiz)) == Mark(mark)
    with pytest.raises(RefusedError, match="no attempts left"):
        group.start(ana, quiz)
    extend(group.room, quiz, ana, None, attempts=1)
    assert group.start(ana, quiz) == 3


def test_a_double_tap_or_an_old_page_spends_no_attempt(group):
    quiz, ana = group.assign(attempts=5), group.students[0]
    learner = group.school.learner(ana.id)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: start_attempt(learner, quiz.id, 1), range(4)))
    group.sit(ana, quiz, "++++")
    start_attempt(learner, quiz.id, 1)
    assert len(group.work(ana, quiz).attempts) == 1


def test_two_tabs_answering_at_once_count_once(group):
    quiz, ana = group.assign(), group.students[0]
    tabs = [group.sit(ana, quiz) for _ in range(4)]

    def try_to(tab):
        with suppress(ConflictError):
            answer(tab, "+")
            return True

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(try_to, tabs)).count(True) == 1
    assert len(group.work(ana, quiz).attempts[0].results) == 1


def test_nothing_starts_before_it_opens_or_after_it_is_due(group, clock):
    quiz, ana = group.assign(opens_at=clock.at(5), due_at=clock.at(10)), group.students[0]
    with pytest.raises(RefusedError, match="not opened"):
        group.start(ana, quiz)
    assert mark_of(group.work(ana, quiz)) == Mark()
    clock.wait(10)
    with pytest.raises(RefusedError, match="deadline"):
        group.start(ana, quiz)
    assert mark_of(group.work(ana, quiz)) == Mark(absent=True)


def test_the_deadline_marks_what_was_saved_and_an_extension_reopens_it(group, clock):
    quiz, (ana, beto, _) = group.assign(due_at=clock.at(10)), group.students
    sitting = group.sit(ana, quiz, "++")
    group.sit(beto, quiz, "----")
    clock.wait(10)
    with pytest.raises(RefusedError, match="attempt is over"):
        answer(sitting, "+")
    marks = [Mark(0.5), Mark(0), Mark(absent=True)]
    assert read_gradebook(group.room).by_assignment().columns[0].marks == marks

    extend(group.room, quiz, ana, clock.at(30))
    group.sit(ana, quiz, "++")
    clock.wait(60)
    assert read_gradebook(group.room).by_assignment().columns[0].marks == [Mark(1), *marks[1:]]


def test_late_work_is_flagged_until_there_is_an_extension(group, clock):
    quiz, ana = group.assign(due_at=clock.at(10), late_work=True), group.students[0]
    clock.wait(20)
    group.sit(ana, quiz, "+++-")
    assert mark_of(group.work(ana, quiz)) == Mark(0.75, late=True)
    with pytest.raises(RefusedError, match="must end after"):
        extend(group.room, quiz, ana, clock.at(-15))
    extend(group.room, quiz, ana, clock.at(1))
    clock.wait(60)
    assert mark_of(group.work(ana, quiz)) == Mark(0.75)


def test_a_time_limit_runs_from_each_start_and_is_not_lateness(group, clock):
    quiz, ana = group.assign(minutes=5, attempts=2, due_at=clock.at(100)), group.students[0]
    clock.wait(30)
    first = group.sit(ana, quiz, "+")
    clock.wait(5)
    assert mark_of(group.work(ana, quiz)) == Mark(0.25)
    assert group.start(ana, quiz) == 2
    extend(group.room, quiz, ana, None, minutes=60)
    with pytest.raises(RefusedError):  # only the latest can be open
        answer(first, "+")
    clock.wait(64)
    assert group.work(ana, quiz).under_way.number == 2


def test_extra_minutes_run_from_when_they_are_given(group, clock):
    quiz, ana = group.assign(minutes=10, due_at=clock.at(20)), group.students[0]
    group.sit(ana, quiz, "+")
    clock.wait(24 * 60)
    with pytest.raises(RefusedError, match="own due time"):
        extend(group.room, quiz, ana, None, minutes=5)
    extend(group.room, quiz, ana, clock.at(60), minutes=5)
    work = group.work(ana, quiz)
    assert work.cutoff(work.under_way) == clock.at(5)


def test_solutions_wait_for_attempts_to_run_out(group, clock):
    quiz = group.assign(solutions=Solutions.DUE, due_at=clock.at(1), late_work=True, attempts=2)
    clock.wait(2)
    for shown in (False, True):
        group.sit(group.students[0], quiz, "++++")
        work = group.work(group.students[0], quiz)
        assert bool(work.withheld(work.attempts[0])) != shown


def test_closing_and_handing_in_end_an_attempt(group, clock):
    quiz, (ana, beto, cora) = group.assign(), group.students
    sittings = [group.sit(ana, quiz, "+"), group.sit(beto, quiz, "++")]
    hand_in(group.school.learner(ana.id), quiz.id, 1)
    clock.wait(1)
    teacher.close_now(group.room, quiz)
    for sitting in sittings:
        with pytest.raises(RefusedError):
            answer(sitting, "+")
    statuses = [group.work(student, quiz).status for student in (ana, beto, cora)]
    assert statuses == [WorkStatus.DONE, WorkStatus.DONE, WorkStatus.ABSENT]


def test_voiding_and_overriding_can_both_be_undone(group):
    quiz, (ana, _, cora) = group.assign(), group.students
    group.sit(ana, quiz, "-++-")
    teacher.set_void(group.room, quiz, 0, True)
    assert MarkScale.TEN.figure(mark_of(group.work(ana, quiz)).fraction).as_integer_ratio() == (
        67,
        10,
    )
    override_mark(group.room, quiz, ana, 7.5)
    override_mark(group.room, quiz, cora, 4)
    assert mark_of(group.work(ana, quiz)) == Mark(0.75, by_hand=True)
    assert mark_of(group.work(cora, quiz)) == Mark(0.4, by_hand=True)
    for wrong in (0, 10.5, float("nan")):
        with pytest.raises(RefusedError, match="from 1 to 10"):
            override_mark(group.room, quiz, ana, wrong)
    override_mark(group.room, quiz, ana, None)
    teacher.set_void(group.room, quiz, 0, False)
    assert mark_of(group.work(ana, quiz)) == Mark(0.5)
    for item in range(4):
        teacher.set_void(group.room, quiz, item, True)
    assert mark_of(group.work(ana, quiz)) == Mark()


@pytest.mark.parametrize(
    ("solutions", "shown"),
    [("auto", "+++"), ("each", "+++"), ("end", "-++"), ("due", "--+"), ("never", "---")],
)
def test_when_solutions_show(group, clock, solutions, shown):
    quiz = group.assign(solutions=Solutions(solutions), due_at=clock.at(10))
    ana, seen = group.students[0], ""
    sitting = group.sit(ana, quiz)
    for answers, minutes in (("+", 0), ("+++", 0), ("", 10)):
        answer(sitting, answers)
        clock.wait(minutes)
        work = group.work(ana, quiz)
        seen += "-" if work.withheld(work.attempts[0]) else "+"
    assert seen == shown


def test_an_attempt_is_read_back_as_it_was_seen(group):
    quiz, ana = group.assign(hints=True), group.students[0]
    group.sit(ana, quiz, "+", lang="es").take_hint()
    sitting = group.sit(ana, quiz, "-")
    asked = read_past_attempt(group.school.learner(ana.id), quiz.id, 1).questions
    assert [one.question for one in asked] == sitting.questions
    assert [one.answered for one in asked] == [*sitting.answers, None, None]
    assert [(one.lang, one.hinted) for one in asked[:2]] == [("es", False), ("en", True)]


def play_out(deals, choose):
    while not deals.game.log.hand_over:
        game = deals.game
        deals.apply(Play(game.bot_action() if game.bot_to_move else choose(game)))


def test_deals_are_the_same_for_all_and_only_the_first_play_counts(group):
    content = hands_content(2, "tests", Rules(), SolvedCoach())
    hands, (ana, beto, _) = group.assign(content, attempts=3), group.students
    assert [deal.seat for deal in content.deals] == [0, 1]

    def follow(game):
        return game.advice().options[0].action

    for student, first in ((ana, follow), (beto, lambda _: "mazo")):
        deals = AssignedDeals(group.journal(student, hands, HANDS), SolvedCoach())
        deals.load(Rules())
        for deal in content.deals:
            assert deals.game.log.hand == deal.hand
            play_out(deals, first)
            earned = group.work(student, hands).attempts[0].results
            deals.apply(Replay())
            play_out(deals, follow)
            assert group.work(student, hands).attempts[0].results == earned
            if deal is content.deals[0]:
                deals.go_on()
    assert mark_of(group.work(ana, hands)) == Mark(1)
    assert mark_of(group.work(beto, hands)).fraction == 0
    assert not group.work(beto, hands).can_start
    folded = read_past_attempt(group.school.learner(beto.id), hands.id, 1).hands
    assert [view.table.points[view.seat] for view in folded.values()] == [0, 0]
