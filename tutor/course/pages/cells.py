"""A notebook's cells on its page: the prose, the code that is shown, and places for outputs."""

from typing import Any

from tutor.course.pages.prose import prose_html
from tutor.text.messages import tr
from tutor.ui.html import Markup, Node, el
from tutor.ui.request import Notebook


def draw_cells(notebook: Notebook) -> list[Node]:
    """The prose, and an empty place for what each code cell will show."""

    def draw(index: int, cell: dict[str, Any]) -> Node:
        if cell["cell_type"] == "markdown":
            return el(".prose", Markup(prose_html(cell, notebook)), lang=notebook.lang)
        shows = any("data" in output for output in cell.get("outputs", []))  # when it was saved
        return el(".cell", id=f"cell-{index}", data_loading=shows and tr("Shuffling the cards…"))

    return [draw(*each) for each in enumerate(notebook.content["cells"])]
