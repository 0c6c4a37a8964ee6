"""The home page's mastery map, and what it suggests for today."""

from tutor.course.model.chapter import Chapter
from tutor.course.model.lessons import LESSONS, SKILLS
from tutor.study.model.learner_state import Standing
from tutor.study.model.mastery import MASTERED
from tutor.study.pages.activities import STUDY_TITLES
from tutor.study.service.answer_history import DAILY
from tutor.study.widgets.mastery_sticks import (
    due_words,
    level_words,
    skill_row,
    skill_url,
    slip_words,
    square,
)
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el


def _mastered(standing: Standing, skills: list[str]) -> Message:
    mastered = sum(standing.sticks(skill) == MASTERED for skill in skills)
    return tr("{n} of {total} mastered", n=mastered, total=len(skills))


def _lesson(standing: Standing, chapter: Chapter) -> Node:
    """A row of squares, which opens to name each skill and lead to practice on it."""
    skills = list(chapter.skills)
    squares = [square(standing.sticks(skill)) for skill in skills]
    row = el("span.squares", squares, role="img", aria_label=_mastered(standing, skills))
    rows = [skill_row(standing, skill) for skill in skills]
    return el("details", el("summary", el("span", chapter.title), row), rows, name="map")


def mastery_map(standing: Standing) -> Node:
    legend = tr(
        "Each square is a skill, and five matchsticks mean mastered. Open a row to practise."
    )
    lessons = [_lesson(standing, chapter) for chapter in LESSONS.values() if chapter.skills]
    return el(
        "section.mastery",
        el("header", el("h2", tr("Your skills")), el("p", _mastered(standing, list(SKILLS)))),
        el(".baize.map", lessons),
        el("p.fine", legend),
    )


def chore(href: str, title: Message, note: Message, call: Message | None = None) -> Node:
    words = el("span", el("b", title), " ", el("small", note))
    return el("a.chore", words, call and el("span.go", call), href=href)


def chores(standing: Standing, reviewing: bool) -> list[Node]:
    """`reviewing` is whether a daily review is half done."""
    if not standing.reviewed:
        return []
    note, call = due_words(standing), tr("Start") if standing.due else None
    if reviewing:
        note, call = tr("You have one under way."), tr("Continue")
    found = [chore(f"/{DAILY}", STUDY_TITLES[DAILY], note, call)]
    if skill := standing.weakest:
        note = joined(level_words(standing.sticks(skill)), slip_words(standing, skill), by=" · ")
        found.append(
            chore(skill_url(skill), tr("Practise: {skill}", skill=SKILLS[skill].title), note)
        )
    return found
