"""Mastery drawn as the score is kept: a square of up to five matchsticks for each skill."""

from tutor.art.tally import square_svg
from tutor.course.model.lessons import SKILLS
from tutor.study.model.learner_state import LearnerState
from tutor.study.model.mastery import MASTERED
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.html import Markup, Node, el


def skill_url(skill: str) -> str:
    return f"/skills/{skill}"


def square(sticks: int) -> Node:
    """One skill's square of matchsticks."""
    return el(
        "span.square.full" if sticks == MASTERED else "span.square", Markup(square_svg(sticks))
    )


def level_words(sticks: int) -> Message:
    if sticks == MASTERED:
        return tr("Mastered")
    return tr("Getting there") if sticks > 2 else tr("Learning") if sticks else tr("Not met yet")


def mistake_words(state: LearnerState, skill: str) -> Message | None:
    mistakes = len(state.mistakes_in(skill))
    return trn("{n} mistake to beat", "{n} mistakes to beat", mistakes) if mistakes else None


def skill_row(state: LearnerState, skill: str, link: bool = True) -> Node:
    """A skill's square, name and level, as a link to practise it if `link`."""
    sticks = state.sticks(skill)
    note = joined(level_words(sticks), mistake_words(state, skill), by=" · ")
    words = el("span", el("b", SKILLS[skill].title), " ", el("small", note))
    if link:
        return el("a.skill", square(sticks), words, href=skill_url(skill))
    return el("p.skill", square(sticks), words)


def due_words(state: LearnerState) -> Message:
    """How much is due today, or else when something will be."""
    days = state.days_to_wait
    if days is None:
        return tr("Nothing to review yet. A skill comes here once you have met it in a lesson.")
    if not days:
        return trn("{n} skill is due.", "{n} skills are due.", len(state.due))
    if days == 1:
        return tr("Nothing is due today. Come back tomorrow.")
    return tr("Nothing is due today. Come back in {days} days.", days=days)
