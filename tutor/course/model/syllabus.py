"""What the daily review, the placement quiz and the final exam may ask about."""

from collections.abc import Collection

from tutor.course.model.chapter import Chapter
from tutor.course.model.lessons import LESSONS
from tutor.course.model.skills import kinds_testing
from tutor.questions.model.question import Kind

FLOR = "flor"  # the one lesson that many tables have no use for
LESSON_OF = {skill: chapter for chapter in LESSONS.values() for skill in chapter.skills}
NEVER_DRILLED = frozenset({"other_trucos"})  # another game's ladder would only blur ours


def lessons_asked(with_flor: bool) -> list[Chapter]:
    return [chapter for chapter in LESSONS.values() if with_flor or chapter.slug != FLOR]


def kinds_asked(chapter: Chapter) -> list[Kind]:
    return [kind for kind in chapter.kinds if kind.skill not in NEVER_DRILLED]


def kinds_to_practise(skill: str, answered: Collection[str]) -> list[str]:
    """A later lesson's kind would use words not yet explained, so it waits until it is met."""
    taught = {kind.id for kind in LESSON_OF[skill].all_kinds}
    kinds = kinds_testing(skill)
    return [kind for kind in kinds if kind in taught or kind in answered] or kinds
