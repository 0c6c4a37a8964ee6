"""An assignment, its settings, and its title, which everyone reads in their own language."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import cache, cached_property
from itertools import count
from typing import Self

from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.course.model.final_exam import EXAM_TITLE
from tutor.course.model.lessons import LESSONS
from tutor.questions.model.kinds import kind_of
from tutor.text.messages import LANGUAGES, SOURCE_LANGUAGE, Message, RefusedError, joined, say, tr
from tutor.text.names import tidy

TITLE, QUIZ_TITLE, HANDS_TITLE = tr("Title"), tr("Quiz"), tr("Practice hands")
REST_OF_MINUTE = timedelta(minutes=1, milliseconds=-1)  # 23:59:30 is in time for "due 23:59"
_NUMBERED = " · "  # before the number that tells two titles apart


class Counts(StrEnum):
    """Which of a student's attempts gives their mark."""

    BEST = auto()
    LAST = auto()


class Solutions(StrEnum):
    """When a student sees what was right."""

    AUTO = auto()  # after each answer; but in an exam, or of an own question, once it has closed
    EACH = auto()
    END = auto()
    DUE = auto()
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class AssignmentSettings:
    """What the teacher sets: when it is open, for how long, and with what help."""

    title: str
    opens_at: datetime | None = None
    due_at: datetime | None = None
    late_work: bool = False  # taken, and flagged
    minutes: int | None = None  # for each attempt
    attempts: int = 1
    counts: Counts = Counts.BEST
    hints: bool = False
    solutions: Solutions = Solutions.AUTO
    exam: bool = False  # an attempt closes all other study

    def past_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now

    def checked(self, content: AssignmentContent) -> Self:
        """These as they will be applied. Those that cannot be are refused."""
        opens, due, solutions = self.opens_at, self.due_at, self.solutions
        if opens and due and due <= opens + REST_OF_MINUTE:
            raise RefusedError(tr("It must open before it is due."))
        if solutions is Solutions.DUE and not due:
            raise RefusedError(tr("Solutions cannot wait for a due time unless there is one."))
        exam = self.exam and not content.lesson
        return replace(
            self,
            title=tidy(self.title, TITLE),
            attempts=self.attempts if content.is_quiz else 1,  # only a deal's first play counts
            exam=exam,
            hints=self.hints and not exam,
            solutions=Solutions.AUTO if exam and solutions is Solutions.EACH else solutions,
        )


@dataclass(frozen=True)
class Assignment:
    id: str
    content: AssignmentContent
    settings: AssignmentSettings
    voided: frozenset[int]  # items that count for nobody

    @property
    def title(self) -> Message:
        return read_title(self.settings.title)

    @cached_property
    def skills(self) -> dict[int, str]:
        """The skill of each question that is not void, by item. A written one's is empty."""
        slots = enumerate(self.content.slots)
        return {item: kind_of(slot.kind).skill for item, slot in slots if item not in self.voided}


def quiz_title(lesson: object) -> Message:
    return tr("Quiz: {title}", title=lesson)


def lesson_title(lesson: object) -> Message:
    return tr("Lesson: {title}", title=lesson)


@cache
def _given_titles() -> dict[str, Message]:
    titles = [QUIZ_TITLE, HANDS_TITLE, EXAM_TITLE]
    titles += [make(one.title) for one in LESSONS.values() for make in (quiz_title, lesson_title)]
    return {say(title, lang): title for title in titles for lang in LANGUAGES}


def read_title(stored: str) -> Message:
    """A title that the tutor gave is translated, and a teacher's own words are left alone."""
    words, _, number = stored.rpartition(_NUMBERED)
    if words and number.isdecimal():
        return joined(read_title(words), number, by=_NUMBERED)
    if stored in _given_titles():
        return _given_titles()[stored]
    for opening in (say(lesson_title(""), lang) for lang in LANGUAGES):
        if stored.startswith(opening):
            return lesson_title(stored.removeprefix(opening))
    return joined(stored)


def unique_title(title: str, others: Iterable[str]) -> str:
    """A title, numbered if need be. It heads a column of marks, so no two read alike."""

    def gist(title: str) -> str:
        return say(read_title(title), SOURCE_LANGUAGE).casefold()

    taken = set(map(gist, others))
    titles = (title if n == 1 else f"{title}{_NUMBERED}{n}" for n in count(1))
    return next(one for one in titles if gist(one) not in taken)
