"""The course, gathered from the topics: its lessons in order, their skills and the glossary."""

from collections.abc import Collection

from tutor.course.model.chapter import Chapter
from tutor.questions.model.discovery import declared
from tutor.questions.model.question import Kind

_CHAPTERS: list[Chapter] = [*declared("chapter", "CHAPTER")]
LESSONS = {chapter.slug: chapter for chapter in sorted(_CHAPTERS, key=lambda c: c.notebook)}

SKILLS = {name: skill for chapter in LESSONS.values() for name, skill in chapter.skills.items()}
LESSON_OF = {skill: chapter for chapter in LESSONS.values() for skill in chapter.skills}
NEVER_DRILLED = frozenset(name for name, skill in SKILLS.items() if not skill.drilled)
TERMS = [
    term._replace(id=name, lesson=chapter.slug)
    for chapter in LESSONS.values()
    for name, term in chapter.terms.items()
]
FLOR = "flor"  # the one lesson that many tables have no use for


def find_lesson(slug: str) -> Chapter:
    """The lesson with this slug, or an error that lists them."""
    if slug not in LESSONS:
        raise ValueError(f"unknown lesson {slug!r}; choose one of {', '.join(LESSONS)}")
    return LESSONS[slug]


def kinds_testing(skill: str) -> list[str]:
    """The ids of the kinds that test a skill, in the order of the course, with no warm-up."""
    kinds = (kind for chapter in LESSONS.values() for kind in chapter.all_kinds)
    return [kind.id for kind in kinds if kind.skill == skill and not kind.warm_up]


def kinds_of(skills: list[str]) -> list[str]:
    """One kind of each skill, then a second of each, so that a short quiz leaves none out."""
    groups = [kinds_testing(skill) for skill in skills]
    most = max(map(len, groups), default=0)
    return [group[turn % len(group)] for turn in range(most) for group in groups]


def lessons_asked(with_flor: bool) -> list[Chapter]:
    """Those that the placement quiz and the final exam cover."""
    return [chapter for chapter in LESSONS.values() if with_flor or chapter.slug != FLOR]


def kinds_asked(chapter: Chapter) -> list[Kind]:
    """Those of a lesson's kinds that the placement quiz and the final exam ask."""
    return [kind for kind in chapter.kinds if kind.skill not in NEVER_DRILLED]


def kinds_to_practise(skill: str, answered: Collection[str]) -> list[str]:
    """The kinds of a skill. A later lesson's waits until it is met, as its words are new."""
    taught = {kind.id for kind in LESSON_OF[skill].all_kinds}
    kinds = kinds_testing(skill)
    return [kind for kind in kinds if kind in taught or kind in answered] or kinds
