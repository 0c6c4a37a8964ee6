"""A teacher's own lessons, as tiles."""

from tutor.course.service.custom_lessons import custom_lessons
from tutor.engine.cards import parse_cards
from tutor.ui.html import Node, el
from tutor.ui.page import Page
from tutor.ui.page_frame import fan

COVER = parse_cards("10o 10c")


def own_tiles(page: Page) -> list[Node]:
    return [
        el(
            "a.tile",
            fan(COVER),
            el("span", el("b", own.title), el("span", own.blurb), lang=own.notebook.lang),
            href=f"/lessons/{slug}",
        )
        for slug, own in custom_lessons(page.request).lessons.items()
    ]
