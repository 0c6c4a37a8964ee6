"""The home page's outline of the course: its lessons, tests and workshops."""

from tutor.course.model.lessons import LESSONS
from tutor.course.model.workshops import WORKSHOPS
from tutor.course.pages.tiles import custom_lesson_tile, exam_tile, tile, workshop_tile
from tutor.course.service.custom_lessons import CustomLesson, by_folder
from tutor.questions.model.quiz import pass_mark
from tutor.study.model.lesson_progress import LessonProgress, Progress
from tutor.study.pages import STUDY_TITLES
from tutor.study.service.answer_history import PLACEMENT
from tutor.study.widgets.study_rounds import PLACEMENT_COVER, PLACEMENT_PITCH
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el

# By the lesson that opens each. The first part runs until one of these.
_PARTS = {"envido": tr("The calls and the score"), "pairs": tr("At a real table")}


def _standing(done: LessonProgress) -> list[Node]:
    if not (done.fraction or done.best):
        return []
    if done.best:
        quiz = tr("Best quiz: {right} of {total}", right=done.best[0], total=done.best[1])
    elif done.questions:
        quiz = tr("Quiz: {n} of {total} answered", n=done.answered, total=done.questions)
    else:
        quiz = tr("Quiz not begun")
    if done.complete:
        return [el("small", quiz)]
    hands = tr("Hands: {n} of {total}", n=done.hands_played, total=done.hands)
    bar = el("span.bar", el("span", style=f"width:{100 * done.fraction:.0f}%"))
    lines = [bar, el("small", el("span", quiz), " · ", el("span", hands))]
    if done.best and not done.passed:
        lines.append(el("small", tr("You pass with {n} right.", n=pass_mark(done.best[1]))))
    return lines


def _lesson(number: int, slug: str, progress: Progress | None) -> Node:
    chapter, done = LESSONS[slug], progress.lessons[slug] if progress else None
    eyebrow, style = tr("Lesson {n} · 10 min", n=number), ""
    if done and not done.needed:
        how = tr("Lesson {n} · handed in") if done.handed_in else tr("Lesson {n} · you know it")
        how = tr("Lesson {n} · done") if done.done else how
        eyebrow, style = joined("✓", how.given(n=number)), "behind"
    elif progress and progress.ahead[:1] == [slug]:
        style = "next"
    href, standing = f"/lessons/{slug}", done and _standing(done)
    return tile(href, chapter.cover, eyebrow, chapter.title, standing, style=style)


def _tests(progress: Progress | None) -> list[Node]:
    eyebrow, best = tr("The whole course"), None
    if progress and (result := progress.exam):
        eyebrow = joined("✓", tr("Passed")) if result["passed"] else eyebrow
        score = tr("Your best: {right} of {total}", right=result["right"], total=result["total"])
        best = el("small", score)
    exam = exam_tile(eyebrow, best)
    title, pitch = STUDY_TITLES[PLACEMENT], el("span", PLACEMENT_PITCH)
    placement = tile(f"/{PLACEMENT}", PLACEMENT_COVER, tr("A few minutes"), title, pitch)
    return [exam] if progress and not progress.ahead else [placement, exam]


def outline(progress: Progress | None, custom: dict[str, CustomLesson], alone: bool) -> Node:
    """The course as tiles. `progress` is None if the store cannot be reached."""
    parts: list[tuple[Message, list[Node]]] = [(tr("First steps"), [])]
    for number, slug in enumerate(LESSONS, 1):
        if slug in _PARTS:
            parts.append((_PARTS[slug], []))
        parts[-1][1].append(_lesson(number, slug, progress))
    parts += [
        *(
            (
                joined(tr("From your teacher"), folder or None, by=" · "),
                [custom_lesson_tile(*each) for each in lessons.items()],
            )
            for folder, lessons in by_folder(custom).items()
        ),
        (tr("Test yourself"), _tests(progress)),
    ]
    workshops = [
        el("summary", tr("Workshops: Truco with maths and Python")),
        el(".tiles", [*map(workshop_tile, WORKSHOPS)]),
    ]
    unreachable = tr("Your progress cannot be shown just now. It is not lost.")
    return el(
        ".outline",
        el("h2", tr("The course")),
        None if progress else el("p.notice", unreachable),
        [
            el("section.part", el("h3", title), el(".tiles", tiles))
            for title, tiles in parts
            if tiles
        ],
        None if alone else el("details.part", workshops),
    )
