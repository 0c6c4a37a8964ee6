"""Reading and copying the shipped notebooks, and making the ones that only show a widget."""

import glob
import json
import re
import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any

from tutor.text.messages import SOURCE_LANGUAGE, Message
from tutor.ui.html import el, to_html
from tutor.ui.request import Notebook

DRAWN = "html"  # under which a Markdown cell of ours may hold itself, already drawn
# The `_fingerprint` of each notebook that `lab` copied in an earlier release. Before changing a
# released lesson, add its own, or teachers' unedited copies will be listed as their lessons.
_RELEASED = """
ca2e50d8 efa1540b 891674ff 59797136 bdfde4c9 28047178 a9f61293 24fbc32d e5ea0fc5 5481d552
534dbf45 ded5d3e5 828ebca3 35995790 2ea7f127 ec8e918f a8a5e770 6b2a8ef0 cc74726b ea8a56d3
0a3ddfba f7d79aa7 8e9396ef a387f790 e5747476 dc434e52 364c9ac3 0e29050d 4d453fdc d8e44351
003fbe8b 452ed65e 1213683e fdad2ae9 77da2420 3bf3b1dc ebe1800c 90da9304 2e85dbe8 1225ab08
3ef9ef1a 69349419 6f8226c2 4b1a222d 442728df 77fe2e33 ac6620fe f0cab1df 2c095bb1 b50cb645
674a17ce 86d430e4 fbd458b2 ce2c6a43 d02b5a6d 0e91e02e dc9765e2 bcf2a6ce 8b506032 8ac1af50
3ed15e1b e7418e15 8916483a 7139ee5c 06b301cb e053939c a0ac0a47 938117a7 a9e30bda c0f61783
b9f54e3c 258bf3c9 a0fb1700 cdad8d94 d35a2def 9cd10f6f 6db40ea4 a174caa1 5b4de54a d914a725
9a06360f 503aca7b f37feaf0 45e81f21 d29e702d
"""


def lessons_root() -> Path:
    """Inside the package when it is installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    shipped = package / "lessons"
    return shipped if shipped.is_dir() else package.parent / "lessons"


def _from_old_format(content: object) -> Any:
    import nbformat  # slow to import, and no shipped notebook needs it

    try:
        return nbformat.reads(json.dumps(content), as_version=4)
    except nbformat.ValidationError as error:
        raise ValueError(error.message) from error


def read_notebook(path: Path, lang: str = SOURCE_LANGUAGE) -> Notebook:
    """Read afresh each time, so that an edit shows on the next reload."""
    saved, content = path.stat().st_mtime_ns, json.loads(path.read_bytes())
    if "worksheets" in content:  # IPython's format, until 2015
        content = _from_old_format(content)
    content["metadata"] = dict(content.get("metadata") or {})  # some tools leave things out
    for cell in content["cells"]:
        cell["metadata"], source = dict(cell.get("metadata") or {}), cell.get("source") or ""
        cell["source"] = "".join(source).encode(errors="replace").decode()  # half an emoji
        kind = cell["metadata"].get("raw_mimetype") or cell["metadata"].get("format")
        if cell["cell_type"] == "raw" and kind in ("text/html", "text/markdown"):
            cell["cell_type"] = "markdown"  # any other raw cell may be code that was put aside
        if cell["cell_type"] == "code":
            cell["outputs"] = cell.get("outputs") or []
        else:  # on a Spanish Mac, the key that is held for # also makes the space a hard one
            cell["source"] = re.sub(r"(?m)^(#+)\xa0", r"\1 ", cell["source"])
    return Notebook(path, content, lang, saved)


def shipped_notebook(lang: str, name: str) -> Notebook:
    """A lesson of the course or a workshop, by its path in its language's folder."""
    return read_notebook(lessons_root() / lang / name, lang)


def with_last_cell(notebook: Notebook, code: str, shows: bool) -> Notebook:
    """The notebook, and then `code`. If that `shows` something, its page keeps a place for it."""
    outputs = [{"output_type": "display_data", "data": {}, "metadata": {}}] if shows else []
    cell = {"cell_type": "code", "metadata": {}, "source": code, "outputs": outputs}
    cells = [*notebook.content["cells"], cell]
    return notebook._replace(content={**notebook.content, "cells": cells})


def widget_notebook(
    lang: str, call: str, title: Message | None = None, blurb: Message | None = None
) -> Notebook:
    """The notebook of an app page that is one call of `Tutor`, such as "practice()"."""
    html = to_html(el("h1", title), lang) + to_html(blurb and el("p", blurb), lang)
    prose = {"cell_type": "markdown", DRAWN: html}
    content = {"metadata": {}, "cells": [prose] if title else []}
    notebook = Notebook(lessons_root() / lang / call, content, lang, saved=0)
    return with_last_cell(
        notebook, f"from tutor.widgets import Tutor\nTutor({lang!r}).{call}", True
    )


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy the lessons and their data, overwriting nothing.

    Returns how many notebooks were copied, and how many were kept.
    """
    root = lessons_root()
    shipped = (path.relative_to(root) for path in root.rglob("*.*"))
    # A checkout may have JupyterLab's checkpoints.
    names = [name for name in shipped if not any(part.startswith(".") for part in name.parts)]
    copied = {name: _copy(root / name, folder / name) for name in names}
    notebooks = [new for name, new in copied.items() if name.suffix == ".ipynb"]
    return notebooks.count(True), notebooks.count(False)


def _copy(source: Path, target: Path) -> bool:
    if target.exists() or target.is_symlink():
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)  # not its mode: an installed copy may be read-only
    return True


def _fingerprint(notebook: Notebook) -> str:
    """Of its name and its text, and not of its outputs."""
    name = f"{notebook.path.parent.name}/{notebook.path.name}"
    texts = [cell["source"] for cell in notebook.content["cells"] if cell["source"].strip()]
    return sha256(json.dumps([name, texts]).encode()).hexdigest()[:8]


def is_unedited_copy(notebook: Notebook) -> bool:
    """Whether it is still as `lab` copied it, in this release or an earlier one."""
    originals = map(read_notebook, lessons_root().rglob(glob.escape(notebook.path.name)))
    return _fingerprint(notebook) in (*map(_fingerprint, originals), *_RELEASED.split())
