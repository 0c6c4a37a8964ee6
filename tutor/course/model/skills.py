"""What the questions test, in the order of the course."""

from tutor.course.model.lessons import LESSONS

SKILLS = {name: skill for chapter in LESSONS.values() for name, skill in chapter.skills.items()}


def kinds_testing(skill: str) -> list[str]:
    kinds = (kind for chapter in LESSONS.values() for kind in chapter.all_kinds)
    return [kind.id for kind in kinds if kind.skill == skill]


def kinds_of(skills: list[str]) -> list[str]:
    """One kind of each skill, then a second of each, so that a short quiz leaves none out."""
    groups = [kinds_testing(skill) for skill in skills]
    most = max(map(len, groups), default=0)
    return [group[turn % len(group)] for turn in range(most) for group in groups]
