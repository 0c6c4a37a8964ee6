import pytest

from tests.support.answering import wrong_answers
from tests.support.driving import Driver
from tests.support.languages import in_turn
from tutor.course.model.lessons import LESSONS
from tutor.questions.model.kinds import KINDS
from tutor.text.messages import say
from tutor.widgets import Tutor


def current(quiz):
    return quiz.root.round.questions[len(quiz.root.round.answers)]


def answer(quiz, rightly):
    question = current(quiz)
    text = (KINDS[question.kind].solve(question) if rightly else wrong_answers(question))[0]
    if quiz.controls("arrange"):
        for card in text.split():
            quiz.press("arrange", card)
    quiz.press("answer", text)
    return quiz.root.round.answers[-1].grade


@pytest.mark.parametrize(("kind", "lang"), in_turn(KINDS))
def test_every_kind_rightly_and_wrongly(kind, lang):
    quiz = Driver(Tutor(lang, seed=1).drill(kind))
    for turn in range(8):  # past the end of a round, at every difficulty
        rightly = turn % 2 == 0
        assert not quiz.page.select(".tt-feedback, .tt-right, .tt-wrong")
        cards = {card["aria-label"] for card in quiz.page.select(".tt-card")}
        grade = answer(quiz, rightly)
        shown = quiz.page.select_one(".tt-feedback")
        assert ("tt-right" if rightly else "tt-wrong") in shown["class"]
        for message in (grade.reason, *([] if rightly else [grade.mistake.text])):
            assert say(message, lang) in shown.get_text()
            assert say(message, lang) in quiz.widget.frame["say"]
        after = {card["aria-label"] for card in quiz.page.select(".tt-card")}
        covered = quiz.root.round.answers[-1].question.hands[0]
        turned_up = {"catch_liar": 1, "read_pinta": len(covered)}.get(kind, 0)
        assert cards <= after and len(after - cards) == turned_up
        quiz.press("next")


@pytest.mark.parametrize("lesson", LESSONS)
def test_progress_the_result_and_a_fresh_round(lesson):
    quiz = Driver(Tutor("en", seed=2).quiz(lesson, questions=6))
    first = quiz.root.round.questions
    for number in range(1, 7):
        assert f"Question {number} of 6" in quiz.text
        answer(quiz, rightly=number > 2)
        quiz.press("next")
    assert "4 of 6" in quiz.text
    assert len(quiz.page.select(".tt-review")) == 2
    quiz.press("again")
    assert "Question 1 of 6" in quiz.text
    assert quiz.root.round.questions != first


def test_a_blank_is_not_zero_and_typed_text_is_never_markup():
    quiz = Driver(Tutor("en", seed=3).drill("count"))
    for typed, notice in (("", "If you mean zero"), ("<img src=x>", "digits only")):
        quiz.send("answer", typed)
        assert notice in quiz.text
    assert not quiz.root.round.answers
    assert not quiz.page.select("img")


def test_a_double_tap_counts_once_and_what_is_not_offered_does_nothing():
    quiz = Driver(Tutor("en", seed=3).drill("third_trick"))
    quiz.send("next")
    quiz.send("answer", "perhaps")
    for junk in (None, [], {"act": "answer"}, {"act": 1, "value": 2, "step": 0}):
        quiz.post(junk)
    assert not quiz.root.round.answers
    first_step = quiz.widget.frame["step"]
    quiz.press("answer", "yes")
    quiz.press("next")
    quiz.send("answer", "yes", step=first_step)
    assert len(quiz.root.round.answers) == 1


def test_new_house_rules_reach_the_rest_of_a_quiz_and_keep_its_answers():
    tutor = Tutor("en", seed=4)
    quiz, falta = Driver(tutor.quiz("envido")), Driver(tutor.falta())
    answer(quiz, rightly=True)
    falta.press("rule", "falta=trailer")
    assert [q.rules.falta for q in quiz.root.round.questions] == ["match", *["trailer"] * 9]
    assert quiz.root.round.right == 1
