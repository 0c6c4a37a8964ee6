"""Run the notebooks named, or else all, and store the outputs that nbval compares against.

What is stored also has to read well in a notebook that has not been run, where no widget is live.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from tutor.store.location import DATA_VARIABLE

LESSONS = Path(__file__).parents[1] / "lessons"
WIDGET = "application/vnd.jupyter.widget-view+json"
CONTAINER = re.compile(r"\w+\(children=|Output\(")
CLEAR_PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII="
)


class Recorder(NotebookClient):
    """Hears a cell as nbval does, so the first result of an `interact` is the cell's own output."""

    skip_cells_with_tag = ""

    def handle_comm_msg(self, outs: list[NotebookNode], msg: object, cell_index: int) -> None:
        pass

    def clear_output(self, outs: list[NotebookNode], msg: object, cell_index: int) -> None:
        pass


def stored(outputs: list[NotebookNode]) -> list[NotebookNode]:
    kept: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "error" or output.get("name") == "stderr":
            sys.exit("\n".join(output.get("traceback", [output.get("text")])))
        if output.output_type == "stream" and kept and kept[-1].output_type == "stream":
            kept[-1].text += output.text  # where the kernel cuts printed text is a matter of timing
            continue
        if output.get("data") == {}:  # where a progress bar was
            continue
        data = output.get("data", {})
        # A stored widget id would open in JupyterLab as "model not found".
        if data.pop(WIDGET, None) and len(data) == 1 and CONTAINER.match(data["text/plain"]):
            # nbval needs this text and ignores pictures; a viewer shows the picture instead.
            data["image/png"] = CLEAR_PIXEL
        kept.append(output)
    return kept


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    where = {"metadata": {"path": path.parent}}
    Recorder(notebook, record_timing=False, store_widget_state=False, resources=where).execute()
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = stored(cell.outputs)
    nbformat.write(notebook, path)


def main() -> None:
    every = sorted([*LESSONS.glob("*/*.ipynb"), *LESSONS.glob("*/workshops/*.ipynb")])
    for path in map(Path, sys.argv[1:] or every):
        print(path, flush=True)
        with tempfile.TemporaryDirectory() as data:
            os.environ[DATA_VARIABLE] = data  # not the developer's own progress
            run(path)


if __name__ == "__main__":
    main()
