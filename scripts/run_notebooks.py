"""Run the notebooks named, or else all, and store the outputs that nbval compares against."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tutor.store.location import DATA_VARIABLE


def main(data: str) -> None:
    os.environ[DATA_VARIABLE] = data  # not the developer's own progress
    for path in sys.argv[1:] or sorted(Path(__file__).parents[1].glob("lessons/*/*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
        notebook.metadata.language_info = {"name": "python"}
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                # A stored widget id would open in JupyterLab as "model not found".
                output.data = {"text/plain": output.data["text/plain"]}
        nbformat.write(notebook, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
