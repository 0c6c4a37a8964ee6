"""The pages of a learner's past games, and of asking about a hand."""

from tutor.course.pages.cells import draw_cells
from tutor.course.service.notebooks import widget_notebook
from tutor.text.messages import Message, tr
from tutor.ui.html import el
from tutor.ui.page import NotebookDocument, Page, Routes

REVIEW_TITLE, ASK_TITLE = tr("Your review"), tr("Ask about a hand")


def _tab(page: Page, call: str, title: Message, blurb: Message) -> NotebookDocument:
    notebook = widget_notebook(page.lang, call, title, blurb)
    tabs = [
        el("a", each, href=href, aria_current="page" if each == title else None)
        for href, each in (("/review", REVIEW_TITLE), ("/review/ask", ASK_TITLE))
    ]
    nav = el("nav.tabs", tabs, aria_label=REVIEW_TITLE)
    return NotebookDocument(title, el("main.wide.practice", nav, draw_cells(notebook)), notebook)


class ReviewPage(Page):
    def get(self) -> NotebookDocument:
        blurb = tr(
            "Your accuracy, your past games with each move judged, and your mistakes to try again."
        )
        return _tab(self, "review()", REVIEW_TITLE, blurb)


class AskPage(Page):
    def get(self) -> NotebookDocument:
        blurb = tr(
            "Set up a hand that you played at a real table. The coach advises at any of your "
            "turns, and judges your moves."
        )
        return _tab(self, "ask()", ASK_TITLE, blurb)


ROUTES: Routes = {r"/review/?": ReviewPage, r"/review/ask/?": AskPage}
