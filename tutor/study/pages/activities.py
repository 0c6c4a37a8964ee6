"""The daily review, practice on a skill, the placement quiz and the final exam: one notebook."""

from tutor.course.model.lessons import SKILLS
from tutor.course.pages.prose import draw_cells
from tutor.course.service.notebooks import shipped_notebook
from tutor.home.tiles import STUDY_TITLES
from tutor.learners.errors import NotFoundError
from tutor.study.service.answer_history import SKILL
from tutor.text.messages import Message
from tutor.ui.html import el
from tutor.ui.page import NotebookDocument, Page, Routes

NOTEBOOK = "study.ipynb"


def _study(page: Page, activity: str, title: Message) -> NotebookDocument:
    notebook = shipped_notebook(page.lang, NOTEBOOK)
    widgets = [cell for cell in draw_cells(notebook) if "id" in cell.attrs]  # and no prose
    main = el("main.studying", el("h1", title), widgets)
    return NotebookDocument(title, main, notebook, study=activity, glossary=False)


class StudyPage(Page):
    def get(self) -> NotebookDocument:
        name = self.request.params["name"]
        return _study(self, name, STUDY_TITLES[name])


class SkillPage(Page):
    def get(self) -> NotebookDocument:
        name = self.request.params["name"]
        if name not in SKILLS:
            raise NotFoundError
        return _study(self, SKILL + name, SKILLS[name].title)


ROUTES: Routes = {
    rf"/(?P<name>{'|'.join(STUDY_TITLES)})/?": StudyPage,
    r"/skills/(?P<name>[^/]+)/?": SkillPage,
}
