"""A notebook's Markdown as HTML, with its pictures inside it and its terms linked."""

import mimetypes
import re
from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import mistune

from tutor.course.pages.term_links import link_terms
from tutor.text.messages import tr
from tutor.ui.html import Markup, Node, el
from tutor.ui.page import Notebook

MAX_PICTURE_BYTES = 2 * 2**20
_SOURCE = re.compile(r"""(<img\b[^>]*?\bsrc=)(["'])(.*?)\2""")


@lru_cache(maxsize=2000)
def _markdown(source: str, lang: str) -> str:
    plain = source.replace("](attachment:", "](")  # mistune takes that scheme for a harmful one
    return link_terms(str(mistune.html(plain)), lang)


def _picture(name: str, cell: dict[str, Any], folder: Path) -> str | None:
    """One pasted into the cell, or a file under the notebook's folder, which no route serves."""
    for kind, data in cell.get("attachments", {}).get(name.removeprefix("attachment:"), {}).items():
        if re.fullmatch(r"image/[\w.+-]+", kind):
            return f"data:{kind};base64," + re.sub(r"[^\w+/=]", "", "".join(data))
    with suppress(OSError, ValueError):
        path = (folder / name).resolve()
        kind = mimetypes.guess_type(path)[0] or ""
        inside = path.is_relative_to(folder.resolve())
        if inside and kind.startswith("image/") and path.stat().st_size <= MAX_PICTURE_BYTES:
            return f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
    return None


def prose_html(cell: dict[str, Any], notebook: Notebook) -> str:
    def inline(found: re.Match[str]) -> str:
        data = _picture(unquote(unescape(found[3])), cell, notebook.path.parent)
        return f'{found[1]}"{data}"' if data else found[0]

    return _SOURCE.sub(inline, _markdown(cell["source"], notebook.lang))


def draw_cells(notebook: Notebook) -> list[Node]:
    def draw(index: int, cell: dict[str, Any]) -> Node:
        if cell["cell_type"] == "markdown":
            return el(".prose", Markup(prose_html(cell, notebook)), lang=notebook.lang)
        shows = any("data" in output for output in cell.get("outputs", []))  # when it was saved
        return el(".cell", id=f"cell-{index}", data_loading=shows and tr("Shuffling the cards…"))

    return [draw(*each) for each in enumerate(notebook.content["cells"])]
