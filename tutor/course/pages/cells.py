"""A notebook's cells on its page: the prose, the code that is shown, and places for outputs."""

from collections.abc import Callable, Iterator
from typing import Any

from tutor.course.model.cell_tags import JUPYTER_ONLY, SHOW_CODE, has_tag
from tutor.course.service.notebooks import DRAWN
from tutor.text.messages import tr
from tutor.ui.assets import stylesheet
from tutor.ui.html import Markup, Node, el
from tutor.ui.request import Notebook

Cell = dict[str, Any]


def _served(notebook: Notebook) -> dict[int, Cell]:
    cells = enumerate(notebook.content["cells"])
    return {index: cell for index, cell in cells if not has_tag(cell, JUPYTER_ONLY)}


def code_cells(notebook: Notebook) -> dict[int, str]:
    """The code of each cell that is to be run."""
    return {
        index: cell["source"]
        for index, cell in _served(notebook).items()
        if cell["cell_type"] == "code" and cell["source"].strip()
    }


def _shows_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and has_tag(cell, SHOW_CODE) and bool(cell["source"].strip())


def cell_styles(notebook: Notebook) -> list[Node]:
    """Those that our own prose does without."""
    plain = notebook.root is None and not any(map(_shows_code, _served(notebook).values()))
    return [] if plain else [stylesheet("source.css"), stylesheet("markdown.css")]


def _prose_of(notebook: Notebook) -> Callable[[Cell], str]:
    """The site has none of the libraries that draw Markdown and code, so they are imported late."""
    cells = (cell for cell in _served(notebook).values() if cell["cell_type"] == "markdown")
    if notebook.root is None and all(DRAWN in cell for cell in cells):
        return lambda cell: cell[DRAWN]
    from tutor.course.pages.prose import Prose

    return Prose(notebook).html


def cell_parts(notebook: Notebook) -> Iterator[tuple[Cell, str | Node]]:
    """Each Markdown cell with its HTML, and each code cell with an empty place for its outputs."""
    prose = _prose_of(notebook)
    for index, cell in _served(notebook).items():
        if cell["cell_type"] == "markdown":
            yield cell, prose(cell)
            continue
        if _shows_code(cell):
            from tutor.course.pages.source_code import draw_code

            yield cell, draw_code(cell["source"])
        shows = any("data" in output for output in cell.get("outputs", []))  # when it was saved
        yield (
            cell,
            el(".cell", id=f"cell-{index}", data_loading=shows and tr("Shuffling the cards…")),
        )


def draw_prose(html: str, notebook: Notebook) -> Node:
    return el(".prose", Markup(html), lang=notebook.lang)


def draw_cells(notebook: Notebook) -> list[Node]:
    """The whole notebook, as one page."""
    parts = (part for _, part in cell_parts(notebook))
    drawn = (part if isinstance(part, Node) else draw_prose(part, notebook) for part in parts)
    return [*cell_styles(notebook), *drawn]
