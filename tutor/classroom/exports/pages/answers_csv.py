"""A class's or an assignment's answers as tidy CSV, which `pandas.read_csv` takes as it is."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import chain

from tutor.classroom.assignments.model.answer_row import COLUMNS, AnswerRow
from tutor.classroom.assignments.model.marks import SKILL_TITLES
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.pages.item_names import question_names
from tutor.classroom.assignments.pages.plain_question import plain_prompt
from tutor.classroom.assignments.service.class_answers import GivenAnswer, given_answers
from tutor.classroom.assignments.service.gradebook import Gradebook, read_gradebook
from tutor.classroom.assignments.service.variants import read_variants
from tutor.classroom.classes.pages import ClassPage
from tutor.classroom.exports.model import csv_file, one_line
from tutor.engine.cards import Card
from tutor.questions.model.kinds import kind_of
from tutor.questions.model.question import Prompt
from tutor.questions.model.replies import Arrange, Number
from tutor.questions.model.typed_numbers import AnyNumber, as_decimal
from tutor.questions.model.written import typed_value
from tutor.text.messages import Message, joined, say, tr
from tutor.ui.formulas import without_formulas
from tutor.ui.page import Download

_DIGITS = 15
# What a spreadsheet would run: at the start, or after a semicolon, where some start a new cell.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])')
_SIGNED_NUMBER = re.compile(r"[-+] ?[\d.,]+(?: ?/ ?[\d.,]+| ?%|[eE][-+]?\d+)?")
# What pandas takes for an empty cell, even in quotes. With a space after it, it is text.
_READ_AS_MISSING = re.compile(
    r"NA|N/A|n/a|None|NULL|null|<NA>|#NA|#N/A(?: N/A)?|-?(?:nan|NaN|1\.#IND|1\.#QNAN)"
)


def _cell(text: str) -> str:
    if not _SIGNED_NUMBER.fullmatch(text):
        text = _FORMULA_START.sub("'", text)
    return f"{text} " if _READ_AS_MISSING.fullmatch(text) else text


def _cards_shown(prompt: Prompt, played: list[Card]) -> str:
    offered = () if isinstance(prompt.reply, Number) else prompt.reply.cards
    rows = (row.cards for row in prompt.scene.rows)
    return " ".join(dict.fromkeys(chain(played, *rows, offered)))


def _answers(given: GivenAnswer, prompt: Prompt, lang: str) -> tuple[str, float | None, str]:
    """Theirs in words, its value if it is a number, and the right ones."""
    reply, typed = prompt.reply, given.answer or ""
    if isinstance(reply, AnyNumber):
        right = f"{as_decimal(Fraction(given.right_answers[0]), _DIGITS):f}"
        return typed, float(typed_value(given.question.wording, typed)) if typed else None, right
    labels = {} if isinstance(reply, Arrange) else dict(reply.options)
    theirs, *rights = (one_line(labels.get(v, v), lang) for v in (typed, *given.right_answers))
    number = int(typed) if isinstance(reply, Number) and typed.isdecimal() else None
    return theirs, number, " | ".join(rights)


def _mistake(given: GivenAnswer, number: float | None, lang: str) -> tuple[str, str]:
    """Its name and its feedback. A written question's has only the wrong answer to go by."""
    question, name = given.question, given.result.detail
    if not (name and given.answer):
        return "", ""
    if question.written:
        return without_formulas(given.answer) if number is None else f"{number:.{_DIGITS}g}", ""
    return str(name), one_line(kind_of(question.kind).diagnose(question, given.answer).text, lang)


def answer_rows(book: Gradebook, lang: str) -> Iterator[AnswerRow]:
    """Cards go by the names that the engine takes, and all else in words."""
    names, quizzes, titles = {}, {}, {}
    for work in book.assignments:
        variants = read_variants(book.room.school.database, work.id) if work.content.parts else {}
        names[work.id] = [one_line(name, lang) for name in question_names(work.content, variants)]
        quizzes[work.id] = {item: part.name for part in work.content.parts for item in part.items}
        titles[work.id] = one_line(work.title, lang)
    students = {student.id: one_line(student.person.listed, lang) for student in book.students}
    skills = {skill: say(title, lang) for skill, title in SKILL_TITLES.items()}
    for given in given_answers(book):
        question, result, key = given.question, given.result, given.assignment.id
        prompt = plain_prompt(question)
        answer, number, right_answer = _answers(given, prompt, lang)
        play = question.actions if prompt.scene.view else ()
        mistake, feedback = _mistake(given, number, lang)
        yield AnswerRow(
            student=students[given.student.id],
            assignment=titles[key],
            attempt=given.attempt,
            counted=given.counted,
            quiz=one_line(quizzes[key].get(result.item), lang),
            item=result.item + 1,
            question=names[key][result.item],
            kind=question.kind,
            skill=skills[question.skill],
            text=one_line(prompt.text, lang),
            cards=_cards_shown(prompt, [move for move in play if isinstance(move, Card)]),
            play=" ".join(play),
            answer=answer,
            number=number,
            right_answer=right_answer,
            correct=bool(result.credit),
            mistake=mistake,
            feedback=feedback,
            hint=bool(result.hints),
            time=f"{book.room.local(given.at):%Y-%m-%d %H:%M:%S}",
            seconds=round(given.took.total_seconds(), 1),
        )


def answers_csv(book: Gradebook, lang: str) -> bytes:
    """With commas and decimal points in every language."""
    cell = cache(_cell)  # most cells repeat
    rows = (
        ["" if value is None else cell(str(value)) for value in row]
        for row in answer_rows(book, lang)
    )
    return csv_file(chain([COLUMNS], rows))


def _download(title: str | Message, book: Gradebook, lang: str) -> Download:
    name = say(joined(title, tr("answers")), lang)
    return Download(f"{name}.csv", "text/csv; charset=utf-8", answers_csv(book, lang))


class ClassAnswersFile(ClassPage):
    def get(self) -> Download:
        return _download(self.room.name, read_gradebook(self.room), self.lang)


class AssignmentAnswersFile(AssignmentPage):
    def get(self) -> Download:
        title = joined(self.room.name, self.assignment.title)
        return _download(title, self.read_book(), self.lang)
