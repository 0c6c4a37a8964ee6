"""Questions in a teacher's own words: checking one as it is written, asking it and grading it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.cards import Card, Cards
from tutor.engine.rules import DEFAULT_RULES, Rules
from tutor.questions.model.question import Grade, Kind, Mistake, Prompt, Question, Written
from tutor.questions.model.replies import Choose, UnreadableError
from tutor.questions.model.typed_numbers import (
    MAX_EXPONENT,
    AnyNumber,
    as_decimal,
    decimal_words,
    read_number,
    rounded,
    visible,
)
from tutor.text.messages import Message, RefusedError, joined, say, tr

MAX_TEXT, MAX_OPTION, MAX_OPTIONS = 2000, 300, 12
CHOICE, NUMBER = "own_choice", "own_number"
TEXT, OPTION, WHY = tr("Question"), tr("Option"), tr("Explanation")
ANSWER, TOLERANCE = tr("Right answer"), tr("Tolerance")
SIMPLE_FRACTION = 10**5  # the largest denominator that a person would write
_DIFFICULTY = 2
_WRONG = Mistake("wrong", joined())
# What Python makes of \frac, \times or \neq in a string with no r before it.
_EATEN_BACKSLASH = re.compile(
    r"[\a\b\f\v\r][a-z]|\t(imes|ext|heta|frac|binom|ilde|riangle|herefore|(o|op|au|anh?)\b)"
    r"|\n(eq|otin|abla|leq|geq|mid)\b|\n(e|eg|ot|u)\b[^$\n]*(?<![\s(R])\$(?![\w\\])"
)
# By its words, or by a % that follows no figure.
_ASKS_PERCENT = re.compile(
    r"p[eo]rcent(a[gj]e|ual)|(?<![\d\s\\,$}])[\s\\,$}]*(%|p[eo]r ?ci?ento?\b)", re.IGNORECASE
)


class BadQuestionError(RefusedError, ValueError):
    """A question that cannot be asked as it is written."""


class OwnWords(Message):
    """A teacher's text, which is never translated and may hold formulas."""


def _own(words: str) -> OwnWords:
    return OwnWords("{words}" if words else "", {"words": words})


def _checked(text: str, field: Message, most: int = MAX_TEXT, required: bool = True) -> str:
    text = text.replace("\r\n", "\n")
    if len(text) > most:
        raise BadQuestionError(tr("“{field}” takes {n} characters at most.", field=field, n=most))
    if "$" in text and _EATEN_BACKSLASH.search(text):
        lost = tr("A formula in “{field}” has lost a backslash. In Python, use a raw string: r'…'.")
        raise BadQuestionError(lost.given(field=field))
    for char in set(text) - {"\n", "\t"}:
        if unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff":
            odd = tr("“{field}” has a character that cannot be shown: {code}.")
            raise BadQuestionError(odd.given(field=field, code=f"U+{ord(char):04X}"))
    if required and not visible(text):
        raise BadQuestionError(tr("“{field}” cannot be left empty.", field=field))
    return unicodedata.normalize("NFC", text).strip()


def _question(kind: str, written: Written, cards: Cards) -> Question:
    text, why = _checked(written.text, TEXT), _checked(written.why, WHY, required=False)
    hands, written = (tuple(cards),) if cards else (), replace(written, text=text, why=why)
    return Question(kind, "", _DIFFICULTY, DEFAULT_RULES, hands, (), 0, (0, 0), written=written)


def choice_question(
    text: str,
    options: Sequence[str],
    answer: str,
    why: str = "",
    cards: Cards = (),
    shuffle: bool = False,
) -> Question:
    """Raises `BadQuestionError`. Options that are all `Card`s are drawn as cards."""
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise BadQuestionError(tr("A question needs from 2 to {n} options.", n=MAX_OPTIONS))
    *offered, right = (
        " ".join(_checked(str(one), field, MAX_OPTION).split())
        for one, field in (*((option, OPTION) for option in options), (answer, ANSWER))
    )
    seen = [*map(visible, offered)]
    if twin := next((one for one in seen if seen.count(one) > 1), None):
        raise BadQuestionError(tr("The option “{option}” is there twice.", option=twin))
    if right not in offered:
        missing = tr("The answer “{answer}” is not one of the options: {options}.")
        raise BadQuestionError(missing.given(answer=right, options=" | ".join(offered)))
    pictured = all(isinstance(option, Card) for option in options)
    written = Written(text, right, why, tuple(offered), pictured, shuffle)
    return _question(CHOICE, written, cards)


def _exact(given: Fraction | str, field: Message, lang: str) -> tuple[Fraction, bool]:
    """The teacher's number, and whether a % follows it. Hers must have just one meaning."""
    if isinstance(given, Fraction):
        return given, False
    try:
        (value, *others), percent, _ = read_number(given)
    except UnreadableError as error:
        raise BadQuestionError(joined(field, error.message, by=": ")) from None
    decimal_sign = say(decimal_words(as_decimal(Fraction(1, 2))), lang)[1]
    if others and (decimal_sign not in given or "/" in given):
        unclear = tr("“{field}” can be read in two ways. Write it with no sign between thousands.")
        one, other = (decimal_words(rounded(each)) for each in (value, others[0]))
        raise BadQuestionError(joined(unclear.given(field=field), joined(one, other, by=" ≠ ")))
    return value, percent


def _usual_tolerance(answer: Fraction) -> Fraction:
    """None for a whole number. Any other may be rounded to two decimals, or to two digits."""
    if answer.denominator == 1:
        return Fraction(0)
    return Fraction(10) ** min(-2, as_decimal(answer).adjusted() - 1) / 2


def number_question(
    text: str,
    answer: Fraction | str,
    tolerance: Fraction | str | None = None,
    why: str = "",
    cards: Cards = (),
    lang: str = "en",
) -> Question:
    """Raises `BadQuestionError`. A string is a number as typed in `lang`.

    The tolerance is in the answer's own unit: in points, if the answer has a %.
    """
    value, percent = _exact(answer, ANSWER, lang)
    unit = Fraction(1, 100) if percent else Fraction(1)
    margin = _usual_tolerance(value * unit)
    if tolerance is not None:
        given, relative = _exact(tolerance, TOLERANCE, lang)
        if given < 0:
            raise BadQuestionError(tr("The tolerance cannot be negative."))
        if relative and not percent:
            raise BadQuestionError(tr("The tolerance can have a % only if the answer has one."))
        margin = given * unit
    if any(max(abs(n.numerator), n.denominator) > 10**MAX_EXPONENT for n in (value, margin)):
        raise BadQuestionError(tr("That number is too large or too small."))
    written = Written(text, str(value * unit), why, tolerance=str(margin), percent=percent)
    return _question(NUMBER, written, cards)


def _scales(written: Written, percent_sign: bool) -> list[Fraction]:
    """What the answer may have been multiplied by, when typed with or without a % after it."""
    over_one, plain, hundredths = abs(Fraction(written.answer)) > 1, Fraction(1), Fraction(100)
    if written.percent:
        return [hundredths] if percent_sign else [hundredths, plain]
    if _ASKS_PERCENT.search(written.text):  # her 0.5 may be a half, or half of one per cent
        return [plain, 1 / hundredths if over_one and not percent_sign else hundredths]
    if percent_sign:  # over 1 it is no probability, so the sign can only be its unit
        return [hundredths, plain] if over_one else [hundredths]
    return [plain]


def accepted(written: Written) -> list[tuple[Fraction, Fraction]]:
    """The right figures, each with its tolerance, when typed with no % after them."""
    answer, margin = Fraction(written.answer), Fraction(written.tolerance)
    return [(scale * answer, scale * margin) for scale in _scales(written, percent_sign=False)]


def typed_value(written: Written, text: str) -> Fraction:
    """What was typed, in the answer's unit. Of several meanings, the nearest to the answer."""
    typed, answer = read_number(text), Fraction(written.answer)
    values = (one / scale for scale in _scales(written, typed.percent) for one in typed.readings)
    return min(values, key=lambda value: abs(value - answer))


def _margin(written: Written, text: str) -> Fraction:
    """The usual tolerance is for rounding, and 4/40 is no rounding of 4/39.

    An answer whose decimals end may itself be rounded, so it keeps its tolerance.
    """
    answer, margin = Fraction(written.answer), Fraction(written.tolerance)
    exact = as_decimal(answer) != answer and margin == _usual_tolerance(answer)
    return Fraction(0) if exact and read_number(text).fraction else margin


def answer_words(written: Written) -> Message:
    """The right answer as it is shown: an option, or like "12/247 ≈ 0.04858 (± 0.001)"."""
    if written.options:
        return joined(Card(written.answer)) if written.pictured else _own(written.answer)
    (value, margin), *_ = accepted(written)
    unit, near = "%" if written.percent else None, rounded(value, margin)
    words = joined(decimal_words(near), unit, by="")
    if near != value:
        simple = not margin or (value.denominator <= SIMPLE_FRACTION and not unit)
        words = joined(str(value).replace("-", "−") if simple else None, "≈", words)
    give = joined("(±\xa0", decimal_words(rounded(margin)), unit, ")", by="")
    return joined(words, give if margin else None)


def shuffled(question: Question, seed: str) -> Question:
    """With its options in a learner's own order, if its teacher asked for that."""
    if not (written := question.written) or not written.shuffle:
        return question
    options = tuple(Random(seed).sample(written.options, len(written.options)))
    return replace(question, written=replace(written, options=options))


class WrittenKind(Kind):
    """All that it asks is stored in the question. It belongs to no skill."""

    skill = ""

    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question:
        raise TypeError("only a teacher can write this kind of question")

    def prompt(self, question: Question) -> Prompt:
        written, scene = question.wording, Scene(tuple(Row(None, row) for row in question.hands))
        reply = Choose(tuple((option, _own(option)) for option in written.options))
        if written.pictured:
            reply = Choose(cards=tuple(map(Card, written.options)))
        return Prompt(_own(written.text), scene, reply if written.options else AnyNumber())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (question.wording.answer,)

    def explain(self, question: Question) -> Message:
        return _own(question.wording.why)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        return _WRONG


class WrittenChoice(WrittenKind):
    id, title = CHOICE, tr("Multiple choice")


class WrittenNumber(WrittenKind):
    id, title = NUMBER, tr("Numeric answer")

    def grade(self, question: Question, text: str) -> Grade:
        """Either reading of 9.880 will do: they are too far apart for one to be a lucky guess."""
        written = question.wording
        off = abs(typed_value(written, text) - Fraction(written.answer))
        mistake = None if off <= _margin(written, text) else _WRONG
        return Grade(visible(text), self.solve(question), self.explain(question), mistake)


WRITTEN_KINDS: dict[str, Kind] = {kind.id: kind for kind in (WrittenChoice(), WrittenNumber())}
