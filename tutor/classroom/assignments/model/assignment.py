"""An assignment, its settings, and its title, which everyone reads in their own language."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import cache

from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.course.model.final_exam import EXAM_TITLE
from tutor.course.model.lessons import LESSONS
from tutor.text.messages import LANGUAGES, Message, joined, say, tr

QUIZ_TITLE, HANDS_TITLE = tr("Quiz"), tr("Practice hands")
NUMBERED = " · "  # before the number that tells two alike apart


def quiz_title(topic: object) -> Message:
    return tr("Quiz: {title}", title=topic)


def lesson_title(topic: object) -> Message:
    return tr("Lesson: {title}", title=topic)


@cache
def _given_titles() -> dict[str, Message]:
    titles = [QUIZ_TITLE, HANDS_TITLE, EXAM_TITLE]
    titles += [make(one.title) for one in LESSONS.values() for make in (quiz_title, lesson_title)]
    return {say(title, lang): title for title in titles for lang in LANGUAGES}


def read_title(stored: str) -> Message:
    """From a title stored in any language. The teacher's own words stay as they were written."""
    words, _, number = stored.rpartition(NUMBERED)
    if words and number.isdecimal():
        return joined(read_title(words), number, by=NUMBERED)
    if stored in _given_titles():
        return _given_titles()[stored]
    for opening in (say(lesson_title(""), lang) for lang in LANGUAGES):
        if stored.startswith(opening):
            return lesson_title(stored.removeprefix(opening))
    return joined(stored)


REST_OF_MINUTE = timedelta(minutes=1, milliseconds=-1)  # 23:59:30 is in time for "due 23:59"


class Counts(StrEnum):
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
    title: str
    opens_at: datetime | None = None
    due_at: datetime | None = None
    late_work: bool = False  # taken, and flagged
    minutes: int | None = None  # for each attempt
    attempts: int = 1
    counts: Counts = Counts.BEST
    hints: bool = False
    solutions: Solutions = Solutions.AUTO
    exam: bool = False

    def past_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now


@dataclass(frozen=True, slots=True)
class Assignment:
    id: str
    content: AssignmentContent
    settings: AssignmentSettings
    voided: frozenset[int]  # items

    @property
    def title(self) -> Message:
        return read_title(self.settings.title)
