"""Numbers as students type them, and which of them a teacher's question takes as right."""
# ruff: noqa: RUF001

from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from tutor.questions.model.python_values import exact
from tutor.questions.model.quiz import grade_answer
from tutor.questions.model.replies import UnreadableError
from tutor.questions.model.typed_numbers import read_number
from tutor.questions.model.written import (
    BadQuestionError,
    answer_words,
    number_question,
    typed_value,
)
from tutor.text.messages import say

READINGS = {
    "1/20": "0,05 | 0.05 | .05 | ,05 | 0'05 | 0, 05 | 0,05. | +0.050 | = 1/20 | 1 / 20 | 5e-2 "
    "| 5E−2 | 5×10^-2 | 5 x 10⁻² | 1 de cada 20 | 1 in 20 | 0,1/2 | ０．０５ | \u200b0,05\xa0 "
    "| 1⁄20",
    "-3/2": "-1,5 | −1.5 | – 1,5 | -3/2 | -1 1/2 | -1½",
    "1/2": "½ | 1/2.",
    "9880": "9880 | 9 880 | 9\u202f880 | 9.880,0 | 9,880.00 | 9,88e3",
    "1234567": "1.234.567 | 1,234,567 | 1 234 567",
    "247/25 9880": "9.880 | 9,880",
    "111/125": "0,888 | 0.888",
    "12000/247 12/247": "480/9.880",
}
UNREADABLE = (
    "| \u200b | abc | 3 4 | 1,2,3 | 1.23.456 | 1/0 | 1/2/3 | 2+2 | --1 | 5%% | % | . | nan | inf "
    "| 10² 3 | 2² | 1e | 1e100 | 9e999999999 | 0x10 | 1_000 | 1 3/2 | 7 de oros | " + "9" * 101
)


def test_each_way_of_typing_a_number_is_read_exactly():
    for values, texts in READINGS.items():
        for text in texts.split(" | "):
            assert read_number(text)[:2] == (tuple(map(Fraction, values.split())), False), text
    for text in ("4,86%", "4.86 %", "4,86 por ciento", "4,86%.", "4,86％"):
        assert read_number(text) == ((Fraction("4.86"),), True, False), text


def test_what_is_no_number_is_turned_down_with_a_reason():
    for text in UNREADABLE.split("|"):
        with pytest.raises(UnreadableError):
            read_number(text)


def test_no_text_makes_the_reader_fail_in_another_way():
    rng, read = Random(1), 0
    for _ in range(5000):
        text = "".join(rng.choices("0011599 .,'/%-e½²x^٣\0\ud83d", k=rng.randint(1, 9)))
        try:
            read += bool(read_number(text).readings)
        except UnreadableError:
            continue
    assert read > 500


def asked(answer, tolerance=None, text="?", lang="es"):
    given = (n if isinstance(n, str | None) else exact(n, "it") for n in (answer, tolerance))
    return number_question(text, *given, lang=lang)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (asked(0.05), "0,05 5% 1/20 5,04%", "5 0,05% 0,5 -0,05 0,051"),
        (asked(0.0486, 0.001), "0,0476 0,0496 4,96% 480/9.880", "0,04759999 0,0496001 0,05 4,86"),
        (asked(0.3, 0.1), "0,2 0,4", "0,40000000000000001"),
        (asked(0.1 + 0.2, 0), "0,3 3/10", "0,30000000000000004"),
        (asked(1 / 3, 0), "1/3 2/6", "0,3333333333"),
        (asked(1 / 6), "1/6 0,17 17% 0,167 16,67%", "0,2 0,16"),
        (asked(480 / 9880), "12/247 0,049 4,9% 0,0486", "0,05 0,048"),
        (asked(9880), "9880 9.880 9,880", "9881 9,88 9880,1"),
        (asked(3.142, 0), "3,142 3.142", "3142"),
        (asked(0), "0 -0 0% 0/5", "0,001"),
        (asked(5, text="¿Qué porcentaje?"), "5 5% 0,05 1/20", "500 0,05% 6%"),
        (asked(5, text="P, en %"), "5 5%", "50%"),
        (asked(0.5, text="What percentage?"), "0,5 0,5% 50% 50", "5%"),
        (asked(0.04, text="El 20 % de 20%"), "0,04 4%", "4 0,04%"),
        (asked(30, text="El 20 por ciento de 150"), "30", "0,3"),
        (asked("4,86%", 0.1), "4,86 4,96% 0,0476", "4,97% 0,0486%"),
        (asked(7 / 39), "7/39 14/78 0,18 18/100 179/1.000", "7/40 2/11 0,17"),
        (asked(1 - 38 / 39 * 37 / 38 * 36 / 37 * 35 / 36), "4/39", "4/40 1/10"),
        (asked(0.2503), "1/4", "1/5"),
        (asked("33%"), "1/3", "13/38"),
        (asked(1 / 6, 0.02), "9/50", "10/50"),
        (asked(-2.5), "-2,5 −5/2", "2,5"),
    ],
)
def test_what_is_right(question, right, wrong):
    marks = {text: grade_answer(question, text).correct for text in f"{right} {wrong}".split()}
    assert [text for text, correct in marks.items() if correct] == right.split()


def test_a_typed_value_is_in_the_unit_of_the_answer():
    for answer in (30, 0.3):
        written = asked(answer, text="¿Qué porcentaje?").written
        assert {float(typed_value(written, text)) for text in ("30", "30%", "0,3")} == {answer}


def test_any_kind_of_number_is_the_one_that_was_meant():
    for given in (0.1, np.float32(0.1), np.float64(0.1), Decimal("0.10"), Fraction(1, 10), 1 - 0.9):
        assert exact(given, "it") == Fraction(1, 10), given
    assert exact(np.int64(7), "it") == 7


def test_the_answer_is_shown_in_the_readers_way_and_is_itself_right():
    shown = {
        ("0,0486 (± 0,001)", "0.0486 (± 0.001)"): asked(0.0486, 0.001),
        ("12/247 ≈ 0,04858 (± 0,0005)", "12/247 ≈ 0.04858 (± 0.0005)"): asked(480 / 9880),
        ("4,86% (± 0,05%)", "4.86% (± 0.05%)"): asked("4,86 %"),
        ("−9880", "−9880"): asked(-9880),
        ("≈ 1,414214 (± 0,000001)", "≈ 1.414214 (± 0.000001)"): asked(2**0.5, 1e-6),
    }
    for words, question in shown.items():
        said = (say(answer_words(question.written), lang) for lang in ("es", "en"))
        assert tuple(one.replace("\xa0", " ") for one in said) == words
        assert grade_answer(question, words[0].partition("(")[0].rpartition("≈")[2]).correct


def test_a_teachers_own_figure_must_have_one_meaning():
    assert asked("3,142").written.answer == asked("3.142", lang="en").written.answer == "1571/500"
    for answer, tolerance in (("9.880", None), ("480/9,880", None), ("200", "5%"), ("1", "-1")):
        with pytest.raises(BadQuestionError):
            asked(answer, tolerance)
