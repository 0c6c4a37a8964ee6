"""The page of the practice match."""

from tutor.course.pages.prose import draw_cells
from tutor.course.service.notebooks import PRACTICE, shipped_notebook
from tutor.text.messages import tr
from tutor.ui.html import el
from tutor.ui.page import NotebookDocument, Page, Routes

PRACTICE_TITLE = tr("Practice")


class PracticePage(Page):
    def get(self) -> NotebookDocument:
        notebook = shipped_notebook(self.lang, PRACTICE)
        main = el("main.wide.practice", draw_cells(notebook))
        return NotebookDocument(PRACTICE_TITLE, main, notebook)


ROUTES: Routes = {r"/practice/?": PracticePage}
