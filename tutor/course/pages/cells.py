"""A notebook's cells on its page: the prose, the code that is shown, and places for outputs."""

from functools import lru_cache
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from tutor.course.model.cell_tags import JUPYTER_ONLY, SHOW_CODE, has_tag
from tutor.course.pages.prose import prose_html
from tutor.text.messages import tr
from tutor.ui.assets import stylesheet
from tutor.ui.html import Markup, Node, el
from tutor.ui.request import Notebook


@lru_cache(maxsize=500)
def _code(source: str) -> Node:
    """Each line knows its indentation, so that on a phone it wraps without leaving its block."""
    html = highlight(source, PythonLexer(tabsize=4), HtmlFormatter(nowrap=True))
    lines = [
        el("span", Markup(f"{line}\n"), style=f"--tt-indent:{_indent(line)}ch")
        for line in html.removesuffix("\n").split("\n")
    ]
    return el("pre.source", el("code", lines), translate="no")


def _indent(html: str) -> int:
    text = html.partition(">")[2] if html.startswith("<") else html
    return len(text) - len(text.lstrip(" "))


def _shows_code(cell: dict[str, Any]) -> bool:
    return cell["cell_type"] == "code" and has_tag(cell, SHOW_CODE) and bool(cell["source"].strip())


def draw_cells(notebook: Notebook) -> list[Node]:
    """The prose, and an empty place for what each code cell will show."""
    cells = enumerate(notebook.content["cells"])
    served = {index: cell for index, cell in cells if not has_tag(cell, JUPYTER_ONLY)}
    drawn = [stylesheet("source.css")] if any(map(_shows_code, served.values())) else []
    for index, cell in served.items():
        if cell["cell_type"] == "markdown":
            drawn.append(el(".prose", Markup(prose_html(cell, notebook)), lang=notebook.lang))
            continue
        if _shows_code(cell):
            drawn.append(_code(cell["source"]))
        shows = any("data" in output for output in cell.get("outputs", []))  # when it was saved
        loading = shows and tr("Shuffling the cards…")
        drawn.append(el(".cell", id=f"cell-{index}", data_loading=loading))
    return drawn
