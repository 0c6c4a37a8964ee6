"""The glossary. A lesson shows its entries in place, from this same page."""

import unicodedata

from tutor.course.model.chapter import Term
from tutor.course.model.lessons import LESSONS, TERMS
from tutor.text.messages import tr
from tutor.ui.assets import script
from tutor.ui.exam_lock import door_watch, locked_out
from tutor.ui.html import Node, el
from tutor.ui.page import Page, Response, Routes
from tutor.ui.pieces import card_row

GLOSSARY_TITLE = tr("Glossary")


def glossary_sheet() -> list[Node]:
    """What a page needs for a tapped term to open over it."""
    close = el("button.close", "×", type="button", aria_label=tr("Close"))
    label = GLOSSARY_TITLE
    sheet = el("dialog.glossary.over-page", el("dl"), close, id="glossary", aria_label=label)
    return [sheet, script("glossary.js")]


def _entry(term: Term, lang: str) -> Node:
    taught = tr("Lesson: {title}", title=LESSONS[term.lesson].title)
    lesson = el("a", taught, href=f"/lessons/{term.lesson}")
    cards = card_row(term.cards) if term.cards else None
    return el(
        ".entry",
        el("dt", term.name(lang)),
        el("dd", el("p", term.meaning), cards, lesson),
        id=term.id,
        data_forms=", ".join(form for form in term.forms(lang) if not form.startswith("*")),
    )


class Glossary(Page):
    title = GLOSSARY_TITLE

    def guard(self) -> Response | None:
        return locked_out(self, GLOSSARY_TITLE)

    def _alphabetical(self, term: Term) -> str:
        words = term.name(self.lang).casefold().split()
        article = len(words) > 1 and words[0] in ("a", "as", "o", "el", "la", "las")
        return unicodedata.normalize("NFKD", " ".join(words[article:]))

    def draw(self) -> Node:
        entries = [_entry(term, self.lang) for term in sorted(TERMS, key=self._alphabetical)]
        label = tr("Find a word")
        search = el("input", type="search", id="find", placeholder=label, aria_label=label)
        nothing = el("p", tr("No such word here."), id="none", role="status", hidden=True)
        body = [el("h1", GLOSSARY_TITLE), search, el("dl", entries), nothing]
        door = None if self.host.alone else door_watch()
        return el("main.wide.glossary", body, script("glossary.js"), door)


ROUTES: Routes = {r"/glossary/?": Glossary}
