"""The mastery map, a square of up to five matchsticks for each skill, and today's suggestions."""

from tutor.art.tally import square_svg
from tutor.course.model.chapter import Chapter
from tutor.course.model.lessons import LESSONS, SKILLS
from tutor.study.model.learner_state import LearnerState
from tutor.study.model.mastery import MASTERED
from tutor.study.service.answer_history import DAILY
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.html import Markup, Node, el

DAILY_TITLE = tr("Daily review")


def skill_url(skill: str) -> str:
    return f"/skills/{skill}"


def _square(sticks: int) -> Node:
    return el(f"span.square.{'full' if sticks == MASTERED else ''}", Markup(square_svg(sticks)))


def _standing(state: LearnerState, skill: str) -> Message:
    sticks, mistakes = state.sticks(skill), len(state.mistakes_in(skill))
    level = tr("Getting there") if sticks > 2 else tr("Learning") if sticks else tr("Not met yet")
    to_beat = trn("{n} mistake to beat", "{n} mistakes to beat", mistakes) if mistakes else None
    return joined(tr("Mastered") if sticks == MASTERED else level, to_beat, by=" · ")


def skill_row(state: LearnerState, skill: str, link: bool = True) -> Node:
    """A skill's square, name and level, as a link to practise it if `link`."""
    sticks, note = state.sticks(skill), _standing(state, skill)
    words = el("span", el("b", SKILLS[skill].title), " ", el("small", note))
    tag, href = ("a.skill", skill_url(skill)) if link else ("p.skill", None)
    return el(tag, _square(sticks), words, href=href)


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


def _mastered(state: LearnerState, skills: list[str]) -> Message:
    mastered = sum(state.sticks(skill) == MASTERED for skill in skills)
    return tr("{n} of {total} mastered", n=mastered, total=len(skills))


def _lesson(state: LearnerState, chapter: Chapter) -> Node:
    """A row of squares, which opens to name each skill and lead to practice on it."""
    skills = list(chapter.skills)
    squares = [_square(state.sticks(skill)) for skill in skills]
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
    found = [suggestion(f"/{DAILY}", DAILY_TITLE, note, call)]
    if skill := state.weakest:
        title = tr("Practise: {skill}", skill=SKILLS[skill].title)
        found.append(suggestion(skill_url(skill), title, _standing(state, skill)))
    return found
