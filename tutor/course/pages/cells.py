"""A notebook's cells on its page: the prose, the code that is shown, and places for outputs."""

from typing import Any

from tutor.course.model.cell_tags import JUPYTER_ONLY, SHOW_CODE, has_tag
from tutor.course.pages.prose import Prose
from tutor.course.pages.source_code import draw_code
from tutor.text.messages import tr
from tutor.ui.assets import stylesheet
from tutor.ui.html import Markup, Node, el
from tutor.ui.request import Notebook


def _shows_code(cell: dict[str, Any]) -> bool:
    return cell["cell_type"] == "code" and has_tag(cell, SHOW_CODE) and bool(cell["source"].strip())


def draw_cells(notebook: Notebook) -> list[Node]:
    """The prose, and an empty place for what each code cell will show."""
    cells = enumerate(notebook.content["cells"])
    served = {index: cell for index, cell in cells if not has_tag(cell, JUPYTER_ONLY)}
    plain = notebook.root is None and not any(map(_shows_code, served.values()))
    drawn = [] if plain else [stylesheet("source.css"), stylesheet("markdown.css")]
    prose = Prose(notebook)
    for index, cell in served.items():
        if cell["cell_type"] == "markdown":
            drawn.append(el(".prose", Markup(prose.html(cell)), lang=notebook.lang))
            continue
        if _shows_code(cell):
            drawn.append(draw_code(cell["source"]))
        shows = any("data" in output for output in cell.get("outputs", []))  # when it was saved
        loading = shows and tr("Shuffling the cards…")
        drawn.append(el(".cell", id=f"cell-{index}", data_loading=loading))
    return drawn
