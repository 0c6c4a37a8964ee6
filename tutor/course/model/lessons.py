"""The lessons of the course, in order."""

from tutor.course.model.chapter import Chapter
from tutor.questions.model.discovery import declared

_CHAPTERS: list[Chapter] = declared("chapter", "CHAPTER")
LESSONS = {chapter.slug: chapter for chapter in sorted(_CHAPTERS, key=lambda c: c.notebook)}


def find_lesson(slug: str) -> Chapter:
    if slug not in LESSONS:
        raise ValueError(f"unknown lesson {slug!r}; choose one of {', '.join(LESSONS)}")
    return LESSONS[slug]
