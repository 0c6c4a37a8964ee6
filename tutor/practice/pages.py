"""The page of the practice match."""

from tutor.course.pages.cells import draw_cells
from tutor.course.service.notebooks import widget_notebook
from tutor.text.messages import tr
from tutor.ui.html import el
from tutor.ui.page import NotebookDocument, Page, Routes

PRACTICE_TITLE = tr("Practice")


class PracticePage(Page):
    def get(self) -> NotebookDocument:
        blurb = tr("A match against the computer, with hints.")
        notebook = widget_notebook(self.lang, "practice()", PRACTICE_TITLE, blurb)
        main = el("main.wide.practice", draw_cells(notebook))
        return NotebookDocument(PRACTICE_TITLE, main, notebook)


ROUTES: Routes = {r"/practice/?": PracticePage}
