"""Where the notebooks are, and reading them."""

import json
import re
import shutil
from pathlib import Path

from tutor.text.messages import SOURCE_LANGUAGE
from tutor.ui.page import Notebook

PRACTICE, ASSIGNMENT = "practice.ipynb", "assignment.ipynb"
REVIEW, ASK = "review.ipynb", "ask.ipynb"


def lessons_root() -> Path:
    """Inside the package when it is installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    shipped = package / "lessons"
    return shipped if shipped.is_dir() else package.parent / "lessons"


def read_notebook(path: Path, lang: str = SOURCE_LANGUAGE) -> Notebook:
    """Read afresh each time, so that an edit shows on the next reload."""
    saved, content = path.stat().st_mtime_ns, json.loads(path.read_bytes())
    for cell in content["cells"]:
        cell["source"] = "".join(cell["source"]).encode(errors="replace").decode()  # half an emoji
        if cell["cell_type"] == "code":  # some tools leave these out
            cell.update({"metadata": {}, "outputs": [], **cell})
        else:  # on a Spanish Mac, the key that is held for # also makes the space a hard one
            cell["source"] = re.sub(r"(?m)^(#+)\xa0", r"\1 ", cell["source"])
    return Notebook(path, content, lang, saved)


def shipped_notebook(lang: str, name: str) -> Notebook:
    return read_notebook(lessons_root() / lang / name, lang)


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy the notebooks, overwriting nothing. Returns how many were copied and how many kept."""
    root, copied, kept = lessons_root(), 0, 0
    for source in sorted(root.glob("*/*.ipynb")):
        target = folder / source.relative_to(root)
        if target.exists() or target.is_symlink():
            kept += 1
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)  # not its mode: an installed copy may be read-only
        copied += 1
    return copied, kept
