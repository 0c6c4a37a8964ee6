"""A teacher's own questions, in two quizzes of a notebook, on her pages and in her files."""

from fractions import Fraction
from io import BytesIO
from xml.etree.ElementTree import fromstring

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, teacher_of
from tests.support.exporting import formulas_in, read_csv
from tutor.classroom.assignments.model.assignment import AssignmentSettings
from tutor.classroom.assignments.model.content import AssignmentContent, Part
from tutor.classroom.assignments.pages.item_names import shared_wording
from tutor.classroom.assignments.service.assignments import assign, find_assignment
from tutor.classroom.assignments.service.class_answers import wrong_answers
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.exports.pages.answers_csv import answers_csv
from tutor.classroom.exports.pages.moodle_quiz import moodle_xml
from tutor.engine import Card, Rules
from tutor.engine.cards import parse_cards
from tutor.questions.model.quiz import Slot, grade_answer, own_slot
from tutor.questions.model.written import choice_question, number_question

OPTIONS = [r"$\frac{3}{40}$", "NA", "=1+1", "<b>"]
CHOICE = choice_question("Is $a<b$? <i>", OPTIONS, OPTIONS[0], "As $5%$.", parse_cards("1e 3o"))
NUMBER = number_question("$$P(flor)$$", "0.0486", "0.001", "Count them.")
VARIANTS = [number_question(f"Half of {2 * n}?", str(n)) for n in range(11, 19)]
SLOTS = (*map(own_slot, (CHOICE, NUMBER, VARIANTS[0])), Slot("count", 1))
PARTS = Part("warm-up", 0, 2), Part("<halves>", 2, 2)
TYPED = [("NA", "1/20"), ("NA", "0,05"), ("=1+1", "-3"), (OPTIONS[0], "4,9%")]


def sit(group, content, variants, typed):
    key = assign(group.room, "once", content, AssignmentSettings("Odds"), variants)
    for student, answers in zip(group.students, typed, strict=True):
        sitting = group.sit(student, find_assignment(group.room, key))
        for text in answers:
            sitting.answer(text)
            if sitting.index < len(sitting.answers):
                sitting.go_on()
    return f"{group.url}/work/{key}"


@pytest.fixture(scope="module")
def odds(server):
    """The class, and the address of its assignment."""
    group = Class(server.school(), ["Ana", "Beto", "Cora", "Dora"])
    content = AssignmentContent(Rules(), SLOTS, parts=PARTS)
    return group, sit(group, content, {2: VARIANTS}, [(*two, "1") for two in TYPED])


async def fetch(teacher, path):
    response = await teacher.fetch(path)
    assert response.code == 200
    return response


def lines(page, selector):
    return [" ".join(node.get_text(" ").split()) for node in page.select(selector)]


@synchronous
async def test_the_grid_names_each_quiz_and_question_and_counts_wrong_answers(server, odds):
    (group, url), teacher = odds, await teacher_of(server, odds[0])
    page = BeautifulSoup((await fetch(teacher, url)).text, "html.parser")
    assert lines(page, "#items h3") == ["Quiz: warm-up", "Quiz: <halves>"]
    assert lines(page, "#items .tt-item .tt-meter > :first-child")[::2] == [
        "1. Is a < b? <i>",
        "3. Half of …?",
    ]
    assert lines(page, "#skills .tt-meter") == ["Your own questions 17% 12 answers"]
    choice, number = (f"[data-key=question-{n}] .tt-compared p" for n in (1, 2))
    assert lines(page, choice)[:2] == ["2 students NA", "1 student =1+1"]
    assert lines(page, number)[:2] == ["2 students 1/20", "1 student -3"]
    assert page.select("[data-key=question-1] mfrac") and not page.select("main i")
    projected = (await fetch(teacher, f"{url}/mistakes/question-2")).text
    assert "1/20" in projected and "Count them." in projected and "Ana" not in projected
    attempt = (await fetch(teacher, f"{url}/students/{group.students[3].id}")).text
    assert "4,9%" in attempt and "Quiz: warm-up" in attempt
    skills = read_csv((await fetch(teacher, f"{group.url}/marks/skills.csv")).body)
    assert [row[-1] for row in skills] == ["Your own questions", *[""] * 4]


@synchronous
async def test_each_version_of_the_worksheet_has_other_values_and_its_own_key(server, odds):
    halves, teacher = set(), await teacher_of(server, odds[0])
    for version in "ABCDEF":
        sheet = await fetch(teacher, f"{odds[1]}/worksheet?version={version}")
        paper, key = BeautifulSoup(sheet.text, "html.parser").select("section")
        choice, number, half, _ = lines(key, "strong")
        assert (choice, number) == ("A · 3 40", "0.0486 (± 0.001)")
        assert lines(paper, ".tt-sheet-ask")[2] == f"3. Half of {2 * int(half)}?"
        assert len(paper.select("math")) == 3 and "Count them" not in paper.text
        halves.add(half)
    assert len(halves) == 6


@synchronous
async def test_moodle_gets_its_own_delimiters_and_a_category_of_variants(server, odds):
    teacher = await teacher_of(server, odds[0])
    quiz = fromstring((await fetch(teacher, f"{odds[1]}/quiz.xml")).body)
    _, choice, number, _, category, *variants = quiz
    assert r"Is \(a&lt;b\)? &lt;i&gt;" in choice.findtext("questiontext/text")
    assert choice.findtext("generalfeedback/text") == r"As \(5\%\)."
    assert len(choice.findall("questiontext/file")) == 2
    assert [(a.findtext("text"), a.get("fraction")) for a in choice.iter("answer")] == [
        (r"\(\frac{3}{40}\)", "100"),
        *((text, "0") for text in ("NA", "=1+1", "&lt;b&gt;")),
    ]
    assert number.get("type") == "numerical"
    assert r"\[P(flor)\]" in number.findtext("questiontext/text")
    assert [number.findtext(f"answer/{tag}") for tag in ("text", "tolerance")] == [
        "0.0486",
        "0.001",
    ]
    assert category.findtext("category/text") == "$course$/top/ Odds / 3 Half of …? "
    assert [one.findtext("answer/text") for one in variants] == [*map(str, range(11, 19))]


@pytest.mark.parametrize("answer", ["12/247", "4.86%", "-3", "9880", "1e-12"])
def test_moodle_marks_a_decimal_as_the_tutor_does(answer):
    question = number_question("How much?", answer)
    _, element = fromstring(moodle_xml("Quiz", {1: question}, "en"))
    rights = [
        [Fraction(a.findtext(t)) for t in ("text", "tolerance")] for a in element.iter("answer")
    ]
    marks = set()
    for typed in ("0.0486", "0.048", "0.0481", "0.05", "4.86", "4.9", "-3", "3", "9880", "1e-12"):
        in_moodle = any(abs(Fraction(typed) - value) <= margin for value, margin in rights)
        assert in_moodle == grade_answer(question, typed).correct
        marks.add(in_moodle)
    assert marks == {True, False}


@synchronous
async def test_the_answers_reach_pandas_as_they_were_typed(server, odds):
    teacher = await teacher_of(server, odds[0])
    file = (await fetch(teacher, f"{odds[1]}/answers.csv")).body
    choice, number, half = (rows for _, rows in pd.read_csv(BytesIO(file)).groupby("item"))
    assert choice.answer.tolist() == ["NA ", "NA ", "'=1+1", OPTIONS[0]]
    assert set(choice.cards) == {"1e 3o"} and set(choice.text) == {CHOICE.wording.text}
    assert number.answer.tolist() == ["1/20", "0,05", "-3", "4,9%"]
    assert number.number.tolist() == [0.05, 0.05, -3, 0.049]
    assert number.mistake.dropna().tolist() == ["0.05", "0.05", "-3"]
    assert number.correct.tolist() == [False, False, False, True]
    assert set(half.question) == {"Half of …?"} and half.text.nunique() == 4
    assert (set(number.quiz), set(half.quiz)) == ({"warm-up"}, {"<halves>"})
    assert set(formulas_in(file)) == {"-3", "-3.0"}  # which are numbers


def test_equal_wrong_numbers_are_counted_together(group):
    content = AssignmentContent(Rules(), (own_slot(NUMBER),))
    sit(group, content, {}, [["7"], ["1/2"], ["50 %"]])
    (wrong,) = wrong_answers(read_gradebook(group.room), [0]).values()
    assert [one.students for one in wrong] == [2, 1] and wrong[1].example.grade.answer == "7"


def test_cards_that_look_like_powers_of_ten_stay_cards(group):
    pick = choice_question("Which?", [Card("1e"), Card("7e")], "1e")
    sit(group, AssignmentContent(Rules(), (own_slot(pick),)), {}, [["1e"], ["7e"], ["1e"]])
    answers = pd.read_csv(BytesIO(answers_csv(read_gradebook(group.room), "es")))
    assert answers.answer.tolist() == ["1e", "7e", "1e"]


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["From 0,5 to 3", "From 1,5 to 3"], "From … to 3"),
        ([r"Find $\binom{7}{2}$ now", r"Find $\binom{9}{2}$ now"], "Find C(…, 2) now"),
        (["Who is mano?", "Count it"], "Who is mano? …"),
        (["$500 or\n$300"], "$500 or $300"),
    ],
)
def test_variants_go_by_the_words_that_they_share(texts, name):
    assert shared_wording(*texts) == name
