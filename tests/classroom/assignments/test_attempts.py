"""Attempts, deadlines and marks, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.support.classroom import FOUR, Class, answer
from tutor.classroom.accounts.service.sign_ins import find_account
from tutor.classroom.assignments.model.assignment import Counts, Solutions
from tutor.classroom.assignments.model.attempts import WorkStatus
from tutor.classroom.assignments.model.content import hands_content
from tutor.classroom.assignments.model.marks import Mark, mark_of
from tutor.classroom.assignments.service import assignments as teacher
from tutor.classroom.assignments.service.attempt_activities import AssignedDeals
from tutor.classroom.assignments.service.attempts import HANDS, hand_in, start_attempt
from tutor.classroom.assignments.service.exam_lock import Pass, who_is_barred
from tutor.classroom.assignments.service.extensions import extend, override_mark
from tutor.classroom.assignments.service.gradebook import common_mistakes, read_gradebook
from tutor.classroom.assignments.service.past_attempts import read_past_attempt
from tutor.classroom.assignments.service.student_work import one_work
from tutor.classroom.classes.model.classes import MarkScale
from tutor.classroom.classes.service.slips import join, slip_code
from tutor.coach.adviser import SolvedCoach
from tutor.engine import Rules
from tutor.learners.account import Barred
from tutor.match.model.events import Play, Replay
from tutor.personal_data.service.export import export_student
from tutor.store.errors import ConflictError, NotFoundError
from tutor.text.messages import RefusedError, say


def test_each_student_gets_other_cards_of_the_same_kinds_and_keeps_them(group):
    quiz = group.assign()
    drawn = [group.sit(student, quiz).questions for student in group.students]
    assert len({tuple(q.hands for q in questions) for questions in drawn}) == 3
    for questions in drawn:
        assert [(q.kind, q.difficulty) for q in questions] == [slot[:2] for slot in FOUR.slots]
    assert group.sit(group.students[0], quiz, "+").questions == drawn[0]


@mark_of(pytest).parametrize(("counts", "mark"), [(Counts.BEST, 0.75), (Counts.LAST, 0.25)])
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


def test_the_grid_tells_working_from_stuck(group, clock):
    quiz, (ana, beto, cora) = group.assign(), group.students
    group.sit(ana, quiz, "---")
    sitting = group.sit(beto, quiz, "-+")

    def statuses():
        return [work.status for work in read_gradebook(group.room).works[0]]

    assert statuses() == [WorkStatus.STUCK, WorkStatus.WORKING, WorkStatus.NOT_STARTED]
    clock.wait(3)
    assert statuses()[1] is WorkStatus.STUCK
    answer(sitting, "-")
    group.sit(cora, quiz, "----")
    assert statuses() == [WorkStatus.STUCK, WorkStatus.WORKING, WorkStatus.DONE]


@mark_of(pytest).parametrize(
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


def test_skills_and_mistakes_add_up(group, clock):
    quiz, (ana, beto, _) = group.assign(due_at=clock.at(5)), group.students
    group.sit(ana, quiz, "+--+")
    group.sit(beto, quiz, "-+-")
    clock.wait(5)
    book = read_gradebook(group.room)
    assert {say(title, "en"): marks for title, marks in book.by_skill().columns} == {
        "Ranking the cards": [Mark(0.5), Mark(0.5), Mark(absent=True)],
        "Counting envido": [Mark(0.5), Mark(0), Mark(absent=True)],
    }
    mistakes = common_mistakes(book, 9)
    assert 3 <= sum(mistake.students for mistake in mistakes) <= 4
    for mistake in mistakes:
        example = mistake.example.answered
        assert mistake.key == f"{example.question.skill}-{example.grade.mistake.name}"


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


def test_an_exam_closes_everything_else_until_it_ends(group, clock):
    exam, other = group.assign(exam=True, hints=True, minutes=10), group.assign()
    assert not exam.settings.hints
    ana, beto, _ = (
        find_account(group.school, join(group.school, slip_code(group.room, s), False, None))
        for s in group.students
    )
    lesson, sitting = Pass(ana.id, ana.sign_in), Pass(ana.id, ana.sign_in, exam.id)
    passes = [lesson, sitting, sitting._replace(assignment=other.id), Pass(beto.id, beto.sign_in)]
    assert who_is_barred(group.school, passes) == {}
    group.start(ana, exam)
    assert who_is_barred(group.school, passes) == dict.fromkeys(passes[::2], Barred.IN_EXAM)
    with pytest.raises(RefusedError, match="exam under way"):
        group.start(ana, other)
    clock.wait(10)
    assert who_is_barred(group.school, passes) == {}


def test_settings_are_checked_and_titles_kept_apart(group, clock):
    for settings, why in (
        ({"due_at": clock.at(-1)}, "already passed"),
        ({"opens_at": clock.at(9), "due_at": clock.at(9)}, "open before"),
        ({"solutions": Solutions.DUE}, "unless there is one"),
        ({"title": " \u200b"}, "cannot be left empty"),
    ):
        with pytest.raises(RefusedError, match=why):
            group.assign(**settings)
    first, second = group.assign(), group.assign()
    assert (first.settings.title, second.settings.title) == ("Quiz", "Quiz · 2")
    assert len({teacher.assign(group.room, "same", FOUR, first.settings) for _ in range(2)}) == 1

    to_15 = replace(FOUR, rules=Rules(target=15))
    teacher.revise(group.room, first, to_15, first.settings)
    assert group.sit(group.students[0], first).questions[0].rules == to_15.rules
    with pytest.raises(RefusedError, match="has begun"):
        teacher.revise(
            group.room, teacher.find_assignment(group.room, first.id), FOUR, first.settings
        )


def test_deleting_an_assignment_takes_its_answers_and_no_others(group):
    doomed, kept, ana = group.assign(), group.assign(), group.students[0]
    sitting = group.sit(ana, doomed, "+")
    group.sit(ana, kept, "+")
    teacher.delete_assignment(group.room, doomed)
    with pytest.raises(RefusedError, match="removed"):
        answer(sitting, "+")
    left = export_student(group.room, ana)
    assert {event["activity"] for event in left["events"]} == {f"work/{kept.id}/1/questions"}


def test_another_class_cannot_take_it(group):
    stranger = Class(group.school).students[0]
    with pytest.raises(NotFoundError):
        one_work(group.school.learner(stranger.id), group.assign().id)
