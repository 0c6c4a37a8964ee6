"""The daily review, practice on a skill, the placement quiz and the final exam: one notebook."""

from typing import Any

from tornado.web import HTTPError

from tutor.course.model.skills import SKILLS
from tutor.home.tiles import STUDY_TITLES
from tutor.server.notebook_page import NotebookPage, draw_cells
from tutor.server.notebooks import shipped_notebook
from tutor.study.service.answer_history import SKILL
from tutor.text.messages import Message
from tutor.ui.html import el

NOTEBOOK = "study.ipynb"


class Study(NotebookPage):
    glossary = False

    async def get(self, name: str) -> None:
        await self._show(name, STUDY_TITLES[name])

    async def _show(self, activity: str, title: Message) -> None:
        self.study = activity
        notebook = shipped_notebook(self.lang, NOTEBOOK)
        widgets = [cell for cell in draw_cells(notebook) if "id" in cell.attrs]  # and no prose
        await self.serve(notebook, title, el("main.studying", el("h1", title), widgets))


class Skill(Study):
    async def get(self, name: str) -> None:
        if name not in SKILLS:
            raise HTTPError(404)
        await self._show(SKILL + name, SKILLS[name].title)


ROUTES: list[tuple[Any, ...]] = [
    (rf"/({'|'.join(STUDY_TITLES)})/?", Study),
    (r"/skills/([^/]+)/?", Skill),
]
