"""The lessons as the site packs them: their prose already drawn, and no stored outputs."""

import json
from collections.abc import Iterator
from typing import Any

from tutor.course.model.cell_tags import JUPYTER_ONLY, has_tag
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.prose import Prose
from tutor.course.service.links import Links
from tutor.course.service.notebooks import DRAWN, shipped_notebook
from tutor.site.device.pages import PATHS
from tutor.text.messages import LANGUAGES
from tutor.ui.request import Notebook


class _SiteLinks(Links):
    def address(self, relative: str) -> str | None:
        found = super().address(relative)
        return found if found and found.partition("#")[0] in PATHS else None


def _slim_cells(notebook: Notebook) -> Iterator[dict[str, Any]]:
    prose = Prose(notebook)
    prose.links = _SiteLinks(notebook)
    for cell in notebook.content["cells"]:
        slim = {name: cell[name] for name in ("cell_type", "id", "metadata")}
        if has_tag(cell, JUPYTER_ONLY):
            yield slim
        elif cell["cell_type"] == "markdown":
            yield {**slim, DRAWN: prose.html(cell)}
        else:  # a page keeps a place for whatever a cell showed when it was saved
            outputs: list[object] = [{"data": {}} for shown in cell["outputs"] if "data" in shown]
            yield {**slim, "source": cell["source"], "outputs": outputs}


def slim_lessons() -> dict[str, bytes]:
    """Each one's file, by its path in the package."""
    return {
        f"tutor/lessons/{lang}/{chapter.notebook}": json.dumps(
            {"cells": [*_slim_cells(shipped_notebook(lang, chapter.notebook))]}, ensure_ascii=False
        ).encode()
        for lang in LANGUAGES
        for chapter in LESSONS.values()
    }
