"""Writing questions in the composer, through its form alone."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, teacher_of
from tutor.classroom.assignments.pages.compose_quiz import MAX_OWN
from tutor.classroom.assignments.pages.written_draft import WrittenDraft, format_draft, parse_draft
from tutor.classroom.assignments.service.assignments import assignments_of
from tutor.questions.model.quiz import grade_answer
from tutor.questions.model.written import MAX_OPTION, MAX_OPTIONS, MAX_TEXT
from tutor.text.messages import RefusedError

CHOICE = WrittenDraft(text="Which?", options=("a", "", "b"), right=2)
NUMBER = WrittenDraft(numeric=True, text="How much?", answer="0,05")


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        (replace(CHOICE, text=" "), "“Question” cannot be left empty"),
        (replace(CHOICE, right=None), "Mark which"),
        (replace(CHOICE, right=1), "Mark which"),
        (replace(CHOICE, options=("", "", "b")), "from 2 to"),
        (replace(CHOICE, options=("b", "", "b ")), "twice"),
        (replace(CHOICE, cards="8o"), "Cards to show"),
        (replace(CHOICE, cards="7o 7o"), "Cards to show"),
        (replace(CHOICE, why=r"$\frak{$"), "in “Explanation” cannot be drawn"),
        (replace(NUMBER, answer=""), "“Right answer” cannot be left empty"),
        (replace(NUMBER, answer="five"), "Right answer: "),
        (replace(NUMBER, tolerance="-1"), "negative"),
    ],
)
def test_a_draft_says_what_is_wrong_and_can_still_be_kept_and_shown(draft, cause):
    with pytest.raises(RefusedError, match=cause):
        draft.question()
    assert parse_draft(format_draft(draft)) == draft and draft.sketch().wording.text


@pytest.mark.parametrize("answer", ["0,05", "0.05", "5%", "1/20"])
def test_her_number_is_read_as_people_type_it(answer):
    question = replace(NUMBER, answer=answer).question()
    marks = [grade_answer(question, typed).correct for typed in ("0,05", "5 %", "1/20", "0,5")]
    assert marks == [True, True, True, False]


def test_options_that_all_name_cards_are_cards():
    cards, words = (replace(CHOICE, options=("1e", "", last)).question() for last in ("7o", "7"))
    assert cards.wording.pictured and not words.wording.pictured


@synchronous
async def test_the_longest_quiz_of_her_own_is_assigned_and_a_refusal_keeps_it(server):
    group = Class(server.school())
    teacher, path = await teacher_of(server, group), f"{group.url}/compose"
    options = tuple(chr(0x4E00 + n) * MAX_OPTION for n in range(MAX_OPTIONS))
    longest = WrittenDraft(text="語" * MAX_TEXT, options=options, right=3, why="語" * MAX_TEXT)
    own = [format_draft(longest)] * MAX_OWN
    refused = await teacher.do(path, "write:on", own=own, title="Mine")
    kept = BeautifulSoup(refused.text, "html.parser").select("[name=own]")
    assert refused.code == 400 and [field["value"] for field in kept] == own
    assert (await teacher.do(path, "assign", own=own, title="Mine", target="15")).code == 303
    (quiz,) = assignments_of(group.room)
    assert [slot.own for slot in quiz.content.slots] == [longest.question()] * MAX_OWN


@synchronous
async def test_an_unfinished_question_is_named_and_never_assigned(server):
    group = Class(server.school())
    teacher, path = await teacher_of(server, group), f"{group.url}/compose"
    own = [format_draft(NUMBER), format_draft(replace(CHOICE, right=None))]
    refused = await teacher.do(path, "assign", own=own, title="Mine")
    assert refused.code == 400 and "Your question 2: Mark which" in refused.text
    assert (await teacher.do(path, "assign", own='{"text": 1}', title="Mine")).code == 400
    assert not assignments_of(group.room)
