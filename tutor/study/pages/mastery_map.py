"""The home page's mastery map, and what it suggests for today."""

from tutor.course.model.chapter import Chapter
from tutor.course.model.lessons import LESSONS, SKILLS
from tutor.study.model.learner_state import LearnerState
from tutor.study.model.mastery import MASTERED
from tutor.study.pages.study_pages import STUDY_TITLES
from tutor.study.service.answer_history import DAILY
from tutor.study.widgets.mastery_sticks import (
    due_words,
    level_words,
    mistake_words,
    skill_row,
    skill_url,
    square,
)
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el


def _mastered(state: LearnerState, skills: list[str]) -> Message:
    mastered = sum(state.sticks(skill) == MASTERED for skill in skills)
    return tr("{n} of {total} mastered", n=mastered, total=len(skills))


def _lesson(state: LearnerState, chapter: Chapter) -> Node:
    """A row of squares, which opens to name each skill and lead to practice on it."""
    skills = list(chapter.skills)
    squares = [square(state.sticks(skill)) for skill in skills]
    row = el("span.squares", squares, role="img", aria_label=_mastered(state, skills))
    rows = [skill_row(state, skill) for skill in skills]
    return el("details", el("summary", el("span", chapter.title), row), rows, name="map")


def mastery_map(state: LearnerState) -> Node:
    """Every lesson's skills, as squares of matchsticks."""
    legend = tr(
        "Each square is a skill, and five matchsticks mean mastered. Open a row to practise."
    )
    lessons = [_lesson(state, chapter) for chapter in LESSONS.values() if chapter.skills]
    return el(
        "section.mastery",
        el("header", el("h2", tr("Your skills")), el("p", _mastered(state, list(SKILLS)))),
        el(".baize.map", lessons),
        el("p.fine", legend),
    )


def suggestion(href: str, title: Message, note: Message, call: Message | None = None) -> Node:
    """A link to something to do today."""
    words = el("span", el("b", title), " ", el("small", note))
    return el("a.chore", words, call and el("span.go", call), href=href)


def suggestions(state: LearnerState, reviewing: bool) -> list[Node]:
    """The daily review and the weakest skill. `reviewing` is whether a review is half done."""
    if not state.reviewed:
        return []
    note, call = due_words(state), tr("Start") if state.due else None
    if reviewing:
        note, call = tr("You have one under way."), tr("Continue")
    found = [suggestion(f"/{DAILY}", STUDY_TITLES[DAILY], note, call)]
    if skill := state.weakest:
        note = joined(level_words(state.sticks(skill)), mistake_words(state, skill), by=" · ")
        found.append(
            suggestion(skill_url(skill), tr("Practise: {skill}", skill=SKILLS[skill].title), note)
        )
    return found
