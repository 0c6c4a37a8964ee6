"""The titles that the tutor gives to assignments, which everyone reads in their own language."""

from functools import cache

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
