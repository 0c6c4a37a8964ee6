"""The modules and data that a teacher's notebook names, since editing one may change its quiz."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tutor.course.service.notebook_files import find_files
from tutor.ui.request import Notebook

Stamps = dict[Path, tuple[int, int] | None]  # when each file was saved and its size, if it exists
_FILE_NAME = re.compile(r"""["']([^"'\n]{1,200}\.\w{1,8})["']""")


def stamps(paths: Iterable[Path]) -> Stamps:
    found: Stamps = dict.fromkeys(paths)
    for path in found:
        with suppress(OSError, ValueError):
            stat = path.stat()
            found[path] = stat.st_mtime_ns, stat.st_size
    return found


def _imported_as(module: Path) -> str:
    return module.parent.name if module.stem == "__init__" else module.stem


def inputs_of(notebook: Notebook) -> set[Path]:
    """Those that its code names, and those that they do. One too many only costs a run."""
    unnamed = set(find_files(notebook.root).modules if notebook.root else ())
    texts = [cell["source"] for cell in notebook.content["cells"] if cell["cell_type"] == "code"]
    found = set[Path]()
    while texts:
        text = texts.pop()
        words = set(re.findall(r"\w+", text))
        modules = {module for module in unnamed if _imported_as(module) in words}
        unnamed -= modules
        found |= modules | {notebook.path.parent / name for name in _FILE_NAME.findall(text)}
        for module in modules:
            with suppress(OSError):
                texts.append(module.read_text("utf-8", errors="replace"))
    return found
