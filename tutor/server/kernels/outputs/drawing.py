"""One of Jupyter's outputs as the page takes it: HTML, a script, or a place for a widget."""

import json
import struct
from base64 import b64decode, b64encode
from collections.abc import Mapping
from html import escape
from typing import Any

from tutor.server.kernels.outputs.printed import draw_text
from tutor.text.messages import tr
from tutor.ui.html import Markup, Node, el, to_html, under_prefix
from tutor.ui.request import Notebook

Output = dict[str, Any]  # as Jupyter stores it
WIDGET = "application/vnd.jupyter.widget-view+json"
_SVG = "image/svg+xml"
_PICTURES = (_SVG, "image/png", "image/jpeg", "image/gif", "image/webp")
_PHONE_PX = 400


def _png_size(data: str) -> tuple[int, int] | tuple[None, None]:
    head = b64decode(data[:32])
    return struct.unpack(">II", head[16:24]) if head[12:16] == b"IHDR" else (None, None)


def _picture(kind: str, data: str | bytes, metadata: Mapping[str, Any]) -> Node:
    """It has its size from the start, so that the page stands still as a slider redraws it."""
    if kind == _SVG and isinstance(data, str):
        xmlns = "" if "xmlns=" in data else ' xmlns="http://www.w3.org/2000/svg"'
        data = data.replace("<svg", f"<svg{xmlns}", 1).encode()  # a file must say what it is
    data = b64encode(data).decode() if isinstance(data, bytes) else "".join(data.split())
    about = {**metadata, **metadata.get(kind, {})}
    width, height = about.get("width"), about.get("height")
    if kind == "image/png" and not (width or height):
        width, height = _png_size(data)
    image = el(
        "img.on-dark" if about.get("needs_background") == "dark" else "img",
        src=f"data:{kind};base64,{data}",
        alt=about.get("alt") or tr("Figure"),
        width=width and str(width),
        height=height and str(height),
    )
    if isinstance(width, int) and width < _PHONE_PX:
        return el(".figure", image)
    return el(".figure", el("button", image, title=tr("Enlarge"), aria_pressed=False))


def _html(data: Mapping[str, Any], metadata: Mapping[str, Any], notebook: Notebook) -> Node:
    """The richest of its forms, in JupyterLab's order."""
    # Imported here, since most kernels show only our widgets and need no Markdown.
    from tutor.course.pages.prose import html_output, markdown_output

    if "application/json" in data:
        return draw_text(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
    if "text/html" in data:
        return el(".html", Markup(html_output(data["text/html"], notebook)))
    if "text/markdown" in data:
        return el(".prose", Markup(markdown_output(data["text/markdown"], notebook)))
    if "text/latex" in data:
        return el(".prose", Markup(html_output(escape(data["text/latex"]), notebook)))
    if kind := next((kind for kind in _PICTURES if kind in data), None):
        return _picture(kind, data[kind], metadata)
    if data and "text/plain" not in data:  # as Plotly's: the teacher must hear of the gap
        raise ValueError(f"a served page cannot draw {', '.join(data)}")
    return draw_text(data.get("text/plain", ""))


def redraw_label(html: str, notebook: Notebook, prefix: str) -> str:
    """A stock widget's label or HTML, with its formulas drawn and its files found."""
    from tutor.course.pages.prose import html_output

    return under_prefix(html_output(html, notebook), prefix)


def draw_output(output: Output, notebook: Notebook, prefix: str) -> dict[str, str]:
    """Of an error, the page learns only that there was one."""
    data = output.get("data", {})
    if output["output_type"] == "error":
        return {"fault": ""}
    if WIDGET in data:
        return {"widget": data[WIDGET]["model_id"]}
    if "application/javascript" in data:
        return {"script": data["application/javascript"]}
    if output["output_type"] == "stream":
        tree = draw_text(output["text"])
    else:
        tree = _html(data, output.get("metadata") or {}, notebook)
    return {"html": under_prefix(to_html(tree, notebook.lang), prefix)}
