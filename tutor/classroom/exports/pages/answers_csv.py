"""A class's or an assignment's answers as tidy CSV, which `pandas.read_csv` takes as it is."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from tutor.classroom.assignments.model.answer_row import COLUMNS, AnswerRow
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.pages.plain_question import plain_prompt
from tutor.classroom.assignments.service.class_answers import given_answers
from tutor.classroom.assignments.service.gradebook import Gradebook, read_gradebook
from tutor.classroom.classes.pages import ClassPage
from tutor.classroom.exports.model import csv_file, one_line
from tutor.course.model.lessons import SKILLS
from tutor.engine.cards import Card
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import Prompt
from tutor.questions.model.replies import Arrange, Number
from tutor.text.messages import Message, joined, say, tr
from tutor.ui.page import Download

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


def answer_rows(book: Gradebook, lang: str) -> Iterator[AnswerRow]:
    """Cards go by the names that the engine takes, and all else in words."""
    for given in given_answers(book):
        question, result = given.question, given.result
        kind, prompt = KINDS[question.kind], plain_prompt(question)
        labels = {} if isinstance(prompt.reply, Arrange) else dict(prompt.reply.options)
        right = (one_line(labels.get(value, value), lang) for value in given.right_answers)
        play = question.actions if prompt.scene.view else ()
        mistake = given.answer and result.detail and kind.diagnose(question, given.answer)
        yield AnswerRow(
            student=one_line(given.student.person.listed, lang),
            assignment=one_line(given.assignment.title, lang),
            attempt=given.attempt,
            counted=given.counted,
            item=result.item + 1,
            question=one_line(kind.title, lang),
            kind=question.kind,
            skill=one_line(SKILLS[question.skill].title, lang),
            text=one_line(prompt.text, lang),
            cards=_cards_shown(prompt, [move for move in play if isinstance(move, Card)]),
            play=" ".join(play),
            answer=one_line(labels.get(given.answer or "", given.answer), lang),
            right_answer=" | ".join(right),
            correct=bool(result.credit),
            mistake=str(result.detail or ""),
            feedback=one_line(mistake.text, lang) if mistake else "",
            hint=bool(result.hints),
            time=f"{book.room.local(given.at):%Y-%m-%d %H:%M:%S}",
            seconds=round(given.took.total_seconds(), 1),
        )


def answers_csv(book: Gradebook, lang: str) -> bytes:
    """With commas and decimal points in every language."""
    cell = cache(_cell)  # most cells repeat
    rows = ([cell(str(value)) for value in row] for row in answer_rows(book, lang))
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
