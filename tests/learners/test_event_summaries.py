"""A stored summary never says anything but what the whole history does."""

from dataclasses import replace
from random import Random

from tests.support.journals import loaded
from tests.support.studying import play_round, right, wrong
from tutor.classroom.assignments.model.assignment import Solutions
from tutor.classroom.assignments.service.assignments import delete_assignment, set_void
from tutor.engine import Rules
from tutor.learners.event_summaries import drop_summaries
from tutor.learners.journal import Journal
from tutor.personal_data.service.merging import bring_work
from tutor.questions.service import SavedQuiz
from tutor.store.models import SummaryRow
from tutor.study.service import answer_history, progress
from tutor.study.service.study_rounds import FinalExam

DAY = 24 * 60


def test_mastery_and_progress_are_the_same_with_summaries_as_without(group, clock, monkeypatch):
    school, student, rng = group.school, group.students[0], Random(0)
    ana, kept = school.learner(student.id), set()

    def read(worth_keeping):
        for module in (answer_history, progress):
            monkeypatch.setattr(module, "WORTH_KEEPING", worth_keeping)
        return answer_history.read_state(ana, Rules()), progress.read_progress(ana)

    def check():
        summed = [read(2), read(2)]
        with school.database.writing() as session:
            stored = session.find_all(SummaryRow)
            drop_summaries(session, ana.id)
        assert summed == [read(10**6)] * 2
        kept.update(row.name for row in stored)
        with school.database.writing() as session:
            session.insert(*map(replace, stored))

    def study(learner, *activities):
        for activity in activities:
            quiz = loaded(SavedQuiz(Journal(learner, activity), ["count", "which_wins"], 4))
            quiz.restart(Rules())
            clock.wait(1)
            play_round(quiz, lambda question: rng.choice([right, right, wrong])(question))

    study(school.learner("phone"), "quiz/truco", "quiz/envido")
    voided, later = group.assign(), group.assign(solutions=Solutions.DUE, due_at=clock.at(4 * DAY))
    group.sit(student, voided, "-+-+")
    group.sit(student, later, "--++")
    exam = loaded(FinalExam(ana))
    exam.begin()
    exam.answer(wrong(exam.questions[0]))

    def bring():
        with school.database.writing() as session:
            bring_work(session, "phone", ana.id, clock())

    for change in (
        *(lambda: None,) * 2,
        lambda: set_void(group.room, voided, 0, True),
        lambda: None,  # the solutions of `later` now show
        lambda: play_round(exam),
        bring,
        lambda: delete_assignment(group.room, voided),
        lambda: clock.wait(-3 * DAY),
        lambda: clock.wait(5 * DAY),
    ):
        study(ana, "quiz/envido", "own-notes/quiz/x", "own-notes/quiz/y")
        clock.wait(DAY)
        change()
        check()
    assert kept == {"standing", "rounds", "left_off"}


def test_a_code_that_is_used_while_a_page_sums_up_loses_no_best_round(school, clock, monkeypatch):
    for name, reply in (("phone", right), ("ana", wrong), ("ana", wrong)):
        quiz = loaded(SavedQuiz(Journal(school.learner(name), "quiz/envido"), ["count"], 2))
        quiz.restart(Rules())
        clock.wait(1)
        play_round(quiz, reply)

    def after_the_code():
        monkeypatch.undo()
        with school.database.writing() as session:
            bring_work(session, "phone", "ana", clock())
        return school.database.writing()

    monkeypatch.setattr(progress, "WORTH_KEEPING", 1)
    monkeypatch.setattr(school.database, "writing", after_the_code)
    pages = [progress.read_progress(school.learner("ana")) for _ in range(2)]
    assert [page.lessons["envido"].best for page in pages] == [(0, 2), (2, 2)]
