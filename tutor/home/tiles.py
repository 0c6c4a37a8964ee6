"""Links to a lesson, the practice table or the review, drawn as tiles."""

from tutor.course.model.chapter import Chapter
from tutor.course.model.final_exam import EXAM_COVER, EXAM_TITLE
from tutor.engine.cards import Cards, parse_cards
from tutor.practice.page import PRACTICE_TITLE
from tutor.review.pages import REVIEW_TITLE
from tutor.study.service.answer_history import DAILY, EXAM, PLACEMENT
from tutor.study.widgets.exams import PLACEMENT_COVER, PLACEMENT_PITCH
from tutor.text.messages import Message, tr
from tutor.ui.html import Node, el
from tutor.ui.page_frame import fan

STUDY_TITLES = {DAILY: tr("Daily review"), PLACEMENT: tr("Placement quiz"), EXAM: EXAM_TITLE}


def tile(
    href: str, cards: Cards, eyebrow: Message, title: Message, *rest: object, style: str = ""
) -> Node:
    words = el("span", el("span.eyebrow", eyebrow), el("b", title), *rest)
    return el(f"a.tile.{style}", fan(cards), words, href=href)


def lesson_tile(chapter: Chapter, eyebrow: Message, *progress: object, style: str = "") -> Node:
    href, blurb = f"/lessons/{chapter.slug}", el("span", chapter.blurb)
    return tile(href, chapter.cover, eyebrow, chapter.title, blurb, *progress, style=style)


def practice_tile(eyebrow: Message) -> Node:
    blurb = tr("A match against the computer, alone or in a team, with hints when you want them.")
    return tile("/practice", parse_cards("3c 7o 2b"), eyebrow, PRACTICE_TITLE, el("span", blurb))


def tables_tile() -> Node:
    blurb = el("span", tr("Play your classmates, friends or family, heads-up or in pairs."))
    return tile("/tables", parse_cards("11o 12c 10e"), tr("With people"), tr("Tables"), blurb)


def placement_tile() -> Node:
    title, blurb = STUDY_TITLES[PLACEMENT], el("span", PLACEMENT_PITCH)
    return tile(f"/{PLACEMENT}", PLACEMENT_COVER, tr("A few minutes"), title, blurb)


def exam_tile(eyebrow: Message, *progress: object) -> Node:
    blurb = el("span", tr("Every lesson, with the solutions at the end."))
    return tile(f"/{EXAM}", EXAM_COVER, eyebrow, EXAM_TITLE, blurb, *progress)


def review_tile() -> Node:
    blurb = tr("Your moves judged, your mistakes dealt again, and any hand that you set up.")
    eyebrow = tr("After the game")
    return tile("/review", parse_cards("5b 7e 12o"), eyebrow, REVIEW_TITLE, el("span", blurb))
