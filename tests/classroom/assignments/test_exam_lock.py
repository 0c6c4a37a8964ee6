"""What an exam closes, to whom, and for how long."""

import pytest

from tests.support.classroom import Class, answer
from tests.support.multiplayer.seated import Venue, log_of
from tutor.classroom.accounts.service import find_account
from tutor.classroom.assignments.service import assignments as teacher
from tutor.classroom.assignments.service.attempts import return_to_exam
from tutor.classroom.assignments.service.exam_lock import Pass, who_is_barred
from tutor.classroom.assignments.service.extensions import extend
from tutor.classroom.classes.service import join, slip_code
from tutor.learners.account import Barred
from tutor.text.messages import RefusedError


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


def test_guests_are_shut_out_only_while_an_exam_is_being_sat(group, clock):
    ana = group.students[0]
    exam, quiz = group.assign(exam=True), group.assign()
    guest, colleague = Pass("guest"), Pass("teacher", Class(group.school).teacher.sign_in)

    def shut():
        barred = who_is_barred(group.school, [guest, colleague])
        assert barred in ({}, {guest: Barred.GUEST_IN_EXAM})
        return bool(barred)

    group.sit(group.students[1], quiz, "+")
    assert not shut()
    sitting = group.sit(ana, exam)
    clock.wait(59)
    assert shut()
    clock.wait(1)
    assert not shut()  # abandoned
    return_to_exam(group.school.learner(ana.id), exam.id)
    assert shut()
    teacher.close_now(group.room, exam)
    assert not shut()
    extend(group.room, exam, ana, clock.at(30))
    assert shut()
    answer(sitting, "++++")
    assert not shut()


def test_the_match_of_guests_who_are_shut_out_waits_for_them(group):
    ana = group.students[0]
    venue = Venue(group.school)
    guest, _ = venue.match()
    sitting, turn = group.sit(ana, group.assign(exam=True)), log_of(guest).turn
    for _ in range(5):
        venue.until_due(guest)
    assert log_of(guest).turn == turn
    answer(sitting, "++++")
    venue.until_due(guest)
    assert log_of(guest).turn == turn + 1
