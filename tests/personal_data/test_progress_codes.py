import pytest
from sqlalchemy import select

from tests.support.journals import answer, finish_quiz, quiz_of
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.store.errors import ConflictError
from tutor.store.models import EventRow
from tutor.study.service.progress import read_progress


def test_a_code_survives_typing_and_only_the_newest_works(school):
    old, code = issue_code(school, "ana", "1"), issue_code(school, "ana", "2")
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\u200b"
    full_width = "".join(chr(ord(char) + 0xFEE0) for char in code)
    assert [redeem_code(school, c, None) for c in (code, typed, full_width)] == ["ana"] * 3
    assert redeem_code(school, old, None) is None


@pytest.mark.parametrize("keep", [True, False])
def test_a_code_can_bring_along_what_the_new_device_had_done(school, keep):
    ana, phone = school.learner("ana"), school.learner("phone")
    answer(quiz_of(ana))
    finish_quiz(quiz_of(phone))
    answer(quiz_of(phone, "truco"))
    redeem_code(school, issue_code(school, "ana", "1"), "phone" if keep else None)
    assert len(quiz_of(ana).answers) == 1
    assert read_progress(ana).lessons["envido"].best == ((6, 6) if keep else None)
    answer(quiz_of(ana, "truco"))
    assert len(quiz_of(ana, "truco").answers) == 1 + keep
    assert quiz_of(phone).right == 6


def test_work_is_brought_once_and_a_page_left_open_cannot_bury_it(school):
    ana, code = school.learner("ana"), issue_code(school, "ana", "1")
    left_open = quiz_of(ana)
    answer(quiz_of(school.learner("phone")))
    for _ in range(2):
        redeem_code(school, code, "phone")
    with pytest.raises(ConflictError):
        answer(left_open)
    with school.database.reading() as session:
        mine = select(EventRow.kind).where(EventRow.learner_id == "ana")
        assert session.scalars(mine).all().count("answer") == 1
