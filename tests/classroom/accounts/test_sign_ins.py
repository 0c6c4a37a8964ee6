"""How long a sign-in lasts."""

import pytest

from tutor.classroom.accounts.service import find_account, note_use, sign_in_teacher
from tutor.classroom.assignments.service.exam_lock import Pass, who_is_barred
from tutor.classroom.classes.service import join, slip_code
from tutor.learners.account import Barred


@pytest.mark.parametrize(("who", "idle"), [("student", 30), ("teacher", 60)])
def test_a_shared_sign_in_ends_when_idle_and_after_twelve_hours_of_use(group, clock, who, idle):
    school, code = group.school, slip_code(group.room, group.students[0])
    left, used, own = (
        join(school, code, mine, None)
        if who == "student"
        else sign_in_teacher(school, group.teacher.id, mine)
        for mine in (False, False, True)
    )
    gone = find_account(school, left)
    clock.wait(idle)
    assert find_account(school, left)
    note_use(school, find_account(school, used))
    clock.wait(1)
    note_use(school, gone)  # too late
    assert [bool(find_account(school, token)) for token in (left, used, own)] == [0, 1, 1]
    page = Pass(gone.id, gone.sign_in)
    assert who_is_barred(school, [page]) == {page: Barred.SIGNED_OUT}
    clock.wait(-1)
    for _ in range(12 * 60 // idle - 1):
        note_use(school, find_account(school, used))
        clock.wait(idle)
    assert [bool(find_account(school, token)) for token in (used, own)] == [0, 1]
