import pytest

from tests.support.driving import Driver
from tests.support.studying import ASKED, right, wrong
from tutor.text.messages import LANGUAGES
from tutor.widgets import Tutor


def answer(page, reply):
    round_ = page.root.round
    page.send("answer", reply(round_.questions[round_.index]))


def links(page):
    return [link["href"] for link in page.page.select("a")]


def test_the_review_is_honest_when_there_is_nothing_to_review():
    tutor = Tutor("en", seed=1)
    empty = Driver(tutor.daily())
    assert "Nothing to review yet" in empty.text
    assert (empty.controls(), links(empty)) == ([], [f"/lessons/{ASKED[0]}"])
    answer(Driver(tutor.drill("count")), wrong)
    empty.post({"sync": True})
    assert "Come back tomorrow" in empty.text
    assert "/skills/counting" in links(empty)


def test_practice_says_which_question_is_aimed_and_when_its_mistake_is_beaten():
    tutor = Tutor("en", seed=1)
    assert "This is new to you" in Driver(tutor.skill("counting")).text
    answer(Driver(tutor.drill("count")), wrong)
    page = Driver(tutor.skill("counting"))
    assert "1 mistake to beat" in page.text
    for praise in ("Once more, and it is beaten", "off your list"):
        page.press("begin")
        aimed = []
        while page.root.round.under_way:
            told = "Picked for you" in page.text
            answer(page, right)
            aimed.append(told)
            assert (praise in page.text) == (praise in page.widget.frame["say"]) == told
            page.press("next")
        assert aimed.count(True) == 1
    assert "6 of 6 You beat 1 old mistake." in page.text
    assert "Counting envido Mastered" in page.text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_beginner_is_sent_to_the_first_lesson_after_three_questions(lang):
    page = Driver(Tutor(lang, seed=1).placement())
    page.press("begin")
    for _ in range(3):
        page.press("unknown")
    assert links(page) == [f"/lessons/{ASKED[0]}"]
    page.press("open", ASKED[0])
    assert len(page.page.select(".tt-review")) == 2
    assert not page.page.select(".tt-wrong")


def test_a_player_may_stop_and_keeps_the_lessons_that_they_have_shown():
    page = Driver(Tutor("en", seed=1).placement())
    page.press("begin")
    while page.root.round.drawn[-1].lesson != ASKED[2]:
        answer(page, right)
    page.press("stop")
    assert "Start at lesson 3 You can skip 2 lessons." in page.text
    assert links(page) == [f"/lessons/{ASKED[2]}"]


def test_the_exam_withholds_feedback_and_then_reviews_every_answer():
    page = Driver(Tutor("en", seed=1).exam())
    page.press("begin")
    total = len(page.root.round.questions)
    for number in range(total):
        assert not page.page.select(".tt-feedback, .tt-right, .tt-wrong")
        answer(page, wrong if number == 0 else right)
        assert page.widget.frame["say"] == "Your answer is saved."
    assert f"{total - 1} of {total} You passed." in page.text
    reviewed = []
    for lesson in ASKED:
        page.press("open", lesson)
        reviewed += [shown["class"][-1] for shown in page.page.select(".tt-feedback")]
    assert reviewed == ["tt-wrong", *["tt-right"] * (total - 1)]
    page.press("begin")
    assert f"Question 1 of {total}" in page.text


@pytest.mark.usefixtures("own_data")
def test_a_second_tab_shows_the_same_round_and_cannot_begin_another():
    first, second = (Driver(Tutor("en").skill("ladder")) for _ in range(2))
    first.press("begin")
    second.press("begin")
    assert "another tab" in second.widget.frame["notice"]
    assert first.page == second.page == Driver(Tutor("en").skill("ladder")).page
    assert Driver(Tutor("en").study()).page == Driver(Tutor("en").daily()).page


def test_an_unknown_skill_names_the_known_ones():
    with pytest.raises(ValueError, match="counting"):
        Tutor("en", seed=1).skill("poker")
