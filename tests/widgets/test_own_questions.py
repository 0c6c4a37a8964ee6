"""A teacher's own questions in a notebook that is not assigned: alone, and in a quiz."""

import json
import random
from fractions import Fraction

import numpy as np
import pytest
from ipywidgets import VBox

from tests.support.driving import Driver, this_learner
from tutor.engine import Card, CardRow, Rules
from tutor.multiplayer.chips.service import read_purse
from tutor.study.service.answer_history import read_answers, read_state
from tutor.study.service.progress import read_progress
from tutor.widgets import Tutor


@pytest.fixture
def tutor(own_data):
    return Tutor("es")


def adding(tutor, more=1):
    def added(rng):
        n = rng.randint(1, 10**6)
        return tutor.number(f"{n} + {more}", answer=n + more)

    return added


def answer_sum(page):
    page.press("answer", str(sum(map(int, page.page.select_one(".tt-ask").text.split("+")))))


def test_a_question_alone_is_graded_explained_saved_and_keeps_its_answer_until_then(tutor):
    def make():
        return tutor.number(r"<b> $\frac{a}{b}$", 0.7351, why="$x$ secreto", cards="7o 6o")

    question, heard = make(), []
    question.observe(lambda change: heard.append(change["new"]), "results")
    sent = json.dumps([question._repr_mimebundle_(), question.get_state(), repr(question)])
    assert "7351" not in sent and "secreto" not in sent
    page = Driver(question)
    assert page.page.select("mfrac") and not page.page.select("b") and page.page.select(".tt-card")
    assert page.page.input["inputmode"] == "text"
    page.press("answer", "tres cuartos")
    assert page.page.select(".tt-notice") and heard == []
    page.press("answer", " 73,5 % ")
    assert all(words in page.text for words in ("73,5 %", "0,7351", "secreto"))
    ((result,),) = heard
    assert (result["answer"], result["correct"]) == ("73,5 %", True)
    again = Driver(make())
    assert again.text == page.text and again.widget.results == [result]
    again.press("again")
    assert again.widget.results == [] and "secreto" not in again.text


def test_a_question_is_no_live_widget_unless_it_is_shown(tutor):
    made = [tutor.choice(f"{n}", ["a", "b"], "a") for n in range(100)]
    tutor.quiz("many", questions=made)
    made[1].layout.width = "50%"
    VBox(made[1:2]).get_state()
    assert [question.comm is not None for question in made] == [False, True] + [False] * 98
    assert made[1].frame["style"] == "width: 50%"


@pytest.mark.parametrize(
    ("options", "answer", "shown", "right"),
    [
        ([Fraction(1, 20), 0.5, np.int64(-3)], 0.05, "1/20 0,5 −3", "1/20"),
        (np.array([0.1, 0.1 + 0.2]), np.float32(0.3), "0,1 0,3", "0,3"),
        (range(20, 23), "21", "20 21 22", "21"),
        ([True, False], np.False_, "Cierto Falso", "Falso"),
        (CardRow("3o 1e"), "1e", "3o 1e", "1e"),
        ("3o 1e", "1e", "3o 1e", "1e"),
        (["3o 1e", "1b 1e"], "1b 1e", "3o 1e 1b 1e", "1b 1e"),
        ([CardRow("3o 1o"), "no"], "1o 3o", "3 de oros y 1 de oros no", "3 de oros y 1 de oros"),
        ([Card("1e"), "ninguna"], "1e", "1 de espadas ninguna", "1 de espadas"),
        (["a:", "{b}", '"<c>"'], '"<c>"', 'a: {b} "<c>"', '"<c>"'),
    ],
)
def test_options_are_taken_as_a_teacher_has_them(options, answer, shown, right):
    page = Driver(Tutor("es", seed=1).choice("?", options, answer=answer))
    values = [control["data-value"] for control in page.controls("answer")]
    assert " ".join(values) == shown.replace(":", "")
    page.press("answer", right)
    assert page.widget.results[0]["correct"]


def test_a_line_that_starts_like_the_rest_of_a_command_has_lost_no_backslash(tutor):
    for text in ("d) $5\ne) $10", "Seja $x$\ne seja $y$", "Gana $5\ne pierde $x$"):
        assert tutor.number(text, 1).question.wording.text == text


def test_options_are_shuffled_only_if_asked():
    def order(seed, **how):
        return Driver(Tutor("es", seed=seed).choice("?", [*"abcdef"], "a", **how)).text

    assert len({order(seed) for seed in range(3)}) == 1
    assert len({order(seed, shuffle=True) for seed in (1, 2, 3, 1)}) == 3


WRONG = {
    'choice("?", ["a", "b"], "c")': "not one of the options: a | b",
    'choice("?", ["a", "b"], 0)': "not one of the options",
    'choice("?", ["a", " a\\u200b"], "a")': "twice",
    'choice("?", [0.5, Fraction(1, 2)], 0.5)': "twice",
    'choice("?", ["a"], "a")': "from 2 to 12",
    'choice("?", range(10**12), 1)': "from 2 to 12",
    'choice("?", "ab", "a")': "must be a list",
    'choice("?", {"a", "b"}, "a")': "must be a list",
    'choice("?", ["a", None], "a")': "text, a number or cards",
    'choice("?", ["a", "b" * 301], "a")': "300 characters",
    'choice(" ", ["a", "b"], "a")': "empty",
    'number("x" * 2001, 1)': "2,000 characters",
    'number("a\\0", 1)': "U+0000",
    'number("?", 1, why="\\ud83d")': "U+D83D",
    'number("$\\frac{1}{2}$", 1)': "lost a backslash",
    'number("$2 \\times 3$", 1)': "lost a backslash",
    'number("$\\tan x$", 1)': "lost a backslash",
    'number("$a \\ne b$", 1)': "lost a backslash",
    "number(5, 1)": "text must be a string",
    'number("?", np.nan)': "finite",
    'number("?", 1, tolerance=float("inf"))': "finite",
    'number("?", 1, tolerance=-1)': "negative",
    'number("?", 10**5000)': "too large",
    'number("?", True)': "must be a number",
    'number("?", np.array([1, 2]))': "must be a number",
    'number("?", "uno")': "one number",
    'number("?", 1, cards="1e 1e")': "twice",
    'quiz([tutor.number("?", 1)])': "name first",
    'quiz("a", questions=[])': "from 1 to 100",
    'quiz("a", questions=["count"] * 101)': "from 1 to 100",
    'quiz("a", questions=["cuont"])': "unknown kind",
    'quiz("a", questions=[3])': "a question is",
    'quiz("a", questions=tutor.number("?", 1))': "a list",
    'quiz("a", questions=["count"], kinds=["count"])': "in that list",
    'quiz("a", questions=[lambda rng: None])': "must return",
    'quiz("a", questions=[lambda: None])': "(question 1 of 'a') failed",
    'quiz("a", questions=[lambda r: tutor.number("?", 1 / r.randint(0, 3))])': "ZeroDivisionError",
    'quiz("a", questions=[lambda r: tutor.number("?", random.random())])': "from its argument",
}


def test_a_wrong_definition_is_refused_at_once_with_its_cause(tutor):
    for call, cause in WRONG.items():
        with pytest.raises((ValueError, TypeError)) as refusal:
            eval(
                f"tutor.{call}", {"tutor": tutor, "np": np, "random": random, "Fraction": Fraction}
            )
        assert cause in str(refusal.value), call


def test_a_function_gives_each_learner_their_own_values_and_the_same_after_a_reload(tutor):
    def page(tutor):
        return Driver(tutor.quiz("sums", questions=[adding(tutor)] * 2))

    first = page(tutor)
    assert len({first.text, page(tutor).text, page(Tutor("es", seed=1)).text}) == 2
    answer_sum(first)
    first.press("next")
    assert page(tutor).text == first.text
    answer_sum(first)
    assert [result["correct"] for result in first.widget.results] == [True, True]
    assert len({result["text"] for result in first.widget.results}) == 2


def test_an_edited_quiz_is_asked_afresh(tutor):
    for before, after in (
        ({"questions": [adding(tutor)]}, {"questions": [adding(tutor, 2)]}),
        ({"questions": [tutor.number("1 + 1", 3)]}, {"questions": [tutor.number("1 + 1", 2)]}),
        ({"kinds": ["count"]}, {"kinds": ["count"], "questions": 3}),
    ):
        Driver(tutor.quiz("a", **before)).press("answer", "2")
        assert len(tutor.quiz("a", **before).results) == 1
        assert tutor.quiz("a", **after).results == []


def test_only_our_kinds_bear_on_mastery_progress_and_chips(tutor):
    page = Driver(tutor.quiz("envido", questions=[tutor.number("1 + 1", 2), "count"]))
    answer_sum(page)
    page.press("next")
    page.press("answer", "999")
    page.press("next")
    assert "1 de 2" in page.text
    learner = this_learner()
    assert [answer.kind for answer in read_answers(learner, [])] == ["count"]
    assert {mistake.kind for mistake in read_state(learner, Rules()).mistakes} <= {"count"}
    assert read_progress(learner).lessons["envido"].answered == 0
    with learner.database.reading() as session:
        assert read_purse(session, learner.id).experience == 0


def test_a_drills_results_run_on_and_fit_a_data_frame(tutor):
    pandas = pytest.importorskip("pandas")
    page = Driver(tutor.drill("count"))
    for _ in range(8):
        page.press("answer", "999")
        page.press("next")
    table = pandas.DataFrame(page.widget.results)
    assert [*table["question"]] == [*range(1, 9)] and not table["correct"].any()
