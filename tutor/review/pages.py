"""The pages of a learner's past games, and of asking about a hand."""

from tutor.course.pages.prose import draw_cells
from tutor.course.service.notebooks import ASK, REVIEW, shipped_notebook
from tutor.text.messages import Message, tr
from tutor.ui.html import el
from tutor.ui.page import NotebookDocument, Page, Routes

REVIEW_TITLE, ASK_TITLE = tr("Your review"), tr("Ask about a hand")


def _tab(page: Page, title: Message, name: str) -> NotebookDocument:
    notebook = shipped_notebook(page.lang, name)
    tabs = [
        el("a", each, href=href, aria_current="page" if each == title else None)
        for href, each in (("/review", REVIEW_TITLE), ("/review/ask", ASK_TITLE))
    ]
    nav = el("nav.tabs", tabs, aria_label=REVIEW_TITLE)
    return NotebookDocument(title, el("main.wide.practice", nav, draw_cells(notebook)), notebook)


class ReviewPage(Page):
    def get(self) -> NotebookDocument:
        return _tab(self, REVIEW_TITLE, REVIEW)


class AskPage(Page):
    def get(self) -> NotebookDocument:
        return _tab(self, ASK_TITLE, ASK)


ROUTES: Routes = {r"/review/?": ReviewPage, r"/review/ask/?": AskPage}
